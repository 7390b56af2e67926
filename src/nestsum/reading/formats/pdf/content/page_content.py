"""Reads one page: its lines, its shapes, and what is on it but can be no running text."""

import math
from contextlib import closing
from typing import Any

from nestsum.document import Reason
from nestsum.errors import InputError
from nestsum.reading.formats.pdf.content.baselines import find_lines, loose_lines
from nestsum.reading.formats.pdf.content.characters import Characters, OpenPage
from nestsum.reading.formats.pdf.content.drawings import Drawings
from nestsum.reading.formats.pdf.content.form_fields import add_entries, entries
from nestsum.reading.formats.pdf.content.glyphs import Glyphs
from nestsum.reading.formats.pdf.content.native import TextPage
from nestsum.reading.formats.pdf.content.right_to_left import RIGHT_TO_LEFT, logical_words, runs_leftward
from nestsum.reading.formats.pdf.content.streams import MAX_PAGE_CHARACTERS
from nestsum.reading.formats.pdf.content.typography import Styles
from nestsum.reading.formats.pdf.geometry import Frame
from nestsum.reading.formats.pdf.page_parts import Omitted, Page
from nestsum.reading.formats.pdf.spelling import spaced_ends


def _turned(glyphs: Glyphs, frame: Frame) -> list[Omitted]:
    """Text that runs across the page's own is a stamp in the margin, or belongs to a figure or a table."""
    lines, taken = find_lines(glyphs.words(frame, [])[0], [], frame)
    height = frame.area.bottom - frame.area.top
    inside = any(0.1 * height < line.y < 0.9 * height for line in lines)
    return [(Reason.FIGURE if inside else Reason.FURNITURE, lines), *taken]


def read_page(document: Any, number: int, characters: Characters) -> Page:
    with closing(document[number - 1]) as page, closing(page.get_textpage()) as handle:
        if handle.count_chars() > MAX_PAGE_CHARACTERS:
            raise InputError(
                f"page {number} has more than {MAX_PAGE_CHARACTERS:,} characters: export it on smaller pages"
            )
        text, drawings = TextPage(handle), Drawings(page)
        glyphs = Glyphs(OpenPage(number, page, text, Styles(text, drawings)), characters)
        frame, *others = glyphs.frames
        omitted = [(Reason.FURNITURE, loose_lines(glyphs.slanted(), frame))]
        omitted += (one for other in others for one in _turned(glyphs, other))
        two_way = bool(RIGHT_TO_LEFT.search(text.text))
        frame = frame._replace(mirrored=two_way and runs_leftward(text.text))
        shapes = [frame.rect(bounds) for bounds in drawings.paths if math.isfinite(sum(bounds))]
        words, struck = ([], []) if frame.mirrored else glyphs.words(frame, shapes)
        if two_way:
            words = logical_words(glyphs.letters(frame), frame, words)
        if typed := list(entries(page, document.formenv, frame)):
            add_entries(words, typed)
        lines, taken = find_lines(words, shapes, frame)
        omitted += *taken, (Reason.DELETED, loose_lines(struck, frame))
        # Without a map, glyph numbers pass for characters. In some old fonts they happen to be right.
        garbled = glyphs.unmapped() and sum(line.running for line in lines) <= len(lines)
    left, top, right, bottom = frame.area
    width, height = max(right - left, 1), max(bottom - top, 1)
    pictured = drawings.could_be_scan(width * height)
    if garbled:
        return Page(number, width, height, [], shapes, pictured, garbled)
    found = [(reason, its_lines) for reason, its_lines in omitted if its_lines]
    return Page(number, width, height, lines, shapes, pictured, False, found, spaced_ends(text.text))

"""Opens a PDF and takes from it all that the layout rules need."""

from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdfium2

from nestsum.document import Reason
from nestsum.errors import InputError
from nestsum.reading.formats.pdf.content.baselines import find_lines
from nestsum.reading.formats.pdf.content.drawings import Drawings
from nestsum.reading.formats.pdf.content.glyphs import Glyphs
from nestsum.reading.formats.pdf.content.opening import DAMAGED, opened
from nestsum.reading.formats.pdf.geometry import Bookmark, Frame, Line, Page
from nestsum.reading.formats.pdf.patterns import running_words
from nestsum.reading.limits import MAX_CHARACTERS, MAX_PAGES

MAX_PAGE_CHARACTERS = 500_000
"""A dense journal page has 8,000."""


@dataclass(frozen=True, slots=True)
class File:
    pages: list[Page]
    bookmarks: list[Bookmark]
    title: str
    """From the file's properties, so often missing or the name of a draft."""
    damaged: list[int]
    """The numbers of pages that could not be loaded."""


def _turned_reason(lines: list[Line], frame: Frame) -> Reason:
    """Text that runs across the page's own is a stamp if it stands in the margin."""
    height = frame.area.bottom - frame.area.top
    return Reason.FIGURE if any(0.1 * height < line.y < 0.9 * height for line in lines) else Reason.FURNITURE


def _page(document: Any, number: int) -> Page:
    with closing(document[number - 1]) as page, closing(page.get_textpage()) as text_page:
        if text_page.count_chars() > MAX_PAGE_CHARACTERS:
            raise InputError(
                f"page {number} has more than {MAX_PAGE_CHARACTERS:,} characters: export it on smaller pages"
            )
        drawings = Drawings(page)
        glyphs = Glyphs(page, text_page, drawings, number)
        shapes = glyphs.shapes()
        frame, *others = glyphs.frames
        lines, omitted = find_lines(glyphs.words(frame), shapes, frame)
        for other in others:
            turned, marks = find_lines(glyphs.words(other), [], other)
            omitted += [(_turned_reason(turned, other), turned), *marks]
        # Without a map, glyph numbers pass for characters. In some old fonts they happen to be right.
        garbled = glyphs.unmapped() and sum(running_words(line.text) for line in lines) <= len(lines)
    left, top, right, bottom = frame.area
    width, height = max(right - left, 1), max(bottom - top, 1)
    pictured = drawings.could_be_scan(width * height)
    if garbled:
        return Page(number, width, height, [], shapes, pictured, garbled)
    return Page(number, width, height, lines, shapes, pictured, omitted=[one for one in omitted if one[1]])


def _bookmarks(document: Any) -> list[Bookmark]:
    bookmarks = []
    for entry in document.get_toc():
        destination = entry.get_dest()
        index = destination.get_index() if destination else None
        try:
            bookmarks.append(
                Bookmark(entry.get_title(), entry.level + 1, None if index is None else index + 1)
            )
        except UnicodeDecodeError:
            continue
    return bookmarks


def _title(document: Any) -> str:
    try:
        return str(document.get_metadata_value("Title"))
    except UnicodeDecodeError:
        return ""


def load(data: bytes) -> File:
    with opened(data) as document:
        if len(document) > MAX_PAGES:
            raise InputError(f"the PDF has {len(document):,} pages, and the limit is {MAX_PAGES:,}: split it")
        pages, damaged, characters = [], [], 0
        for number in range(1, len(document) + 1):
            try:
                pages.append(_page(document, number))
            except pypdfium2.PdfiumError:
                damaged.append(number)
                continue
            characters += sum(len(line.text) for line in pages[-1].lines)
            if characters > MAX_CHARACTERS:
                raise InputError(f"the PDF has more than {MAX_CHARACTERS:,} characters of text: split it")
        if not pages:
            raise InputError(DAMAGED)
        return File(pages, _bookmarks(document), _title(document), damaged)

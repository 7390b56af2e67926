"""A mail's body as blocks, each with how deeply it is quoted. The lines that frame a letter stand apart."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from lxml import etree

from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.mail import letter_lines
from nestsum.reading.formats.plain import read_plain
from nestsum.reading.limits import check_text
from nestsum.reading.markup.elements import parse_html
from nestsum.reading.markup.tally import Tally
from nestsum.reading.markup.xhtml import Page

Quoted = tuple[int, Block]

_QUOTE = re.compile(r"(?:>[ \t]?)*")
# What mail programs add to the text of a link or in place of a picture.
_ADDED = re.compile(r"(?<=\S)<(?:https?://|mailto:|tel:)[^\s<>]*>|\[cid:[^\s\]]*\]")
_SHORT_LINE = 50


def html_blocks(html: str, tally: Tally) -> Iterator[Quoted]:
    root = parse_html(html, tally)
    for mark in list(root.iter("br")):
        previous, parent = mark.getprevious(), mark.getparent()
        before = previous.tail if previous is not None else None if parent is None else parent.text
        if len(before or "") < _SHORT_LINE and not (mark.tail or "").lstrip()[:1].islower():
            # In a letter, a short line is a paragraph, and two breaks make it one.
            mark.addprevious(etree.Element("br"))
    page = Page(root)
    for block, holder in zip(page.blocks, page.holders, strict=True):
        yield sum(1 for _ in holder.iterancestors("blockquote")) + (holder.tag == "blockquote"), block


def text_blocks(text: str, joint: str | None) -> Iterator[Quoted]:
    """In flowed text, a space at a line's end is no break, and stands for the `joint`."""
    check_text(text)
    quoted = ((_QUOTE.match(line), line) for line in _ADDED.sub("", text).splitlines())
    lines = ((quote[0].count(">"), line[quote.end() :]) for quote, line in quoted if quote)
    for depth, group in groupby(lines, key=lambda pair: pair[0]):
        run = "\n".join(line for _, line in group)
        if joint is not None:
            run = re.sub(r"(?<!^--) \n(?=.) ?", joint, run, flags=re.M)
        for is_frame, chunk in groupby(
            _framing(letter_lines.unwrapped(run).split("\n")), key=lambda pair: pair[0]
        ):
            own = [line for _, line in chunk]
            if is_frame:
                yield from ((depth, Block(Kind.PARAGRAPH, line.strip())) for line in own)
            elif any(map(str.strip, own)):
                yield from ((depth, block) for block in _letter_blocks("\n".join(own)))


def _framing(lines: list[str]) -> Iterator[tuple[bool, str]]:
    """Whether each line is a greeting, a quoted header, a signature's or the like."""
    is_signed = is_header = False
    for line in lines:
        text = line.strip()
        is_header = letter_lines.FROM.match(text) is not None or (
            is_header and bool(letter_lines.FIELD.match(text))
        )
        is_signed = letter_lines.signs_off(text) or (is_signed and letter_lines.could_sign(text))
        is_opening = (
            letter_lines.greets(text)
            or letter_lines.introduces(text)
            or letter_lines.SEPARATOR.fullmatch(text)
        )
        yield (
            bool(text and (is_header or is_signed or is_opening or letter_lines.DEVICE.fullmatch(text))),
            line,
        )


def _letter_blocks(text: str) -> Iterator[Block]:
    """A letter has no title, and its last line is no heading."""
    blocks = read_plain(text).blocks
    for block in blocks:
        if block.kind in (Kind.TITLE, Kind.HEADING):
            block = replace(block, kind=Kind.PARAGRAPH if block is blocks[-1] else Kind.HEADING)
        yield block

"""Gives what other office programs save the title, cover and byline that a Word file would have."""

from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.formats.docx.first_pages import with_byline, with_one_title
from nestsum.reading.formats.docx.formatting import Format
from nestsum.reading.formats.docx.wordml import Item, Paragraph, Run
from nestsum.reading.markup.chapter_titles import with_chapter_titles
from nestsum.reading.markup.cover import mark_cover, promote_title

_COVER_BLOCKS = 50


def as_word_would(blocks: list[Block], creator: str, warnings: list[str]) -> Reading:
    blocks = mark_cover(promote_title(with_one_title(with_chapter_titles(blocks))))
    return with_cover_byline(Reading(blocks, warnings), blocks[:_COVER_BLOCKS], creator)


def with_cover_byline(reading: Reading, cover: list[Block], creator: str) -> Reading:
    lines: list[Item] = [
        Paragraph([Run(block.text, Format())], Format("title" if block.kind is Kind.TITLE else ""))
        for block in cover
    ]
    return with_byline(reading, lines, creator)

"""The first pages of a Word file: its title, its cover, its byline and its typed contents."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice, takewhile

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.words import split_words
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.formats.docx.wordml import Item, Paragraph
from nestsum.reading.formats.docx.writer import styled_level
from nestsum.reading.markup import bylines
from nestsum.reading.markup.cover import as_front_matter, is_cover_line
from nestsum.reading.markup.evidence import is_running_text
from nestsum.reading.markup.flow import APART, BOLD_LEVEL, omitted
from nestsum.reading.metadata import doi_in, year_in

_CONTENTS = re.compile(EVERY_LANGUAGE.pattern("matter.contents"), re.I)
_LEADER = re.compile(r"(?:\.{4}|…{2})\t? ?(?:\w{1,2}[-–] ?)?(?:\d{1,4}|[ivx]{1,5})$")
_PAGE_NUMBER = re.compile(r"(?:\d|\t[ivx]{1,5})$")
_PART = re.compile(r"\w+ \d+")
_DATE = re.compile(r"(?:\w+: )?(?:\w{1,10}\.?,?[ ./-]){0,3}\d{4}(?:-\d\d-\d\d)?")
_COVER_LINES = 30
_LONGEST_FRONT = 100
"""In blocks."""


def mark_contents(items: list[Item]) -> None:
    """A typed contents page runs from its heading to the last page number before the text resumes."""
    pending: list[Paragraph] | None = None
    for at, paragraph in enumerate(items):
        if (
            isinstance(paragraph, Block)
            and pending is not None
            and paragraph.cells[-1:]
            and paragraph.text[-1].isdigit()
        ):
            items[at] = omitted(paragraph, Reason.CONTENTS)
            for entry in pending:
                entry.reason = Reason.CONTENTS
            pending = []
        if not isinstance(paragraph, Paragraph) or not (line := paragraph.text.strip()):
            continue
        if len(line) < 90 and _CONTENTS.fullmatch(line):
            pending = [paragraph]
        elif _LEADER.search(line[-20:]) and not styled_level(paragraph):
            for entry in [*(pending or []), paragraph]:
                entry.reason = Reason.CONTENTS
            pending = pending and []
        elif pending is None:
            continue
        elif styled_level(paragraph) or is_stopped(line) or len(line) > 200:
            pending = None
        elif _PAGE_NUMBER.search(line) and not _PART.fullmatch(line):
            for entry in [*pending, paragraph]:
                entry.reason = Reason.CONTENTS
            pending = []
        else:
            pending.append(paragraph)


def with_one_title(blocks: list[Block]) -> list[Block]:
    """Join a title of several lines. Where the Title style recurs later on, it marks headings."""
    flowing = [at for at, block in enumerate(blocks) if block.kind not in APART]
    titles = [position for position, at in enumerate(flowing) if blocks[at].kind is Kind.TITLE]
    if not titles:
        return _title_from_cover(list(blocks), flowing)
    if titles[-1] - titles[0] == len(titles) - 1:
        return _joined(blocks, [flowing[position] for position in titles])
    return [replace(block, kind=Kind.HEADING) if block.kind is Kind.TITLE else block for block in blocks]


def _title_from_cover(blocks: list[Block], flowing: list[int]) -> list[Block]:
    """Where several large lines open the document, the largest are its title and the last is a heading."""
    opening = list(takewhile(lambda at: _is_large(blocks[at]) or _is_small_cover_line(blocks[at]), flowing))
    large = [at for at in opening if _is_large(blocks[at])]
    after = [blocks[at] for at in flowing[len(opening) :]]
    # The last is a heading, unless a styled one follows.
    cover = large if after and after[0].kind is Kind.HEADING else large[:-1]
    later = Counter(
        block.level for block in blocks[max(cover, default=0) + 1 :] if block.kind is Kind.HEADING
    )
    top = min((blocks[at].level for at in cover), default=0)
    usual = max(later, key=later.__getitem__, default=0)
    if not cover or (top >= usual >= BOLD_LEVEL):
        return blocks
    title = [at for at in cover if blocks[at].level == top]
    for at in cover:
        if at not in title and (at < title[-1] or blocks[at].level not in later):
            blocks[at] = as_front_matter(blocks[at])
    return _joined(blocks, title)


def without_cover_headings(blocks: list[Block]) -> list[Block]:
    """A cover's large lines head nothing: the contents follow them, or the first heading with a style."""
    end = 0
    for at, block in enumerate(blocks[:_LONGEST_FRONT]):
        if block.reason is Reason.CONTENTS:
            end = at
            break
        if block.kind is Kind.HEADING and not _is_large(block):
            end = end or at
        elif (block.kind is Kind.PARAGRAPH and not is_cover_line(block.text)) or (
            block.kind is Kind.ROW and at and blocks[at - 1].kind is Kind.HEADING
        ):
            break
    return [*(as_front_matter(block) for block in blocks[:end]), *blocks[end:]]


def stated_title(blocks: list[Block], title: str) -> list[Block]:
    """A title in the file's properties may be that of its template, so its words must be in the text."""
    words = split_words(title)
    if len(words) < 3 or any(block.kind is Kind.TITLE for block in blocks):
        return blocks
    opening = {word for block in blocks[:_LONGEST_FRONT] for word in split_words(block.text)}
    return (
        [Block(Kind.TITLE, title), *blocks]
        if 5 * sum(word in opening for word in words) >= 4 * len(words)
        else blocks
    )


def _is_large(block: Block) -> bool:
    return block.kind is Kind.HEADING and block.level >= BOLD_LEVEL


def _is_small_cover_line(block: Block) -> bool:
    return block.kind is Kind.MATTER or (block.kind is Kind.PARAGRAPH and is_cover_line(block.text))


def _joined(blocks: list[Block], lines: list[int]) -> list[Block]:
    title, rest = Block(Kind.TITLE, " ".join(blocks[at].text for at in lines)), set(lines[1:])
    return [title if at == lines[0] else block for at, block in enumerate(blocks) if at not in rest]


def with_byline(reading: Reading, items: list[Item], creator: str) -> Reading:
    """The file's `creator` is often whoever made its template, so it counts only if the cover agrees."""
    paragraphs = (item for item in items if isinstance(item, Paragraph) and item.text.strip())
    cover = takewhile(lambda item: not (len(item.text) > 100 and is_running_text(item.text)), paragraphs)
    authors: list[str] = []
    year, doi = None, ""
    for paragraph in islice(cover, _COVER_LINES):
        style, lines = paragraph.format.name, paragraph.text.strip().splitlines()
        if "author" in style and not is_running_text(paragraph.text):
            authors += bylines.names_in(paragraph.text.strip())
        for line in map(str.strip, lines):
            names = bylines.names_in(line) if not is_stopped(line) and len(line) < 500 else []
            if bylines.says_by(line) or split_words(creator) in map(split_words, names):
                authors += names
            if style == "date" or (_DATE.fullmatch(line) and style != "title"):
                year = year or year_in(line)
            doi = doi or (doi_in(line) if len(line) < 100 else "")
    return replace(reading, authors=bylines.distinct(authors), year=year, doi=doi)

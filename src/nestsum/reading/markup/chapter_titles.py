"""Gives a chapter its title, where its heading is only a label such as "190" or "Chapter IV"."""

import re
from dataclasses import replace
from itertools import takewhile

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.markup.cover import is_cover_line
from nestsum.reading.markup.evidence import is_heading_like
from nestsum.reading.markup.flow import APART, omitted

_LABEL = re.compile(
    rf"(?:{EVERY_LANGUAGE.pattern('divisions.any')} )?"
    rf"(?:\d{{1,3}}|(?-i:[IVXLC]{{1,7}})|{EVERY_LANGUAGE.pattern('divisions.number')})[.:]?",
    re.I,
)


def is_chapter_label(text: str) -> bool:
    return _LABEL.fullmatch(text) is not None


def with_chapter_titles(blocks: list[Block]) -> list[Block]:
    """The title is the line under the label, or else the one heading that covers most of the chapter."""
    blocks = list(blocks)
    flowing = [at for at, block in enumerate(blocks) if block.kind not in APART]
    for position, at in enumerate(flowing):
        label = blocks[at]
        if label.kind is not Kind.HEADING or not is_chapter_label(label.text):
            continue
        following = (flowing[later] for later in range(position + 1, len(flowing)))
        chapter = list(takewhile(lambda other: not _ends(blocks[other], label), following))  # noqa: B023
        if (title := _title([blocks[other] for other in chapter])) is not None:
            blocks[at] = replace(label, text=f"{label.text} {blocks[chapter[title]].text}")
            blocks[chapter[title]] = omitted(blocks[chapter[title]], Reason.REPEAT)
    return blocks


def _ends(block: Block, heading: Block) -> bool:
    return block.kind is Kind.HEADING and block.level <= heading.level


def _title(chapter: list[Block]) -> int | None:
    if len(chapter) < 2 or chapter[0].kind is Kind.HEADING:
        return None
    first = chapter[0].text
    if chapter[0].kind is Kind.PARAGRAPH and is_heading_like(first) and is_cover_line(first):
        return 0
    headings = [at for at, block in enumerate(chapter) if block.kind is Kind.HEADING]
    if not headings or any(_ends(chapter[at], chapter[headings[0]]) for at in headings[1:]):
        return None
    sizes = [len(block.text) for block in chapter]
    return headings[0] if 2 * sum(sizes[: headings[0]]) < sum(sizes) else None

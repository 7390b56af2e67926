"""The opening of a document: its title, and the lines of its cover."""

from dataclasses import replace

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.markup.flow import BOLD_LEVEL


def promote_title(blocks: list[Block]) -> list[Block]:
    """Take an opening heading as the title, if it outranks every other heading."""
    first = next((at for at, block in enumerate(blocks) if block.kind is Kind.HEADING), None)
    if first is None or any(block.kind is Kind.TITLE for block in blocks):
        return blocks
    heading, before, after = blocks[first], blocks[:first], blocks[first + 1 :]
    rivals = any(block.kind is Kind.HEADING and block.level <= heading.level for block in after)
    follows_prose = any(block.kind is Kind.PARAGRAPH and is_stopped(block.text) for block in before)
    if rivals or follows_prose or 1 < heading.level < BOLD_LEVEL or heading.text.endswith(":"):
        return blocks
    return [*before, replace(heading, kind=Kind.TITLE), *after]


def mark_cover(blocks: list[Block]) -> list[Block]:
    """Mark as matter the lines before the first heading that are not sentences: authors, publisher, date."""
    first = next((at for at, block in enumerate(blocks) if block.kind is Kind.HEADING), 0)
    cover = []
    for block in blocks[:first]:
        if block.kind is Kind.PARAGRAPH and (is_stopped(block.text) or block.text.endswith(":")):
            break
        words = block.text.split()
        is_line = block.kind is Kind.PARAGRAPH and (
            len(words) < 40 or 2 * sum(map(str.islower, words)) < len(words)
        )
        cover.append(replace(block, kind=Kind.MATTER, reason=Reason.FRONT_MATTER) if is_line else block)
    return cover + blocks[len(cover) :]

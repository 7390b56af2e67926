"""The opening of a document: its title, and the lines of its cover."""

from dataclasses import replace

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.words import count_unspaced
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.markup.evidence import is_running_text
from nestsum.reading.markup.flow import BOLD_LEVEL
from nestsum.reading.prose import is_unstopped_statement

_LONGEST_COVER = 40
"""In lines."""


def as_front_matter(block: Block) -> Block:
    if block.kind not in (Kind.HEADING, Kind.PARAGRAPH):
        return block
    return replace(block, kind=Kind.MATTER, level=1, reason=Reason.FRONT_MATTER)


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


def with_standfirst(blocks: list[Block]) -> list[Block]:
    """News sites set the sentence under the title as a heading. No other has its level."""
    flowing = [at for at, block in enumerate(blocks) if block.kind in (Kind.HEADING, Kind.PARAGRAPH)]
    if len(flowing) < 2 or not any(block.kind is Kind.TITLE for block in blocks[: flowing[0]]):
        return blocks
    first, rest = blocks[flowing[0]], blocks[flowing[0] + 1 :]
    rivals = any(block.kind is Kind.HEADING and block.level == first.level for block in rest)
    is_statement = first.text.endswith((".", "。")) and is_running_text(first.text)
    if first.kind is not Kind.HEADING or rivals or not is_statement:
        return blocks
    return [*blocks[: flowing[0]], replace(first, kind=Kind.PARAGRAPH, level=1), *rest]


def mark_cover(blocks: list[Block]) -> list[Block]:
    """Mark as matter the names, places and dates before the first heading and the first statement."""
    lines = []
    for at, block in enumerate(blocks):
        if block.kind is Kind.PARAGRAPH and is_cover_line(block.text):
            lines.append(at)
        elif block.kind in (Kind.PARAGRAPH, Kind.HEADING):
            marked = set(lines[:_LONGEST_COVER])
            return [as_front_matter(line) if place in marked else line for place, line in enumerate(blocks)]
    return blocks


def is_cover_line(text: str) -> bool:
    """Whether it is made of names and numbers. A statement has longer words in lower case."""
    if is_stopped(text) or text.endswith(":") or is_unstopped_statement(text):
        return False
    if unspaced := count_unspaced(text):
        return unspaced < 12
    words = text.split()
    running = sum(len(word) > 3 and word.strip(",;").isalpha() and not word[0].isupper() for word in words)
    return len(words) < 3 or (5 * running < len(words) and not is_running_text(text))

"""Who wrote each paragraph of a thread, and which paragraphs only repeat what is already there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from nestsum.document import Reason
from nestsum.language.words import split_words
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.mail import letter_lines
from nestsum.reading.formats.mail.mime import name_in
from nestsum.reading.formats.mail.quoting import Quoted
from nestsum.reading.markup.flow import omitted

_FLOWING = (Kind.PARAGRAPH, Kind.HEADING)
_RUN = 3
"""In words."""


class Written(NamedTuple):
    block: Block
    is_quoted: bool


def attributed(quoted: Sequence[Quoted], sender: str) -> Iterator[Written]:
    """One message's blocks, with the writer as their speaker, and the frame of each letter left out."""
    writers = {0: sender}
    is_header = is_signed = is_below = False
    for at, (depth, block) in enumerate(quoted):
        text = " ".join(block.text.split())
        following = quoted[at + 1] if at + 1 < len(quoted) else (depth, block)
        start = letter_lines.FROM.match(text) if letter_lines.FIELD.match(following[1].text) else None
        is_header = bool(start) or (is_header and bool(letter_lines.FIELD.match(text)))
        is_signed = letter_lines.signs_off(text) or (
            is_signed and depth == quoted[at - 1][0] and letter_lines.could_sign(text)
        )
        if start:
            # Outlook sets the older message below its header, with no marks.
            writers[depth], is_below = name_in(start["sender"]), is_below or not depth
        if block.kind not in _FLOWING:
            pass
        elif letter_lines.introduces(text):
            # Some programs put this line inside the quotation, or do not mark the quotation at all.
            is_level = following[0] == depth and letter_lines.is_dated(text)
            writers[depth if is_level else depth + 1] = letter_lines.writer_in(text)
            is_below |= is_level and not depth
            block = omitted(block, Reason.CUE)
        elif is_header or letter_lines.SEPARATOR.fullmatch(text):
            block = omitted(block, Reason.CUE)
        elif is_signed or letter_lines.greets(text) or letter_lines.DEVICE.fullmatch(text):
            block = omitted(block, Reason.LABEL)
        elif letter_lines.NOTICE.search(text[:1000]):
            block = Block(Kind.MATTER, block.text, reason=Reason.STATEMENT)
        elif block.kind is Kind.PARAGRAPH:
            block = replace(block, speaker=writers.get(depth) or None)
        yield Written(block, depth > 0 or is_below)


def without_repeats(written: Sequence[Written]) -> list[Block]:
    """A quotation stays only if the file has its words nowhere else, however it was wrapped or trimmed."""
    blocks = [one.block for one in written]
    seen: set[int] = set()
    for at in sorted(range(len(written)), key=lambda at: written[at].is_quoted):
        if blocks[at].kind in (*_FLOWING, Kind.ROW):
            words = split_words(blocks[at].text)
            runs = {
                hash(tuple(words[start : start + _RUN])) for start in range(max(1, len(words) - _RUN + 1))
            }
            if written[at].is_quoted and runs <= seen:
                blocks[at] = omitted(blocks[at], Reason.REPEAT)
            seen |= runs
    if len({block.speaker for block in blocks if block.kind is Kind.PARAGRAPH}) > 1:
        return blocks
    # A letter by one writer is no conversation.
    return [replace(block, speaker=None) for block in blocks]

"""Transcripts and subtitles. What is said becomes paragraphs, each with its speaker and its times."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import TypeVar

from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.formats.plain import read_plain
from nestsum.reading.formats.plain.laid_out import Placed
from nestsum.reading.formats.transcript.joining import spoken_blocks
from nestsum.reading.formats.transcript.subtitles import subtitle_cues
from nestsum.reading.formats.transcript.turn_openings import find_openings, turn_cues
from nestsum.reading.formats.transcript.utterances import Cue, Opening, levelled
from nestsum.reading.limits import check_text

_Part = TypeVar("_Part")
_HEADINGS = (Kind.TITLE, Kind.HEADING)
_UNMARKED = str.maketrans(":\t", ", ")


def read_transcript(text: str, *, in_place: bool) -> Reading | None:
    """None if the text is no transcript. Unless `in_place`, joined cues get a text of their own."""
    check_text(text)
    level = levelled(text)
    if cues := subtitle_cues(level):
        plain = read_plain(text[: cues[0].start])
    elif openings := find_openings(level):
        plain = read_plain(_as_prose(text, openings))
        headings = (start for start, block in _placed(plain) if block.kind in _HEADINGS)
        cues = turn_cues(level, openings, {level.rfind("\n", 0, start) + 1 for start in headings})
    else:
        return None
    placed = [*spoken_blocks(text, cues, in_order=in_place), *_outside(_placed(plain), cues)]
    placed.sort(key=lambda pair: pair[0])
    reading = replace(plain, blocks=[block for _, block in placed])
    if in_place or not any(block.sources for block in reading.blocks):
        return replace(reading, text=text, starts=[start for start, _ in placed])
    return replace(reading, blocks=[replace(block, sources=()) for _, block in placed], text=None, starts=())


def with_turns(parts: Sequence[_Part], text_of: Callable[[_Part], str | None]) -> list[_Part | Block]:
    """The paragraphs of a marked-up document, with blocks in place of those that are a transcript's.

    A part with no text, such as a heading or a table's row, stays as it is.
    """
    texts = [text_of(part) or "" for part in parts]
    starts = list(accumulate((len(text) + 2 for text in texts), initial=0))
    text = "\n\n".join(texts)
    level = levelled(text)
    resumed = {start for start, before in zip(starts[1:], texts, strict=True) if not before}
    cues = subtitle_cues(level) or turn_cues(level, find_openings(level), resumed)
    if not cues:
        return list(parts)
    whole = [(start, Block(Kind.PARAGRAPH, own)) for start, own in zip(starts, texts, strict=False) if own]
    rest = list(_outside(whole, cues))
    untouched = set(rest) & set(whole)
    placed: list[tuple[int, _Part | Block]] = [
        (start, part)
        for start, own, part in zip(starts, texts, parts, strict=False)
        if not own or (start, Block(Kind.PARAGRAPH, own)) in untouched
    ]
    placed += (pair for pair in rest if pair not in untouched)
    placed += (
        (start, replace(block, sources=())) for start, block in spoken_blocks(text, cues, in_order=False)
    )
    return [part for _, part in sorted(placed, key=lambda pair: pair[0])]


def with_spoken_paragraphs(reading: Reading) -> Reading:
    blocks = with_turns(reading.blocks, lambda block: block.text if block.kind is Kind.PARAGRAPH else None)
    return replace(reading, blocks=blocks)


def _as_prose(text: str, openings: Sequence[Opening]) -> str:
    """With the same offsets, and no colon or tab in an opening, for which turns would pass as a table."""
    edges = [0, *(edge for opening in openings for edge in (opening.start, opening.end)), len(text)]
    pieces = (text[start:end] for start, end in pairwise(edges))
    return "".join(piece.translate(_UNMARKED) if at % 2 else piece for at, piece in enumerate(pieces))


def _placed(reading: Reading) -> list[Placed]:
    return list(zip(reading.starts, reading.blocks, strict=True))


def _outside(placed: Sequence[Placed], cues: Sequence[Cue]) -> Iterator[Placed]:
    """The blocks that no cue touches, and as paragraphs what the cues leave of the others."""
    for start, block in placed:
        end, position = start + len(block.text), start
        at = bisect_right(cues, start, key=lambda cue: cue.end)
        if at == len(cues) or cues[at].start >= end:
            yield start, block
            continue
        while position < end:
            until, after = (min(cues[at].start, end), cues[at].end) if at < len(cues) else (end, end)
            text = block.text[position - start : max(until, position) - start]
            if any(map(str.isalnum, text)):
                yield position + len(text) - len(text.lstrip()), Block(Kind.PARAGRAPH, text.strip())
            position, at = after, at + 1

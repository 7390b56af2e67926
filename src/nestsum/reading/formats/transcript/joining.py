"""Joins cues into paragraphs, so that a sentence is whole wherever the cues cut it."""

import re
from collections.abc import Iterator, Sequence
from html import unescape

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.scripts import is_unspaced
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.plain.laid_out import Placed
from nestsum.reading.formats.transcript.subtitles import TAG
from nestsum.reading.formats.transcript.utterances import Cue

_MARKUP = re.compile(
    rf"<rt>[^<>]*</rt>|{TAG}|(?P<entity>&(?:[a-zA-Z]{{2,8}}|#\d{{1,6}}|#x[\da-fA-F]{{1,5}});)"
)
_PAUSE, _INTERRUPTION = 2.0, 5.0
"""In seconds."""
_CUES_IN_A_PARAGRAPH, _MOST_INTERJECTIONS = 12, 3


def spoken_blocks(text: str, cues: Sequence[Cue], *, in_order: bool) -> Iterator[Placed]:
    """The paragraphs, and on record all else that the cues hold.

    Unless they must stay `in_order`, a sentence is also joined across another speaker's "Mm-hm".
    """
    paragraphs: list[list[Cue]] = []
    for cue in cues:
        yield from _unspoken(text, cue)
        if not cue.lines:
            continue
        if paragraphs and _continues(text, paragraphs[-1], cue):
            paragraphs[-1].append(cue)
        elif not in_order and (interrupted := _interrupted(text, paragraphs, cue)):
            interrupted.append(cue)
        else:
            paragraphs.append([cue])
    yield from filter(None, (_paragraph(text, paragraph) for paragraph in paragraphs))


def _unspoken(text: str, cue: Cue) -> Iterator[Placed]:
    edges = [cue.start, *(edge for line in cue.lines for edge in line), cue.end]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        gap = text[start:end]
        if any(map(str.isalnum, gap)):
            yield end - len(gap.lstrip()), Block(Kind.OMITTED, gap.strip(), reason=cue.reason)
    for start, end in cue.lines if cue.until is not None else ():
        for reading in re.finditer("<rt>([^<>]+)</rt>", text[start:end]):
            yield start + reading.start(1), Block(Kind.OMITTED, reading[1], reason=Reason.CUE)


def _said(text: str, cue: Cue, line: int) -> str:
    return _MARKUP.sub("", text[slice(*cue.lines[line])]).strip()


def _runs_on(text: str, last: Cue, cue: Cue) -> bool:
    """Whether the cue's first words can only be the rest of the last one's sentence."""
    before, after = _said(text, last, -1), _said(text, cue, 0)
    if before.endswith(("...", "…")):
        return after.lstrip(".… ")[:1].islower()
    return not is_stopped(before) and (
        not after[:1].isupper() or before.endswith(",") or after[:2] in ("I ", "I'")
    )


def _continues(text: str, paragraph: list[Cue], cue: Cue) -> bool:
    last = paragraph[-1]
    if cue.is_new:
        return False
    if cue.speaker != paragraph[0].speaker:
        # Only the first cue of a sentence may name its speaker.
        return cue.speaker is None and _runs_on(text, last, cue)
    if _runs_on(text, last, cue):
        return True
    is_open = not is_stopped(_said(text, last, -1))
    if last.until is None or cue.time is None:
        return is_open and cue.speaker is None
    return cue.time - last.until < _PAUSE and (is_open or len(paragraph) < _CUES_IN_A_PARAGRAPH)


def _interrupted(text: str, paragraphs: list[list[Cue]], cue: Cue) -> list[Cue] | None:
    """The speaker's own paragraph, if they talked on while others spoke."""
    for paragraph in reversed(paragraphs[-_MOST_INTERJECTIONS - 1 :]):
        last = paragraph[-1]
        if cue.speaker and paragraph[0].speaker == cue.speaker:
            is_close = (
                cue.time is not None and last.until is not None and cue.time - last.until < _INTERRUPTION
            )
            return paragraph if is_close and _runs_on(text, last, cue) else None
    return None


def _paragraph(text: str, cues: list[Cue]) -> Placed | None:
    parts: list[str] = []
    sources, times, length = [], [], 0
    for cue in cues:
        for number, (start, end) in enumerate(cue.lines):
            runs = list(_runs(text, start, end)) if cue.until is not None else [(start, text[start:end])]
            if parts and runs:
                is_wrapped = number and cue.until is None
                gap = text[cue.lines[number - 1][1] : start] if is_wrapped else _gap(parts[-1], runs[0][1])
                parts.append(gap)
                length += len(gap)
            if not number and cue.time is not None:
                times.append((length, cue.time))
            for source, run in runs:
                sources.append((length, source))
                parts.append(run)
                length += len(run)
    joined = "".join(parts)
    if not joined.strip():
        return None
    first = sources[0][1]
    marks = () if text.startswith(joined, first) else tuple(sources)
    return first, Block(Kind.PARAGRAPH, joined, speaker=cues[0].speaker, times=tuple(times), sources=marks)


def _gap(before: str, after: str) -> str:
    """A line end, at which speech with no stops is cut by choice. After a hyphen it would join two words."""
    if is_unspaced(before[-3:]) and is_unspaced(after[:3]):
        return ""
    return " " if before.rstrip().endswith(("-", "‐")) else "\n"


def _runs(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """The characters of a subtitle's line between its tags, each run with its offset."""
    for mark in _MARKUP.finditer(text, start, end):
        if mark.start() > start:
            yield start, text[start : mark.start()]
        if mark["entity"]:
            yield mark.start(), unescape(mark[0])
        start = mark.end()
    if start < end:
        yield start, text[start:end]

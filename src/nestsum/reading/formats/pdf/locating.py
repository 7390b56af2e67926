"""Keeps track of which line each stretch of a joined text came from, to give boxes on the page."""

import sys
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from nestsum.document import Box, Reason
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.pdf.page_parts import Line


class Anchor(NamedTuple):
    """From `start` in a joined text, it reads as `line.text[skipped:end]`."""

    start: int
    line: Line
    skipped: int = 0
    end: int = sys.maxsize


def shifted(anchors: Sequence[Anchor], by: int) -> list[Anchor]:
    """The anchors of a text that gains this many characters at its start or, if negative, loses them."""
    first = max(bisect_right(anchors, -by, key=lambda anchor: anchor.start) - 1, 0)
    return [
        Anchor(max(start + by, 0), line, skipped - min(start + by, 0), end)
        for start, line, skipped, end in anchors[first:]
    ]


def page_starts(anchors: Sequence[Anchor]) -> tuple[tuple[int, int], ...]:
    found = [(0, anchors[0].line.page)]
    for start, line, _, _ in anchors:
        if line.page != found[-1][1]:
            found.append((start, line.page))
    return tuple(found)


class Locator:
    """A block's `locate`."""

    __slots__ = ("_anchors", "_starts")

    def __init__(self, anchors: Sequence[Anchor]) -> None:
        self._anchors, self._starts = anchors, [anchor.start for anchor in anchors]

    def __call__(self, start: int, end: int) -> tuple[Box, ...]:
        first = max(bisect_right(self._starts, start) - 1, 0)
        last = bisect_right(self._starts, end - 1)
        return tuple(
            line.box(max(start - at, 0) + skipped, min(end - at + skipped, stop))
            for at, line, skipped, stop in self._anchors[first:last]
            if start - at + skipped < min(stop, len(line.text))
        )


def omitted_lines(lines: Sequence[Line], reason: Reason) -> Block:
    """One block for lines that are left out together."""
    anchors, length = [], 0
    for line in lines:
        anchors.append(Anchor(length, line))
        length += len(line.text) + 1
    text = " ".join(line.text for line in lines)
    return Block(Kind.OMITTED, text, pages=page_starts(anchors), reason=reason, locate=Locator(anchors))

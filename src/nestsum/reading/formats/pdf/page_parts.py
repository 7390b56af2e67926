"""A page as lines, and the stacks that they form. Units are those of `geometry`."""

from array import array
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from nestsum.document import Box, Reason
from nestsum.reading.formats.pdf.geometry import Frame, Rect, Style

_ASCENT, _DESCENT = 0.78, 0.22
"""In ems. A box is one em high, so that it does not reach into the next line."""


def _cut(edges: "array[float]", text: str, start: int, end: int) -> "array[float]":
    """The edges of a span. Within a word, as in a script without spaces, letters are equally wide."""
    start, end = max(start, 0), min(end, len(text))
    start, end = start + (text[start : start + 1] == " "), end - (text[end - 1] == " ")
    whole = (
        edges[2 * text.count(" ", 0, start) : 2 * text.count(" ", 0, end) + 2] if start < end else edges[:0]
    )
    found = whole[:]
    for side, first, at in ((0, 0, start), (-1, -2, end)) if whole else ():
        begins, ends = text.rfind(" ", 0, at) + 1, f"{text} ".index(" ", at)
        found[side] = whole[first] + (whole[first + 1] - whole[first]) * (at - begins) / (ends - begins)
    return found


@dataclass(slots=True, eq=False)
class Line:
    text: str
    left: float
    right: float
    y: float
    style: Style
    """The style of most of its characters."""
    runs: list[tuple[str, Style]]
    """The text, cut wherever the style changes."""
    gaps: list[int]
    """The offsets in `text` of spaces as wide as a tab."""
    page: int
    order: int
    """Its place in the order in which the page was drawn."""
    frame: Frame
    places: list[tuple[int, "array[float]"]]
    """The offset in `text` and the `edges` of each of its `Words`."""
    running: int = 0
    """The count of its `running_words`."""
    marked: bool = False
    """Whether it starts with a raised mark, as footnotes and affiliations do."""
    cell: bool = False
    """Whether it stands in a table that is ruled, or has three columns or more."""
    band: tuple[float, ...] = ()
    """In a ruled table, the height and the left end of the rule above it."""

    @property
    def width(self) -> float:
        return self.right - self.left

    def extent(self, start: int, end: int) -> tuple[float, float]:
        """The left and right of `text[start:end]`."""
        text, stop = self.text, len(self.text)
        found: list[float] = []
        for offset, edges in reversed(self.places):
            if offset < end and start < stop:
                whole = start <= offset and stop <= end
                found += (
                    edges if whole else _cut(edges, text[offset:stop].rstrip(), start - offset, end - offset)
                )
            stop = offset
        found.sort()  # They are all but in order, so this is quicker than min and max.
        return (found[0], found[-1]) if found else (self.left, self.right)

    def box(self, start: int, end: int) -> Box:
        """Of `text[start:end]`."""
        left, right = self.extent(start, end)
        size = self.style.size
        return self.frame.box(left, self.y - _ASCENT * size, right, self.y + _DESCENT * size)


Omitted = tuple[Reason, list[Line]]


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    lines: list[Line]
    shapes: list[Rect] = field(default_factory=list)
    """The bounds of rules, frames and shaded areas."""
    pictured: bool = False
    """Whether it holds a picture large enough to be a scan."""
    garbled: bool = False
    """Whether its fonts hide which characters they draw. It then has no lines."""
    omitted: list[Omitted] = field(default_factory=list)
    """What is on the page but no longer among its lines."""
    spaced_ends: set[str] = field(default_factory=set)
    """The last few characters of each Korean line after which the file has a space."""

    def omit(self, lines: Collection[Line], reason: Reason) -> None:
        if found := [line for line in self.lines if line in lines]:
            self.omitted.append((reason, found))
            self.lines = [line for line in self.lines if line not in lines]


@dataclass(slots=True, eq=False)
class Stack:
    """Lines of one size that stand closely under one another."""

    lines: list[Line]
    left: float
    top: float
    right: float
    bottom: float
    framed: bool = False
    """Whether it stands in a frame or on a shaded area."""

    @classmethod
    def of(cls, lines: list[Line]) -> "Stack":
        return cls(
            lines,
            min(line.left for line in lines),
            lines[0].y - 0.7 * lines[0].style.size,
            max(line.right for line in lines),
            lines[-1].y + 0.1 * lines[-1].style.size,
        )

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int | None


def main_style(lines: list[Line]) -> Style:
    counts: dict[Style, int] = {}
    for line in lines:
        for text, style in line.runs:
            counts[style] = counts.get(style, 0) + len(text)
    return max(counts, key=counts.__getitem__)

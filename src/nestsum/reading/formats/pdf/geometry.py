"""What stands on a page. Units are points; x grows rightward and y downward, as the text is read."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from nestsum.document import Box, Reason

_VARIANT = re.compile("(?i)(?:semi|demi)?bold|ital(?:ic)?|oblique|regu(?:lar)?|roman|book|medi(?:um)?|light")


_ASCENT, _DESCENT = 0.78, 0.22
"""In ems. A box is one em high, so that it does not reach into the next line."""

RECOGNISED = "OCR"
"""The font given to the unseen text that OCR lays over a scan."""


class Style(NamedTuple):
    font: str
    size: float
    bold: bool = False
    italic: bool = False
    mono: bool = False
    colour: int = 0

    @property
    def family(self) -> str:
        return _VARIANT.sub("", self.font)

    def sized_like(self, other: "Style") -> bool:
        return abs(self.size - other.size) <= 0.035 * other.size

    def like(self, other: "Style") -> bool:
        return self.font == other.font and self.bold == other.bold and self.sized_like(other)


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Frame(NamedTuple):
    """The visible part of a page, turned so that its text is upright. Words are measured from its corner."""

    page: int
    turns: int
    """The quarter turns, anticlockwise, of the text in the page's own coordinates."""
    area: Rect

    def box(self, left: float, top: float, right: float, bottom: float) -> Box:
        """Back to the page's own coordinates."""
        x, y, _, _ = self.area
        left, top = round(left + x, 2), round(top + y, 2)
        right, bottom = round(right + x, 2), round(bottom + y, 2)
        if self.turns == 0:
            return Box(self.page, left, -bottom, right, -top)
        if self.turns == 1:
            return Box(self.page, top, left, bottom, right)
        if self.turns == 2:
            return Box(self.page, -right, top, -left, bottom)
        return Box(self.page, -bottom, -right, -top, -left)


class Word(NamedTuple):
    """A word, or the part of one that is in one style. `y` is its baseline."""

    text: str
    left: float
    right: float
    y: float
    style: Style
    spaced: bool
    """Whether white space comes before it."""
    lead: float = 0.0
    """How much of the gap before it a raised mark filled."""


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
    starts: "array[int]"
    """The offset in `text` of each word."""
    edges: "array[float]"
    """Where each word begins and ends on the page: two numbers a word."""
    marked: bool = False
    """Whether it starts with a raised mark, as footnotes and affiliations do."""
    cell: bool = False
    """Whether it stands in a ruled table."""

    @property
    def width(self) -> float:
        return self.right - self.left

    def box(self, start: int, end: int) -> Box:
        """Of `text[start:end]`."""
        first = max(bisect_right(self.starts, start) - 1, 0)
        last = max(bisect_left(self.starts, end) - 1, first)
        inner = self.edges[2 * first + 1 : 2 * last + 1]
        xs = [self._x(first, start), *inner, self._x(last, end)]
        size = self.style.size
        return self.frame.box(min(xs), self.y - _ASCENT * size, max(xs), self.y + _DESCENT * size)

    def _x(self, word: int, offset: int) -> float:
        """Within a word, as in a script without spaces, letters are taken to be equally wide."""
        begin, end = self.edges[2 * word], self.edges[2 * word + 1]
        start = self.starts[word]
        stop = self.starts[word + 1] if word + 1 < len(self.starts) else len(self.text)
        length = stop - start - (self.text[stop - 1] == " ")
        return begin + (end - begin) * min(max(offset - start, 0) / length, 1)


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
    omitted: list[tuple[Reason, list[Line]]] = field(default_factory=list)
    """What is on the page but no longer among its lines."""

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
    counts: Counter[Style] = Counter()
    for line in lines:
        for text, style in line.runs:
            counts[style] += len(text)
    return max(counts, key=counts.__getitem__)

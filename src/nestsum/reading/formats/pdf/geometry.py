"""What stands on a page. Units are points; x grows rightward and y downward, as the text is read."""

import math
import re
from array import array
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
BITMAP = "Type3"
"""The font given to text whose size had to be measured."""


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


def upright(left: float, bottom: float, right: float, top: float, turns: int) -> Rect:
    """PDF coordinates as a reader sees them, for text that is turned this many quarters."""
    if turns == 0:
        return Rect(left, -top, right, -bottom)
    if turns == 1:
        return Rect(bottom, left, top, right)
    if turns == 2:
        return Rect(-right, bottom, -left, top)
    return Rect(-top, -right, -bottom, -left)


class Frame(NamedTuple):
    """The visible part of a page, turned so that its text is upright. Words are measured from its corner."""

    page: int
    turns: int
    """The quarter turns, anticlockwise, of the text in the page's own coordinates."""
    area: Rect
    mirrored: bool = False
    """Whether x is measured from the right, so that one set of layout rules serves Hebrew and Arabic too."""

    def x(self, from_left: float) -> float:
        return self.area.right - self.area.left - from_left if self.mirrored else from_left

    def rect(self, bounds: tuple[float, float, float, float]) -> Rect:
        """From left, bottom, right and top in the page's own coordinates."""
        left, top, right, bottom = upright(*bounds, self.turns)
        x, y, far, _ = self.area
        if self.mirrored:
            return Rect(far - right, top - y, far - left, bottom - y)
        return Rect(left - x, top - y, right - x, bottom - y)

    def box(self, left: float, top: float, right: float, bottom: float) -> Box:
        """Back to the page's own coordinates."""
        x, y, _, _ = self.area
        if self.mirrored:
            left, right = self.x(right), self.x(left)
        # To a hundredth, several times as fast as round(..., 2).
        left, top = round(100 * (left + x)) / 100, round(100 * (top + y)) / 100
        right, bottom = round(100 * (right + x)) / 100, round(100 * (bottom + y)) / 100
        if self.turns == 0:
            return Box(self.page, left, -bottom, right, -top)
        if self.turns == 1:
            return Box(self.page, top, left, bottom, right)
        if self.turns == 2:
            return Box(self.page, -right, top, -left, bottom)
        return Box(self.page, -bottom, -right, -top, -left)


class Words(NamedTuple):
    """Words in one style with ordinary spaces between them, or a part of a word. `y` is their baseline."""

    text: str
    left: float
    right: float
    y: float
    style: Style
    spaced: bool
    """Whether white space comes before them."""
    edges: "array[float]"
    """The left and right of each word."""
    lead: float = 0.0
    """How much of the gap before them a raised mark or struck words filled."""

    @classmethod
    def at(cls, text: str, left: float, right: float, y: float, style: Style) -> "Words":
        """With letters of equal width."""
        step = (right - left) / len(text)
        edges = [left + step * edge for word in re.finditer("[^ ]+", text) for edge in word.span()]
        return cls(text, left, right, y, style, True, array("f", edges))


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
    band: float = 0.0
    """In a ruled table, the height of the rule above it."""

    @property
    def width(self) -> float:
        return self.right - self.left

    def extent(self, start: int, end: int) -> tuple[float, float]:
        """The left and right of `text[start:end]`."""
        text, stop = self.text, len(self.text)
        if start <= 0 and end >= stop and len(self.places) == 1:
            return min(self.places[0][1]), max(self.places[0][1])
        left, right = math.inf, -math.inf
        for offset, edges in reversed(self.places):
            if offset < end and start < stop:
                if start > offset or end < stop:
                    edges = _cut(edges, text[offset:stop].rstrip(), start - offset, end - offset)
                if edges:
                    left, right = min(left, *edges), max(right, *edges)
            stop = offset
        return (left, right) if left <= right else (self.left, self.right)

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
    counts: Counter[Style] = Counter()
    for line in lines:
        for text, style in line.runs:
            counts[style] += len(text)
    return max(counts, key=counts.__getitem__)

"""What stands on a page. Units are points; x grows rightward and y downward, as the text is read."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

_VARIANT = re.compile("(?i)(?:semi|demi)?bold|ital(?:ic)?|oblique|regu(?:lar)?|roman|book|medi(?:um)?|light")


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


class Word(NamedTuple):
    """A word, or the part of one that is in one style. `y` is its baseline."""

    text: str
    left: float
    right: float
    y: float
    style: Style
    spaced: bool
    """Whether white space comes before it."""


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
    marked: bool = False
    """Whether it starts with a raised mark, as footnotes and affiliations do."""
    cell: bool = False
    """Whether it stands in a ruled table."""

    @property
    def width(self) -> float:
        return self.right - self.left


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

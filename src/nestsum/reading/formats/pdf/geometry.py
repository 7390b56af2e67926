"""What stands on a page. Units are points; x grows rightward and y downward, as the text is read."""

import re
from array import array
from functools import lru_cache
from typing import NamedTuple

from nestsum.document import Box

_VARIANT = re.compile("(?i)(?:semi|demi)?bold|ital(?:ic)?|oblique|regu(?:lar)?|roman|book|medi(?:um)?|light")


RECOGNISED = "OCR"
"""The font given to the unseen text that OCR lays over a scan."""
BITMAP = "Type3"
"""The font given to text whose size had to be measured."""


@lru_cache(maxsize=1024)
def _family(font: str) -> str:
    return _VARIANT.sub("", font)


class Style(NamedTuple):
    font: str
    size: float
    bold: bool = False
    italic: bool = False
    mono: bool = False
    colour: int = 0

    @property
    def family(self) -> str:
        return _family(self.font)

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
    """How much of the gap before them a raised mark or struck words filled. Negative after a cell's rule."""

    @classmethod
    def at(cls, text: str, left: float, right: float, y: float, style: Style) -> "Words":
        """With letters of equal width."""
        step = (right - left) / len(text)
        edges = [left + step * edge for word in re.finditer("[^ ]+", text) for edge in word.span()]
        return cls(text, left, right, y, style, True, array("f", edges))

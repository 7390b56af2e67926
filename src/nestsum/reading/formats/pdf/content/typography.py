"""How each piece of a page's text is set: its font, size, colour, direction and baseline."""

import math
import re
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from nestsum.reading.formats.pdf.content.drawings import Drawings
from nestsum.reading.formats.pdf.content.native import TextPage, font_of, render_mode
from nestsum.reading.formats.pdf.geometry import BITMAP, RECOGNISED, Style
from nestsum.support.arrays import median

_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|medi(?!um)|semib)|^(CM|SF|EC)(SS)?BX|[-.,](B|Bd|BI|BdIt|SB|Sb)\b|TB$"
)
_ITALIC = re.compile(r"(?i:ital|obli|slant)|^(CM|SF|EC)(TI|SL|BXTI)|[-.,]B?I\b|It\b|TI$")
_MONO = re.compile(
    r"(?i:mono(?!type)|courier|consol|menlo|typewriter|letter.?gothic|monl|code|xtt$)|^(CM|SF|EC)I?TT"
)
# TeX's big brackets and operators, which come out as letters and control characters.
_BIG_SYMBOLS = re.compile(r"(?i)cmex|[tp]xex|mtex|mathext|maths_ext")
_ITALIC_FLAG = 1 << 6
_CHANNELS = np.array([16, 4, 1, 0])
"""A colour has two bits each of red, green and blue."""
_WHITE = 0b111111
# Letters of a known height, in ems: the most regular first.
_HEIGHTS = (re.compile("[bdhkl]"), 0.69), (re.compile("[A-Z0-9]"), 0.68), (re.compile("[aemnorsu]"), 0.45)
_HEIGHT_SAMPLE = 2000

UNSEEN = -1
"""In place of the turns of text that is hidden or has no size."""
SLANTED = -2


class Setting(NamedTuple):
    style: Style
    turns: int
    """Quarter turns anticlockwise, or UNSEEN or SLANTED."""
    baseline: float


@lru_cache(maxsize=1024)
def _face(name: str, flags: int) -> tuple[str, bool, bool, bool]:
    # Neither the prefix of a subset nor the suffix of a code page makes another font.
    name = re.sub(r"^[A-Z]{6}\+|\+\w\w$|-Identity-H$", "", name)
    italic = bool(_ITALIC.search(name) or flags & _ITALIC_FLAG)
    return re.sub(r"PSMT$|MT$|\W", "", name), bool(_BOLD.search(name)), italic, bool(_MONO.search(name))


def _scaled(size: float, a: float, b: float, c: float, d: float) -> float:
    return abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1)


def _rounded(size: float) -> float:
    return max(round(size, 1), 0.1)


@lru_cache(maxsize=256)
def _stated(
    font: tuple[str, int], size: float, colour: int, mode: int, *matrix: float
) -> tuple[Style, float, int]:
    """The style, the exact size and the turns of text that is set so. Most pages repeat the last one's."""
    a, b, c, d = matrix
    family, bold, italic, mono = _face(*font)
    if mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
        family, bold, italic, mono = RECOGNISED, False, False, False
    size = _scaled(size, a, b, c, d)
    if not 0 < size < math.inf or _BIG_SYMBOLS.search(family):
        return Style(family, 0.1), size, UNSEEN
    angle = math.atan2(b, a) / (math.pi / 2)
    turns = round(angle) % 4 if abs(angle - round(angle)) < 0.06 else SLANTED
    return Style(family, _rounded(size), bold, italic, mono, colour), size, turns


class Styles:
    """Numbers the distinct settings of one page."""

    def __init__(self, page: TextPage, drawings: Drawings) -> None:
        self.settings: list[Setting] = []
        self._page, self._drawings = page, drawings
        self._of_object: dict[int, int] = {}
        self._numbers: dict[tuple[int, int, float], int] = {}
        self._style_numbers: dict[Style, int] = {}
        self._kinds: dict[tuple[object, ...], tuple[int, int, Style]] = {}
        self._letters: dict[int | None, dict[float, list[int]]] | None = None

    def numbers(self, at: NDArray[Any], owners: NDArray[Any]) -> NDArray[Any]:
        """The place in `settings` of the character at each index. `owners` are their objects."""
        # The last of a run of characters from one object stands for them all.
        lasts = np.flatnonzero(owners != np.append(owners[1:], -1))
        runs, known = owners[lasts].tolist(), self._of_object
        new = {owner: n for owner, n in zip(runs, at[lasts].tolist(), strict=True) if owner not in known}
        if new:
            self._add(list(new), list(new.values()))
        return np.repeat(np.array([known[owner] for owner in runs], int), np.diff(lasts, prepend=-1))

    def at(self, index: int) -> Setting:
        owner = self._page.objects([index]).item()
        if owner not in self._of_object:
            self._add([owner], [index])
        return self.settings[self._of_object[owner]]

    def _add(self, owners: list[int], at: list[int]) -> None:
        page, drawings, numbers = self._page, self._drawings, self._numbers
        colours = ((page.colours(at) >> 6) @ _CHANNELS).tolist()
        modes = map(render_mode, owners) if drawings.pictures else [0] * len(at)
        matrices = page.matrices(at)[:, :4].T.tolist()
        kinds = list(zip(map(font_of, owners), page.sizes(at), colours, modes, *matrices, strict=True))
        for kind, index in dict(zip(kinds, at, strict=True)).items():
            if kind not in self._kinds:
                style, turns = self._style(index, *kind)
                self._kinds[kind] = (
                    self._style_numbers.setdefault(style, len(self._style_numbers)),
                    turns,
                    style,
                )
        known, hidden, of_object = map(self._kinds.__getitem__, kinds), drawings.hidden, self._of_object
        xs, ys = page.origins(at).T.tolist()
        for owner, (which, turns, style), x, y in zip(owners, known, xs, ys, strict=True):
            if owner in hidden or (style.colour == _WHITE and not drawings.is_backed(x, y)):
                turns = UNSEEN
            setting = which, turns, -y if turns <= 0 else (x, y, -x)[turns - 1]
            if (number := numbers.get(setting)) is None:
                number = numbers[setting] = len(numbers)
                self.settings.append(Setting(style, turns, setting[2]))
            of_object[owner] = number

    def _style(
        self, index: int, font: int | None, size: float, colour: int, mode: int, *matrix: float
    ) -> tuple[Style, int]:
        style, size, turns = _stated(self._page.font(index), size, colour, mode, *matrix)
        if not style.font and turns >= 0 and (unit := self._unit(font, index, turns)) != 1:
            style = style._replace(font=BITMAP, size=_rounded(size * unit))
        return style, turns

    def _unit(self, font: int | None, index: int, turns: int) -> float:
        """A Type 3 font has no name, and units of its own. The height of its letters gives their size."""
        page = self._page
        if self._letters is None:
            self._letters = {}
            for letters, height in _HEIGHTS:
                at = [match.start() for match in islice(letters.finditer(page.text), _HEIGHT_SAMPLE)]
                for place, owner in zip(at, page.objects(at).tolist(), strict=True):
                    self._letters.setdefault(font_of(owner), {}).setdefault(height, []).append(place)
        height, at = next(iter(self._letters.get(font, {0.6: [index]}).items()))
        at = at[:15]
        left, right, bottom, top = page.ink_boxes(at).T
        tall, wide = (right - left, top - bottom) if turns % 2 else (top - bottom, right - left)
        seen = tall if font in self._letters else np.maximum(tall, wide)
        stated = map(_scaled, page.sizes(at), *page.matrices(at)[:, :4].T.tolist())
        unit = median(seen / [size or 1 for size in stated]) / height
        # Most such fonts state their size rightly, and a font of mere marks says little against that.
        least, most = (0.6, 1.6) if font in self._letters else (0.1, 4)
        return 1 if least < unit < most else unit

"""The words of one page, from PDFium."""

import re
from array import array
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nestsum.reading.formats.pdf.content.characters import Characters, OpenPage
from nestsum.reading.formats.pdf.content.cutting import cut
from nestsum.reading.formats.pdf.content.strikes import closed_up, find_struck
from nestsum.reading.formats.pdf.content.typography import SLANTED, Setting
from nestsum.reading.formats.pdf.content.walls import find_walled
from nestsum.reading.formats.pdf.geometry import Frame, Rect, Words, upright

_WORDY = re.compile(r"[^\W\d_]{3}|\d\d")
_TEXT_FONT = re.compile(
    r"^(?:Arial|Calibri|Helvetica|Minion|Myriad|Nimbus|TimesNewRoman|URW|CM(?:R|BX|TI)\d)"
)
_SIGN_FONT = re.compile("(?i)symb|greek|math.*pi|PSMP|AdvP4C4E")
_CELL_GAP = 1.5
"""In ems: what a rule between two words adds to their gap, so that they count as two cells."""
_STAND_IN = 0xF0000
"""While the text is cut, a private character from here on holds the place of a glyph's real text."""


class Glyphs:
    """The parts that `cut` makes of a page's text, with their glyphs mended and their places found."""

    def __init__(self, page: OpenPage, characters: Characters) -> None:
        self._page, self.settings = page, page.styles.settings
        self.mended = characters.unnamed(page)
        """The text of the glyphs, by index, that PDFium did not read."""
        text, table = self._with_stand_ins()
        self._starts, self._ends, self._numbers, self._texts = cut(text, page.text, page.styles)
        if table:
            self._texts = [part if part.isascii() else part.translate(table) for part in self._texts]
        self._check_sign_fonts(characters)
        self._turns = np.array([setting.turns for setting in self.settings], int)[self._numbers]
        counts = np.bincount(self._turns[self._turns >= 0], minlength=4).tolist()
        found = sorted(filter(counts.__getitem__, range(4)), key=counts.__getitem__, reverse=True) or [0]
        bounds: tuple[float, float, float, float] = page.page.get_bbox()
        self.frames = [Frame(page.number, turns, upright(*bounds, turns)) for turns in found]
        """One for each direction of the text, the main one first."""

    def _with_stand_ins(self) -> tuple[str, dict[int, str]]:
        text = self._page.text.text
        codes = {real: code for code, real in enumerate(set(self.mended.values()), _STAND_IN)}
        pieces: list[str] = []
        start = 0
        for index, real in self.mended.items():
            pieces += text[start:index], real if len(real) == 1 else chr(codes[real])
            start = index + 1
        return "".join(pieces) + text[start:], {code: real for real, code in codes.items() if len(real) != 1}

    def _check_sign_fonts(self, characters: Characters) -> None:
        """A font that sets only a character or two at a time may hold signs under the names of letters."""
        fonts = [setting.style.font for setting in self.settings]

        def doubtful() -> list[int]:
            unsure = np.array([font not in characters.text_fonts for font in fonts], bool)
            return np.flatnonzero(unsure[self._numbers]).tolist()

        if characters.text_fonts.issuperset(fonts):
            return
        wordy = {fonts[self._numbers[place]] for place in doubtful() if _WORDY.search(self._texts[place])}
        wordy.update(filter(_TEXT_FONT.search, set(fonts)))
        characters.text_fonts.update(font for font in wordy if not _SIGN_FONT.search(font))
        text = self._page.text.text
        for place in doubtful():
            self._texts[place] = "".join(
                self.mended.get(index) or (characters.read(self._page, index) if stated <= "ÿ" else stated)
                for index, stated in enumerate(
                    text[self._starts[place] : self._ends[place]], self._starts[place]
                )
            )

    def words(self, frame: Frame, shapes: list[Rect]) -> tuple[list[Words], list[Words]]:
        """Those in the frame's direction, as they were drawn: the live ones, and the ones struck out."""
        page, area = self._page.text, frame.area
        places = np.flatnonzero(self._turns == frame.turns)
        first = page.extents(self._starts[places].tolist(), frame.turns)
        last = page.extents((self._ends[places] - 1).tolist(), frame.turns)
        left, right = np.minimum(first[:, 0], last[:, 0]), np.maximum(first[:, 1], last[:, 1])
        numbers = self._numbers[places]
        y = np.array([one.baseline for one in self.settings])[numbers] - area.top
        size = np.array([one.style.size for one in self.settings])[numbers]
        # Printers' marks stand outside the visible page.
        seen = (y >= 0) & (y <= area.bottom - area.top) & (area.left < right) & (left < area.right)
        edges = np.stack([left, right], 1).clip(area.left, area.right) - area.left
        struck = find_struck(edges, y, size, shapes)
        walled = find_walled(edges, y, size, shapes)
        live, dead = (
            self._join(places[kept], edges.take(kept, 0), y[kept], size[kept], walled[kept])
            for kept in (np.flatnonzero(seen & ~struck), np.flatnonzero(seen & struck))
        )
        return closed_up(live, dead), dead

    def _join(
        self,
        places: NDArray[Any],
        edges: NDArray[Any],
        y: NDArray[Any],
        size: NDArray[Any],
        walled: NDArray[Any],
    ) -> list[Words]:
        """Most neighbours are set alike and an ordinary space apart. They go on together, for speed."""
        if not len(places):
            return []
        numbers, gaps = self._numbers[places], (edges[1:, 0] - edges[:-1, 1]) / size[1:]
        spaced = np.append(True, self._starts[places[1:]] != self._ends[places[:-1]])
        if self.mended:  # PDFium puts a space after a glyph whose width it does not know.
            spaced[1:] &= ~(np.isin(self._ends[places[:-1]] - 1, list(self.mended)) & (gaps < 0.1))
        goes_on = spaced[1:] & (numbers[1:] == numbers[:-1]) & (gaps > -0.2) & (gaps < 0.6) & ~walled[1:]
        heads = np.flatnonzero(np.append(True, ~goes_on))
        texts = list(map(self._texts.__getitem__, places.tolist()))
        flat, settings = array("f", edges.astype(np.float32).tobytes()), self.settings
        spans = pairwise([*heads.tolist(), len(places)])
        leads = (-_CELL_GAP * size[heads] * walled[heads]).tolist()
        columns = numbers[heads].tolist(), y[heads].tolist(), spaced[heads].tolist(), leads
        return [
            Words(
                " ".join(texts[a:b]),
                flat[2 * a],
                flat[2 * b - 1],
                at,
                settings[n].style,
                apart,
                flat[2 * a : 2 * b],
                lead,
            )
            for (a, b), n, at, apart, lead in zip(spans, *columns, strict=True)
        ]

    def letters(self, frame: Frame) -> list[tuple[int, str, float, float, Setting]]:
        """Each character's index, text, extent and setting, for scripts whose order must be worked out."""
        page, kept = self._page, self._turns == frame.turns
        at = list(chain.from_iterable(map(range, self._starts[kept].tolist(), self._ends[kept].tolist())))
        numbers = np.repeat(self._numbers[kept], (self._ends - self._starts)[kept]).tolist()
        extents = (page.text.extents(at, frame.turns) - frame.area.left).tolist()
        return [
            (index, self.mended.get(index, page.text.text[index]), left, right, self.settings[number])
            for index, (left, right), number in zip(at, extents, numbers, strict=True)
        ]

    def slanted(self) -> list[Words]:
        """Watermarks and tilted labels, each at its first letter."""
        places = np.flatnonzero(self._turns == SLANTED)
        boxes = self._page.text.ink_boxes(self._starts[places].tolist())[:, (0, 2, 1, 3)].tolist()
        return [
            Words.at(self._texts[n], ink.left, ink.right, ink.bottom, self.settings[self._numbers[n]].style)
            for n, ink in zip(places.tolist(), map(self.frames[0].rect, boxes), strict=True)
        ]

    def unmapped(self) -> bool:
        """Whether the fonts fail to say which character most glyphs are, going by a sample."""
        sample = self._starts[:: len(self._starts) // 20 + 1].tolist()
        failed = sum(self._page.text.is_unmapped(start) or start in self.mended for start in sample)
        return failed > len(sample) / 2

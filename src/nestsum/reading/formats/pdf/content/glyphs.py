"""The words and shapes of one page, from PDFium.

A call into PDFium costs about a microsecond, so they are made for each word, not each character.
"""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import pypdfium2.raw as pdfium

from nestsum.reading.formats.pdf.content.drawings import Drawings
from nestsum.reading.formats.pdf.geometry import RECOGNISED, Frame, Rect, Style, Word

# PDFium writes a hyphen at the end of a line as U+FFFE or U+0002, and no line break after it.
_WORD = re.compile(r"[^\s\ufffe\x02]+[\ufffe\x02]?|[\ufffe\x02]")
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|medi(?!um)|semib)|^(CM|SF|EC)(SS)?BX|[-.,](B|Bd|BI|BdIt|SB|Sb)\b|TB$"
)
_ITALIC = re.compile(r"(?i:ital|obli|slant)|^(CM|SF|EC)(TI|SL|BXTI)|[-.,]B?I\b|It\b|TI$")
_MONO = re.compile(r"(?i:mono(?!type)|courier|consol|menlo|typewriter|monl|code|xtt$)|^(CM|SF|EC)I?TT")
# TeX's big brackets and operators, which come out as letters and control characters.
_BIG_SYMBOLS = re.compile(r"(?i)cmex|[tp]xex|mtex|mathext")
_ITALIC_FLAG = 1 << 6
_WHITE = 0b111111

# These deal in addresses, which unlike the library's pointers can be compared and hashed.
_object_at = ctypes.cast(
    pdfium.FPDFText_GetTextObject, ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)
)
_font_of = ctypes.cast(pdfium.FPDFTextObj_GetFont, ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p))

_render_mode = ctypes.cast(
    pdfium.FPDFTextObj_GetTextRenderMode, ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)
)

Setting = tuple[Style, int, float]
"""How a piece of text is set: its style, its quarter turns anticlockwise (-1 to skip it) and its baseline."""


@lru_cache(maxsize=1024)
def _face(name: str, flags: int) -> tuple[str, bool, bool, bool]:
    # Neither the prefix of a subset nor the suffix of a code page makes another font.
    name = re.sub(r"^[A-Z]{6}\+|\+\w\w$|-Identity-H$", "", name)
    italic = bool(_ITALIC.search(name) or flags & _ITALIC_FLAG)
    return re.sub(r"PSMT$|MT$|\W", "", name), bool(_BOLD.search(name)), italic, bool(_MONO.search(name))


def _upright(left: float, bottom: float, right: float, top: float, turns: int) -> Rect:
    """PDF coordinates as a reader sees them, for text that is turned this many quarters."""
    if turns == 0:
        return Rect(left, -top, right, -bottom)
    if turns == 1:
        return Rect(bottom, left, top, right)
    if turns == 2:
        return Rect(-right, bottom, -left, top)
    return Rect(-top, -right, -bottom, -left)


class Glyphs:
    """Reads one open page. Text that is not in the page's main direction is stamps and labels."""

    def __init__(self, page: Any, text_page: Any, drawings: Drawings, number: int) -> None:
        self._text_page, self._drawings = text_page.raw, drawings
        self._address = ctypes.cast(text_page.raw, ctypes.c_void_p).value
        self._settings: dict[int | None, Setting] = {}
        self._faces: dict[int | None, tuple[str, bool, bool, bool]] = {}
        self._matrix, self._rect = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._origin = ctypes.c_double(), ctypes.c_double()
        self._colour = [ctypes.c_uint() for _ in range(4)]

        count = text_page.count_chars()
        self._text: str = text_page.get_text_range() if count else ""
        if len(self._text) != count:  # Some characters were left out, so the indices would be off.
            codes = (pdfium.FPDFText_GetUnicode(self._text_page, index) for index in range(count))
            self._text = "".join(chr(code) if code <= 0x10FFFF else "\0" for code in codes)
        self._pieces = list(self._cut())
        directions: Counter[int] = Counter(setting[1] for _, _, setting in self._pieces)
        del directions[-1]
        bounds: tuple[float, float, float, float] = page.get_bbox()
        found = [turns for turns, _ in directions.most_common()] or [0]
        self.frames = [Frame(number, turns, _upright(*bounds, turns)) for turns in found]
        """One for each direction of the text, the main one first."""

    def _setting(self, index: int, owner: int | None) -> Setting:
        if known := self._settings.get(owner):
            return known
        text_page, matrix = self._text_page, self._matrix
        font = _font_of(owner)
        if font not in self._faces:
            name, flags = ctypes.create_string_buffer(256), ctypes.c_int()
            pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), flags)
            self._faces[font] = _face(name.value.decode("latin-1"), flags.value)
        family, bold, italic, mono = self._faces[font]
        if self._drawings.pictures and _render_mode(owner) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
            family, bold, italic, mono = RECOGNISED, False, False, False
        pdfium.FPDFText_GetMatrix(text_page, index, matrix)
        pdfium.FPDFText_GetCharOrigin(text_page, index, *self._origin)
        pdfium.FPDFText_GetFillColor(text_page, index, *self._colour)
        a, b, c, d = matrix.a, matrix.b, matrix.c, matrix.d
        scale = abs(a * d - b * c) / (math.hypot(a, b) or 1)
        size = abs(pdfium.FPDFText_GetFontSize(text_page, index)) * scale
        angle = math.atan2(b, a) / (math.pi / 2)
        x, y = self._origin[0].value, self._origin[1].value
        red, green, blue = (channel.value >> 6 for channel in self._colour[:3])
        colour = red << 4 | green << 2 | blue
        hidden = owner in self._drawings.hidden or (colour == _WHITE and not self._drawings.is_backed(x, y))
        level = 0 < size < math.inf and abs(angle - round(angle)) < 0.06
        turns = round(angle) % 4 if level and not hidden and not _BIG_SYMBOLS.search(family) else -1
        style = Style(family, max(round(size, 1), 0.1), bold, italic, mono, colour)
        self._settings[owner] = setting = (style, turns, (-y, x, y, -x)[turns])
        return setting

    def _cut(self) -> Iterator[tuple[int, int, Setting]]:
        """The start, end and setting of each word, or of its parts where the setting changes within it."""
        address, setting_of = self._address, self._setting
        for match in _WORD.finditer(self._text):
            start, end = match.span()
            first, last = _object_at(address, start), _object_at(address, end - 1)
            setting = setting_of(start, first)
            if first != last and not (match[0].isalpha() and setting == setting_of(end - 1, last)):
                for index in range(start + 1, end):
                    other = setting_of(index, _object_at(address, index))
                    if other != setting:
                        yield start, index, setting
                        start, setting = index, other
            yield start, end, setting

    def words(self, direction: Frame) -> list[Word]:
        """In the order in which they were drawn, measured from the top left of the page."""
        text, text_page, rect, frame = self._text, self._text_page, self._rect, direction.area
        measure = pdfium.FPDFText_GetLooseCharBox
        low, high = ("bottom", "top") if direction.turns % 2 else ("left", "right")
        words, previous_end = [], -1
        for start, end, (style, turns, baseline) in self._pieces:
            if turns != direction.turns:
                continue
            measure(text_page, start, rect)
            left, right = getattr(rect, low), getattr(rect, high)
            measure(text_page, end - 1, rect)
            left, right = min(left, getattr(rect, low)), max(right, getattr(rect, high))
            if turns > 1:
                left, right = -right, -left
            # Printers' marks stand outside the visible page.
            if frame.top <= baseline <= frame.bottom and frame.left < right and left < frame.right:
                left, right = max(left, frame.left) - frame.left, min(right, frame.right) - frame.left
                y = baseline - frame.top
                words.append(Word(text[start:end], left, right, y, style, start != previous_end))
            previous_end = end
        return words

    def unmapped(self) -> bool:
        """Whether the fonts fail to say which character most glyphs are, going by a sample."""
        sample = self._pieces[:: len(self._pieces) // 20 + 1]
        errors = sum(
            pdfium.FPDFText_HasUnicodeMapError(self._text_page, start) == 1 for start, _, _ in sample
        )
        return errors > len(sample) / 2

    def shapes(self) -> list[Rect]:
        """The bounds of the page's paths, measured as the words are."""
        _, turns, (x, y, _, _) = self.frames[0]
        boxes = (_upright(*bounds, turns) for bounds in self._drawings.paths if math.isfinite(sum(bounds)))
        return [Rect(box.left - x, box.top - y, box.right - x, box.bottom - y) for box in boxes]

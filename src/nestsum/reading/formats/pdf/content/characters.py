"""Finds out what a glyph is where its font does not say, or says wrong. What cannot be told is U+FFFD."""

import re
from dataclasses import dataclass
from typing import Any

from nestsum.reading.formats.pdf.content.glyph_names import GlyphNames
from nestsum.reading.formats.pdf.content.glyph_shapes import Shape, distances, shape_of
from nestsum.reading.formats.pdf.content.native import TextPage, font_of, is_embedded
from nestsum.reading.formats.pdf.content.typography import Setting, Styles
from nestsum.reading.formats.pdf.geometry import BITMAP, RECOGNISED, upright
from nestsum.reading.markup.symbols import UNREADABLE, as_drawn

GREEK = "αβγδεϵζηθκλμνξπρστυφϕχψωΓΔΘΛΞΠΣΦΨΩ"
SIGNS = GREEK + "−–—±∓×÷·•◦°′″≤≥⩽⩾≠≈≃≅≡∼∝∞√∂∇∫∈→←↔↑↓⇒≪≫‰†‡§¶©®™✓□■○●▲△∗∥₹=+<>"
# Look-alikes that mean much the same, so that it does not matter which is nearest.
_TWINS = ["-–−—", "•●", "*∗", "~∼", "≤⩽", "≥⩾", "εϵ", "φϕ", "°◦"]
# Word gives Calibri's ligatures the characters at their glyph numbers.
_CALIBRI = {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "ƞ": "tf", "Ō": "ft"}
_PICTURE_FONT = re.compile("(?i)symbol$|wingdings|webdings")

_DOUBTFUL = re.compile(
    r"[\x00-\x1f!\"#$&*+<=>@\\^-`{-¿ƟƩƫƞŌ℄\ue000-\uf8ff\ufffd](?<!\r(?=\n))(?<!\r\n)",
)
# Ghostscript takes the names "CR" and "CL" of a bitmap font's c and ] for a return and ℄.
_NO_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f℄\ue000-\uf8ff\ufffd]")
_WITHIN_WORD = re.compile("[a-z].[a-z]")
_NEAR, _CLEAR, _FAR = 0.42, 0.06, 0.72
"""Distances between shapes: the most to the best, the least by which it leads, and that of a wrong one."""
_LETTER_HANDICAP = 0.1
"""In a font of signs, a glyph between x and × is the sign."""
_MAX_LOOKS = 200
"""Glyphs that are drawn on one page. A page with more is garbled."""


@dataclass(slots=True)
class OpenPage:
    number: int
    page: Any
    text: TextPage
    styles: Styles
    looks: int = 0

    def shape(self, index: int, setting: Setting) -> Shape | None:
        self.looks += 1
        left, right, bottom, top = self.text.ink_boxes([index])[0].tolist()
        ink = upright(left, bottom, right, top, setting.turns)
        return shape_of(self.page, ink, setting.turns, setting.baseline, setting.style.size)

    def is_in_ligature(self, index: int) -> bool:
        before, own, after = self.text.ink_boxes([index - 1, index, index + 1]).tolist()
        return own in (before, after)

    def is_embedded(self, index: int) -> bool:
        return bool(is_embedded(font_of(self.text.objects([index]).item())) == 1)


def _recognise(shape: Shape, found: dict[str, float], handicap: float = _LETTER_HANDICAP) -> str:
    found = {one: far + handicap * (one.isascii() and one.isalnum()) for one, far in found.items()}
    best, nearest = min(found.items(), key=lambda item: item[1])
    twins = next((twins for twins in _TWINS if best in twins), best)
    rival = min(distance for character, distance in found.items() if character not in twins)
    # The further from the best, as when a neighbour's ink intrudes, the more it must lead.
    if nearest > _NEAR + 0.1 or rival - nearest < (_CLEAR if nearest < _NEAR else 3 * _CLEAR):
        return UNREADABLE
    if best in "□■○●" and nearest > 0.2:
        return UNREADABLE  # A key cap or an icon.
    if best in "–−—":  # Only their length tells them apart.
        return "–" if shape[-1] < 0.53 else "−" if shape[-1] < 0.85 else "—"
    return best


def _checked(stated: str, shape: Shape, found: dict[str, float]) -> str:
    """A character of a font of signs, which may draw μ and call it "l"."""
    best, seen = next(iter(found)), _recognise(shape, found)
    # Small capitals are named in lower case, and many a 1 is a bare stroke.
    if stated not in found or (stated == "1" and best in "]IlJj|/"):
        return stated
    distance = found[best if best == stated.upper() and found[best] < 0.5 else stated]
    # Many a u, v or y is as like a Greek letter as a Latin one.
    sure = seen in SIGNS and found[best] < 0.32 and stated not in "uvy"
    if sure and distance - found[best] > (0.2 if seen in GREEK else 0.35):
        return seen
    if distance < _FAR:
        return stated
    if seen != UNREADABLE and not (seen.isascii() and seen.isalnum()):
        return seen
    # A capital may be in a script or an open face.
    return stated if stated.isupper() and distance < 0.95 else UNREADABLE


class Characters:
    """Keeps its verdicts for one file."""

    def __init__(self, data: bytes) -> None:
        self.text_fonts: set[str] = {RECOGNISED}
        """Those that have set whole words, and so are taken at their word."""
        self._names = GlyphNames(data)
        self._verdicts: dict[tuple[object, ...], str] = {}

    def unnamed(self, page: OpenPage) -> dict[int, str]:
        """The text of each glyph, by its index, that came as a control code or some other stand-in."""
        text, found = page.text.text, {}
        for match in _DOUBTFUL.finditer(text):
            index, stated = match.start(), match[0]
            if stated in _CALIBRI:
                inside = text[index - 1 : index].islower() or stated != "Ō"
                if inside and "Calibri" in page.text.font(index)[0]:
                    found[index] = _CALIBRI[stated]
            elif page.text.is_unmapped(index) or (_NO_CHARACTER.match(stated) and stated not in "\t\n\x02"):
                found[index] = self.read(page, index)
        return found

    def read(self, page: OpenPage, index: int) -> str:
        """Judge one glyph: by its name if it has one that tells, and otherwise by its shape."""
        stated, setting = page.text.text[index], page.styles.at(index)
        if setting.turns < 0:
            return stated
        size = setting.style.size
        left, right, bottom, top = page.text.ink_boxes([index])[0].tolist()
        key = setting.style.font, stated, round(8 * (right - left) / size), round(8 * (top - bottom) / size)
        if key in self._verdicts:
            return self._verdicts[key]
        if page.looks > _MAX_LOOKS:
            return UNREADABLE if _NO_CHARACTER.match(stated) else stated
        verdict = self._judge(page, index, setting)
        if stated != UNREADABLE:  # That one stands for all of a font's glyphs, ≤ and ≥ alike.
            self._verdicts[key] = verdict
        return verdict

    def _judge(self, page: OpenPage, index: int, setting: Setting) -> str:
        stated, font = page.text.text[index], setting.style.font
        if "\uf020" <= stated <= "\uf0ff" and (kind := _PICTURE_FONT.search(font)):
            return as_drawn(stated, f"{kind[0]} {font[kind.end() :][:1].strip('R')}".strip())
        unmapped, blank = page.text.is_unmapped(index), bool(_NO_CHARACTER.match(stated))
        # In place of a font that is not in the file, PDFium draws another or nothing.
        visible = page.is_embedded(index) and (blank or not page.is_in_ligature(index))
        shape = page.shape(index, setting) if visible else None
        found = {} if shape is None else distances(shape)
        # Names are exact, but slow to get at. A sign that is plain to see does without.
        best = next(iter(found), UNREADABLE)
        plain = best in SIGNS and best not in GREEK and found[best] < 0.2
        if unmapped and not plain and font != BITMAP:
            font_name, _ = page.text.font(index)
            if named := self._names.text(page.number, font_name, ord(stated)):
                return named
        if shape is None:
            if visible:
                return " " if blank else stated
            return UNREADABLE if blank and (unmapped or not stated.isspace()) else stated
        in_text = font in self.text_fonts or font == BITMAP
        if blank:
            return _recognise(shape, found, 0 if in_text else _LETTER_HANDICAP)
        verdict = _checked(stated, shape, found)
        # A text font's code may well be right, unless it stands within a word.
        within = bool(_WITHIN_WORD.match(page.text.text, max(index - 1, 0)))
        return stated if verdict == UNREADABLE and font in self.text_fonts and not within else verdict

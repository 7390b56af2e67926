"""The names that a font gives its glyphs. PDFium reads only Adobe's standard ones."""

import io
import logging
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Any

_MAX_DEPTH, _MAX_FORMS = 3, 200
_SUBSET = re.compile(r"^/?(?:[A-Z]{6}\+)?")
_BUILT_IN = re.compile(rb"dup (\d{1,3}) ?/(\S+) put")
_TEX = {
    "negationslash": "\u0338",
    "vector": "\u20d7",
    "circlecopyrt": "\u20dd",
    "bardbl": "∥",
    "prime": "′",
    "lscript": "ℓ",
    "epsilon1": "ϵ",
    "rho1": "ϱ",
    "pi1": "ϖ",
    "star": "⋆",
    "owner": "∋",
    "mapsto": "↦",
    "latticetop": "⊤",
    "angbracketleft": "⟨",
    "angbracketright": "⟩",
    "floorleft": "⌊",
    "floorright": "⌋",
    "ceilingleft": "⌈",
    "ceilingright": "⌉",
    "similarequal": "≃",
    "lessmuch": "≪",
    "greatermuch": "≫",
    "lessorsimilar": "≲",
    "greaterorsimilar": "≳",
    "lessorequalslant": "⩽",
    "greaterorequalslant": "⩾",
    "reflexsubset": "⊆",
    "circledot": "⊙",
    "check": "✓",
    "dotlessj": "ȷ",
}
_LIGATURES = frozenset(
    ["ff", "fi", "fl", "ffi", "ffl", "fj", "ft", "tf", "ti", "tt", "tti", "Th", "ct", "st"]
)


def text_of(name: str) -> str:
    """What a glyph of this name stands for, such as "fi" for "f_i.alt", or "" if the name does not say."""
    parts = []
    for part in name.partition(".")[0].split("_"):
        if re.fullmatch("uni(?:[0-9A-F]{4})+", part):
            parts.append(bytes.fromhex(part[3:]).decode("utf-16-be", "replace"))
        else:
            parts.append(part if part in _LIGATURES or re.fullmatch("[A-Za-z]", part) else _TEX.get(part, ""))
    text = "".join(parts)
    return text if all(parts) and unicodedata.category(text[0])[0] != "C" else ""


def _entry(dictionary: Any, key: str) -> Any:
    return dictionary[key].get_object() if key in dictionary else None


def _holders(node: Any, inherited: Any, seen: set[int]) -> Iterator[Any]:
    """What holds each page's resources. pypdf's own list parses most of a file before it gives a page."""
    holder = node if "/Resources" in node else inherited
    if "/Kids" not in node:
        yield holder
    elif id(node) not in seen:
        seen.add(id(node))
        for kid in node["/Kids"]:
            yield from _holders(kid.get_object(), holder, seen)


def _fonts(holder: Any, depth: int = 0) -> Iterator[Any]:
    """Those of a page, and of the forms that it draws."""
    resources = _entry(holder, "/Resources") or {}
    if "/Font" in resources:
        yield from (font.get_object() for font in resources["/Font"].values())
    if "/XObject" in resources and depth < _MAX_DEPTH:
        for form in list(resources["/XObject"].values())[: _MAX_FORMS // 10**depth]:
            yield from _fonts(form.get_object(), depth + 1)


def _encoding(font: Any) -> dict[int, str]:
    """The font program's own names, overlaid with those that the file gives."""
    names: dict[int, str] = {}
    if "/FontDescriptor" in font and "/FontFile" in font["/FontDescriptor"]:
        program = font["/FontDescriptor"]["/FontFile"].get_data().partition(b"eexec")[0]
        names = {int(code): name.decode("latin-1") for code, name in _BUILT_IN.findall(program)}
    if "/Encoding" in font and "/Differences" in font["/Encoding"]:
        code = 0
        for entry in font["/Encoding"]["/Differences"]:
            if isinstance(entry, int):
                code = entry
            else:
                names[code] = entry[1:]
                code += 1
    return names


class GlyphNames:
    """Opens the file a second time, with pypdf, when a glyph is first asked for."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._unread: Iterator[Any] | None = None
        self._pages: list[Any] = []
        self._encodings: dict[tuple[int, str], list[dict[int, str]]] = {}

    def text(self, page: int, font: str, code: int) -> str:
        """Fonts of one name on the page must agree."""
        key = page, _SUBSET.sub("", font)
        if key not in self._encodings:
            self._encodings[key] = self._find(*key)
        found = {text_of(names[code]) for names in self._encodings[key] if code in names}
        return found.pop() if len(found) == 1 else ""

    def _find(self, page: int, name: str) -> list[dict[int, str]]:
        if not self._data:
            return []
        try:
            if self._unread is None:
                import pypdf

                logging.getLogger("pypdf").addHandler(logging.NullHandler())
                root = pypdf.PdfReader(io.BytesIO(self._data)).root_object
                self._unread = _holders(root["/Pages"], {}, set())
            self._pages += islice(self._unread, max(page - len(self._pages), 0))
            fonts = _fonts(self._pages[page - 1])
            return [
                _encoding(font) for font in fonts if _SUBSET.sub("", _entry(font, "/BaseFont") or "") == name
            ]
        except Exception:  # On a file that PDFium could mend, pypdf may raise anything. Shapes are left.
            self._data = b""
            return []

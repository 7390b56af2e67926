"""The tables at the head of an RTF file: its fonts, each with its code page, and its styles."""

import codecs
import re

from nestsum.reading.markup.symbols import as_drawn, is_symbol_font

# By the number of a font's character set.
_CODE_PAGES = {
    0: "cp1252", 77: "mac_roman", 128: "cp932", 129: "cp949", 130: "johab", 134: "gb18030", 136: "cp950",
    161: "cp1253", 162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257",
    204: "cp1251", 222: "cp874", 238: "cp1250", 254: "cp437", 255: "cp850",
}  # fmt: skip
_ASIDE = re.compile(rb"\{\\\*[^{}]*\}")
_CONTROL = re.compile(rb"\\[a-zA-Z]+-?\d* ?|[{}\r\n]")


def _entries(data: bytes, table: bytes) -> list[tuple[bytes, str]]:
    """Each entry of a table, with its name."""
    start = data.find(b"\\" + table)
    if start < 0:
        return []
    depth, end = 1, len(data)
    for brace in re.compile(rb"[{}]").finditer(data, start):
        if not (depth := depth + (1 if brace[0] == b"{" else -1)):
            end = brace.start()
            break
    entries = (
        data[start:end].split(b";")
        if table == b"stylesheet"
        else _ASIDE.sub(b"", data[start:end]).split(b";")
    )
    return [(entry, _CONTROL.sub(b"", _ASIDE.sub(b"", entry)).decode("latin-1").strip()) for entry in entries]


def _number(entry: bytes, word: bytes) -> int | None:
    found = re.search(rb"\\%s(\d{1,9})" % word, entry)
    return int(found[1]) if found else None


def heading_styles(data: bytes) -> dict[int | None, int]:
    """By a style's number, its level as a heading, where the title is 0."""
    names = (
        (entry, re.fullmatch(r"title|heading ?([1-9])", name, re.I))
        for entry, name in _entries(data, b"stylesheet")
    )
    return {_number(entry, b"s"): int(name[1] or 0) for entry, name in names if name}


class Fonts:
    def __init__(self, data: bytes) -> None:
        head = data[:2000]
        try:
            self._usual = codecs.lookup(f"cp{_number(head, b'ansicpg')}").name
        except LookupError:
            self._usual = "mac_roman" if re.match(rb"\W*rtf1?\\mac", head) else "cp1252"
        self._default = _number(head, b"deff")
        self._fonts = {
            _number(entry, b"f"): (name, _number(entry, b"fcharset"))
            for entry, name in _entries(data, b"fonttbl")
        }

    def decode(self, data: bytes, font: int | None) -> str:
        name, charset = self._fonts.get(self._default if font is None else font, ("", None))
        if is_symbol_font(name):
            return as_drawn(data.decode("latin-1"), name)
        return data.decode(_CODE_PAGES.get(-1 if charset is None else charset, self._usual), "replace")

    def drawn(self, character: str, font: int | None) -> str:
        """Word gives a symbol font's signs as private characters."""
        return as_drawn(character, self._fonts.get(font, ("", None))[0])

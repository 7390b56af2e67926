"""Rewrites RTF into the part of it that pandoc reads rightly.

Pandoc knows few code pages and no symbol fonts, breaks emoji in two, and drops shapes, comments, running
heads and some footnotes. So text is decoded here, and those groups are moved to where it keeps them.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from nestsum.document import Reason
from nestsum.errors import InputError
from nestsum.language.lists import word_set
from nestsum.reading.formats.rtf.fonts_and_styles import Fonts, heading_styles
from nestsum.reading.limits import MAX_NESTING, MAX_RTF_CONTROLS, check_count
from nestsum.reading.markup.elements import too_deep
from nestsum.reading.markup.line import FORMULA
from nestsum.reading.markup.symbols import as_drawn
from nestsum.reading.markup.tally import check_paragraphs

MARK = "\ufdd2"
"""Opens a paragraph that names what the paragraphs after it are: a Reason, or AUTHOR."""
AUTHOR = "author"

_TOKEN = re.compile(
    rb"(?P<star>\\\*\s*)?\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|(?P<text>(?:[^\\{}]++|\\'[\da-fA-F]{2}|\\[\\{}])++)|\\.|[{}]",
    re.S,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
_WORD_ART = re.compile(rb"\{\\sp\s*\{\\sn gtextUNICODE\}\s*\{\\sv ")
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,3})\s.{0,20}?"([^"]{1,40})"')
_BODY, _BOX, _UNSEEN, _FIELD, _BULLET = "body", "box", "unseen", "field", "bullet"
_PLACES = {
    **dict.fromkeys(["header", "headerl", "headerr", "headerf"], Reason.FURNITURE),
    **dict.fromkeys(["footer", "footerl", "footerr", "footerf"], Reason.FURNITURE),
    **dict.fromkeys(word_set("fonttbl colortbl stylesheet info pict sp shprslt nonesttables xe tc"), _UNSEEN),
    **dict.fromkeys(word_set("nonshppict mmathPict NeXTGraphic"), _UNSEEN),
    **dict.fromkeys(["shptxt", "dptxbxtext"], _BOX),
    **dict.fromkeys(["listtext", "pntext"], _BULLET),
    "footnote": Reason.FOOTNOTE,
    "annotation": Reason.COMMENT,
    "moMath": Reason.FORMULA,
    "moMathPara": Reason.FORMULA,
    "fldinst": _FIELD,
}
_TRANSPARENT = ("shpinst", "do")
_KEPT = word_set("par pard plain b strike deleted super nosupersub v line tab trowd intbl cell cellx row")
_REWRITTEN = {
    **dict(zip(["emdash", "endash", "bullet"], "—–•", strict=True)),
    **dict(zip(["lquote", "rquote", "ldblquote", "rdblquote"], "‘’“”", strict=True)),
    **dict.fromkeys(["emspace", "enspace", "qmspace", "\\~"], " "),
    **dict.fromkeys(["sect", "nestcell", "\\\n", "\\\r"], "\\par "),
    **dict.fromkeys(["page", "column"], "\\line "),
    "striked": "\\strike ",
    "\\_": "-",
}


@dataclass(slots=True)
class _Group:
    place: str = _BODY
    font: int | None = None
    fallback: int = 1
    """How many characters follow a Unicode escape, for programs that know none."""


def mended(data: bytes) -> str:
    check_count(sum(map(data.count, (b"\\", b"{"))), MAX_RTF_CONTROLS, "control words")
    check_paragraphs(data.count(b"\\par") - data.count(b"\\pard") - data.count(b"\\pararsid"))
    data = _WORD_ART.sub(rb"{{\\shptxt ", data)
    mender = _Mender(data)
    position = data.find(b"{")
    while token := _TOKEN.search(data, position):
        is_binary = token["word"] == b"bin"
        position = token.end() + (max(0, int(token["number"] or 0)) if is_binary else 0)
        mender.take(token)
        if len(mender.groups) == 1:
            return mender.text()
    raise InputError("the RTF is cut short: get a whole copy")


class _Mender:
    def __init__(self, data: bytes) -> None:
        self.groups = [_Group()]
        self._fonts, self._levels = Fonts(data), heading_styles(data)
        self._out: defaultdict[str, list[str]] = defaultdict(list)
        self._to_skip = 0

    def text(self) -> str:
        out = self._out
        parts = [*out.pop(_BODY, [])[:-1], "\\par ", *out.pop(_BOX, [])]
        for place in (AUTHOR, *Reason):
            parts += [f"\\pard\\plain {MARK}{place}\\par ", *out[place], "\\par "] if out[place] else []
        text = "{\\rtf1 " + "".join(parts)[1:] + "}"
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def take(self, token: re.Match[bytes]) -> None:
        group = self.groups[-1]
        skipped, self._to_skip = self._to_skip, 0
        if token["text"] and group.place != _UNSEEN:
            data = _ESCAPE.sub(
                lambda code: bytes.fromhex(code[1].decode()) if code[1] else code[2] or b"", token[0]
            )
            self._to_skip = max(0, skipped - len(data))
            self._write(self._fonts.decode(data[skipped:], group.font))
        elif token["word"]:
            self._control(group, token["word"].decode(), int(token["number"] or 0), token)
        elif token[0] == b"{":
            if len(self.groups) > MAX_NESTING:
                raise too_deep()
            self.groups.append(replace(group))
            self._out[group.place].append("{")
        elif token[0] == b"}":
            outer = self.groups[-2].place
            if self.groups.pop().place != outer:
                self._out[group.place].append("\\par }")
            self._out[outer].append("}")
        elif not token["text"]:
            self._markup(_REWRITTEN.get(token[0].decode("latin-1"), ""))

    def _control(self, group: _Group, word: str, number: int, token: re.Match[bytes]) -> None:
        if word == AUTHOR or group.place != _UNSEEN:
            is_unknown = token["star"] and word not in _TRANSPARENT
            place = AUTHOR if word == AUTHOR else _PLACES.get(word, _UNSEEN if is_unknown else None)
            if place and place != group.place:
                return self._enter(group, place)
        if word == "u":
            self._write(self._fonts.drawn(chr(number % 0x10000), group.font))
            self._to_skip = group.fallback
        elif word == "uc":
            group.fallback = number
        elif word in ("f", "plain"):
            group.font = number if word == "f" else None
        elif word == "up":
            # In half points, and 6 if none are given. LibreOffice writes a superscript so.
            self._markup("\\super " if number >= 5 or not token["number"] else "\\nosupersub ")
        elif word in ("s", "outlinelevel"):
            level = self._levels.get(number) if word == "s" else number + 1
            self._markup(f"\\outlinelevel{min(level, 5)} " if level is not None and 0 <= level < 10 else "")
        self._markup(
            f"\\{word}{(token['number'] or b'').decode()} " if word in _KEPT else _REWRITTEN.get(word, "")
        )
        return None

    def _enter(self, group: _Group, place: str) -> None:
        if place is Reason.FORMULA:
            self._write(FORMULA)
        # A box in a running head is part of that.
        if place != _BOX or group.place == _BODY:
            if group.place != self.groups[-2].place:
                self._out[group.place].append("}")
            group.place = place
            self._out[place].append("{\\pard\\plain ")

    def _markup(self, text: str) -> None:
        place = self.groups[-1].place
        if text and place != _UNSEEN:
            self._out[place].append(text)
        if text == "\\par " and place == _BODY:
            # A box follows the paragraph that it is anchored in.
            self._out[_BODY] += self._out.pop(_BOX, [])

    def _write(self, text: str) -> None:
        place = self.groups[-1].place
        if place in (_FIELD, _BULLET):
            symbol = _SYMBOL_FIELD.match(text)
            is_bullet = place == _BULLET and text.strip() and not re.search(r"\d|^\W*$(?<=[.)])", text)
            text = as_drawn(chr(int(symbol[1])), symbol[2]) if symbol else "• " if is_bullet else ""
            place = next(group.place for group in reversed(self.groups) if group.place != place)
        self._out[place].append(re.sub(r"[\\{}]", r"\\\g<0>", text.replace(MARK, "")))

"""The HTML in a string, such as a retrieved chunk. The string stays as it is, so each word keeps its offset.

A parser gives no offsets, and a chunk may begin or end anywhere. So this goes from tag to tag.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import unescape

from nestsum.document import Reason
from nestsum.language.sentences import Span
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.formats.plain import read_plain
from nestsum.reading.formats.plain.laid_out import Placed, omitted
from nestsum.reading.formats.plain.unmarked import Style
from nestsum.reading.limits import check_text
from nestsum.reading.markup.cells import Cell, Table, could_name_columns, span
from nestsum.reading.markup.flow import Flow
from nestsum.reading.markup.tally import Tally

_BLOCKS = (
    "html|head|title|body|main|article|section|header|footer|aside|div|p|h[1-6]|[uod]l|li|d[dt]|blockquote"
    "|details|summary|figure|figcaption|table|caption|thead|tbody|tfoot|t[dhr]"
)
_REASONS = {"pre": Reason.CODE, "script": Reason.CODE, "style": Reason.CODE, "nav": Reason.CLUTTER}
# One that is never closed hides nothing.
_HIDDEN = (
    r"<!--(?:[^<-]++|(?!<!--|-->).)*+-->"
    rf"|<(?P<hidden>{'|'.join(_REASONS)})(?=[\s>])(?:[^<]++|<(?!/?(?P=hidden)[\s>]))*+</(?P=hidden)>"
)
# HTML opens a line, or a line is part of a table. In a fence, or indented among prose, it is code.
_OPENING = re.compile(
    rf"""(?P<fence>^[ ]{{0,3}}```.*?^[ ]{{0,3}}```)
      | (?:\A\s*+|^[ ]{{0,3}})<(?:!--|!doctype\ html|/?(?:{_BLOCKS}|{"|".join(_REASONS)})[\s>])
      | ^(?![ ]{{4}}|\t)[^\n`]*?</t[dh]>\s*+</?t[dhr][\s>]""",
    re.I | re.M | re.S | re.X,
)
_CLOSING = re.compile(rf"</(?:{_BLOCKS}|{'|'.join(_REASONS)})>|-->", re.I)
_PAUSE = re.compile(
    rf"(?:(?:{_HIDDEN}|</(?:{_BLOCKS})>)|(?=\n[ \t\r]*+\n))(?P<space>\s*+)(?=(?P<tag><)?)", re.I | re.S
)
_TOKEN = re.compile(
    rf"(?P<apart>{_HIDDEN})|<(?P<end>/)?(?P<tag>!?[a-z][\w:-]*+)(?:[^<>]*+>|\Z)"
    r"|&#?\w+;|\s+|.[^<&\s]*",
    re.I | re.S,
)
_BLOCK = re.compile(_BLOCKS)
_SPAN = re.compile(r"""(col|row)span\s*=\s*["']?(\d+)""", re.I)


def read_with_html(text: str) -> Reading:
    """What stands between the stretches of HTML is plain text."""
    check_text(text)
    placed: list[Placed] = []
    rest, done, tally = [], 0, Tally()
    for start, end in _stretches(text):
        tally.add(text[start:end].encode(errors="replace"))
        placed += _Stretch(text, start, end).placed
        rest += [text[done:start], " " * (end - start)]
        done = end
    plain = read_plain("".join([*rest, text[done:]]))
    placed = sorted([*placed, *zip(plain.starts, plain.blocks, strict=True)], key=lambda pair: pair[0])
    blocks, starts = [block for _, block in placed], [start for start, _ in placed]
    return replace(plain, text=text, blocks=blocks, starts=starts)


def _stretches(text: str) -> Iterator[Span]:
    """Each ends at a blank line or a block's last line, unless a tag comes next."""
    end = 0
    while opening := _OPENING.search(text, end):
        if opening["fence"]:
            end = opening.end()
            continue
        pauses = _PAUSE.finditer(text, opening.start())
        ends = (pause.start("space") for pause in pauses if "\n" in pause["space"] and not pause["tag"])
        end = next(ends, len(text))
        # A sentence may open with the name of a tag.
        if _CLOSING.search(text, opening.start(), end):
            yield opening.start(), end


class _Words:
    """Text without its tags, and where each piece of it stands."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.sources: list[tuple[int, int]] = []
        self.length = 0
        self.gap = ""

    def add(self, word: str, source: int) -> None:
        gap = self.gap if self.parts else ""
        self.parts.append(gap + word)
        self.sources.append((self.length + len(gap), source))
        self.length += len(gap) + len(word)
        self.gap = ""

    def placed(self, block: Block) -> Placed:
        return self.sources[0][1], replace(block, text="".join(self.parts), sources=tuple(self.sources))


class _Stretch:
    def __init__(self, text: str, start: int, end: int) -> None:
        self.placed: list[Placed] = []
        self._words, self._flow = _Words(), Flow()
        self._table = Table(self._flow)
        self._tag = ""
        self._cells: list[tuple[re.Match[str], int]] = []
        """Of the open row: each cell's tag, and the number of words before it."""
        self._is_first_row, self._in_head = True, False
        for token in _TOKEN.finditer(text, start, end):
            if token["apart"]:
                reason = _REASONS.get((token["hidden"] or "").lower(), Reason.COMMENT)
                self.placed.append(omitted(text, *token.span(), reason))
            elif token["tag"]:
                self._at_tag(token)
            elif (word := unescape(token[0])).strip():
                self._words.add(word, token.start())
            else:
                self._words.gap = self._words.gap or " "
        self._close()

    def _at_tag(self, token: re.Match[str]) -> None:
        tag = token["tag"].lower()
        if tag in ("td", "th") and not token["end"]:
            if not self._cells:
                self._close()
            self._cells.append((token, len(self._words.parts)))
            self._words.gap = " | "
        elif tag in ("td", "th") and not self._cells:
            # The chunk began inside this cell.
            self._cells.append((token, 0))
        elif tag in ("tr", "table") or (_BLOCK.fullmatch(tag) and not self._cells):
            self._close()
            is_in_item = self._tag == "li" and tag == "p"
            self._tag = "" if token["end"] else "li" if is_in_item else tag
            if tag in ("thead", "tbody", "table"):
                self._in_head = tag == "thead" and not token["end"]
            if tag == "table":
                self._table, self._is_first_row = Table(self._flow), True
        elif tag in ("br", "hr") or _BLOCK.fullmatch(tag):
            self._words.gap = self._words.gap or " "

    def _close(self) -> None:
        if self._words.parts:
            self.placed.append(self._words.placed(self._row() if self._cells else _block(self._tag)))
        self._words, self._cells = _Words(), []

    def _row(self) -> Block:
        cells = []
        ends = [*(start for _, start in self._cells[1:]), len(self._words.parts)]
        for (tag, start), end in zip(self._cells, ends, strict=True):
            spans = {name.lower(): count for name, count in _SPAN.findall(tag[0])}
            text = "".join(self._words.parts[start:end]).removeprefix(" | ")
            cells.append(Cell(text, span(spans.get("col")), span(spans.get("row"))))
        tags = (tag["tag"].lower() for (tag, _), cell in zip(self._cells, cells, strict=True) if cell.text)
        is_header = (
            self._in_head
            or set(tags) == {"th"}
            or (self._is_first_row and could_name_columns([cell.text for cell in cells]))
        )
        self._is_first_row = False
        self._table.row(cells, is_header=is_header)
        return next(iter(self._flow.take()), Block(Kind.OMITTED, "", reason=Reason.TABLE))


def _block(tag: str) -> Block:
    if re.fullmatch("h[1-6]", tag):
        return Block(Kind.HEADING, "", Style.MARKED + int(tag[1]))
    if tag in ("caption", "figcaption"):
        return Block(Kind.OMITTED, "", reason=Reason.CAPTION)
    return Block(Kind.TITLE if tag == "title" else Kind.PARAGRAPH, "", is_item=tag == "li")

"""Gathers the runs of text of a marked-up document into blocks. The rules here hold for every such format."""

import re
from collections.abc import Callable
from dataclasses import replace

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.markup.evidence import (
    is_heading_like,
    is_numbered_caption,
    is_too_long_for_heading,
)
from nestsum.reading.markup.line import FORMULA, LETTER, LONGEST_FORMULA, Line, finished
from nestsum.reading.markup.tally import check_cells, check_paragraphs

BOLD_LEVEL = 10
"""The highest level of a heading that is merely bold: below any that a format can mark."""
APART = (Kind.OMITTED, Kind.ROW)
"""The kinds that stand outside the run of the text."""

# Joining copies the paragraph, so a bound keeps it linear.
_LONGEST_JOINED = 10_000
# A bare address, a line to sign on, or a list's marker.
_WORDLESS = re.compile(
    r"<?(?:https?://|www\.)\S+|[^_＿]{0,40}[_＿]{5}[_＿\W]*|\(?(?:[ivx]{1,4}\)|[a-z]\))\.?"
)
_BULLETS = "•◦▪·●■➢❖"


def omitted(block: Block, reason: Reason) -> Block:
    return Block(Kind.OMITTED, block.text, reason=reason)


def has_words(text: str) -> bool:
    return bool(LETTER.search(text)) and not _WORDLESS.fullmatch(text)


class Flow:
    """Takes text as a reader meets it, and gives a block at each `end`."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.line = Line()
        self._held: list[Block] = []
        self._last: int | None = None
        """Where the last block that is not apart stands."""
        self._cell: list[str] | None = None
        self._last_listed = self._after_picture = False
        self._paragraphs = self._cells = self._rows = 0

    def add(self, text: str | None, *, bold: bool = False, linked: bool = False) -> None:
        if text:
            self.line.add(text, bold, linked)

    def inline_formula(self, text: str, *, bold: bool = False) -> None:
        """A formula within a line. A long one is unreadable as plain text, and leaves only a mark."""
        if len(text) > LONGEST_FORMULA:
            self.omit(text, Reason.FORMULA)
            text = FORMULA + (text[-1] if text[-1] in ".,;" else "")
        self.add(text, bold=bold)
        self.line.formula_length += len(text)

    def formula(self, text: str) -> None:
        """A displayed formula. If the paragraph before it is unfinished, the sentence goes on through it."""
        if self._cell is not None:
            self.inline_formula(f" {text} ")
            return
        self.resume()
        self.omit(text, Reason.FORMULA)
        self.line.formula(text)

    def resume(self) -> None:
        """Open the last paragraph again if its sentence is unfinished."""
        if self._last is None or self._cell is not None or self.line.parts:
            return
        last = self.blocks[self._last]
        is_near = len(self.blocks) - self._last < 50
        if last.kind is Kind.PARAGRAPH and is_near and not is_stopped(last.text):
            if len(last.text) < _LONGEST_JOINED:
                self.line, self._held = Line(last.text), self.blocks[self._last + 1 :] + self._held
                del self.blocks[self._last :]
            self._last = None

    def omit(self, text: str, reason: Reason) -> None:
        """Put text on record that is never chosen. Code keeps its lines."""
        lines = text.splitlines() if reason is Reason.CODE else [text]
        if text := "\n".join(filter(None, map(finished, lines))):
            self.insert(Block(Kind.OMITTED, text, reason=reason))

    def insert(self, block: Block) -> None:
        """A finished block. One that interrupts a paragraph follows it."""
        if block.kind is Kind.ROW:
            self._cells += len(block.cells)
            self._rows += 1
            check_cells(self._cells, self._rows)
        else:
            self._paragraphs += 1
            check_paragraphs(self._paragraphs)
        if self.line.parts:
            self._held.append(block)
            return
        if block.kind not in APART:
            self._last = len(self.blocks)
        self.blocks.append(block)

    def take(self) -> list[Block]:
        """The blocks so far, which the flow then forgets."""
        blocks, self.blocks, self._last = self.blocks, [], None
        return blocks

    def picture(self) -> None:
        """A picture or a table stands here, so a paragraph beside it that opens as a caption is one."""
        self._after_picture = True
        last = self._last
        if last == len(self.blocks) - 1 and is_numbered_caption(self.blocks[-1].text):
            self.blocks[-1], self._last = omitted(self.blocks[-1], Reason.CAPTION), None

    def cell(self, write: Callable[[], object]) -> str:
        """The text that `write` adds, a paragraph to a line, in place of blocks."""
        outer = self._cell, self.line
        lines: list[str] = []
        self._cell, self.line = lines, Line()
        write()
        self.end()
        self._cell, self.line = outer
        return "\n".join(filter(None, lines))

    def aside(self, write: Callable[[], object]) -> None:
        """Let `write` add blocks in the middle of a paragraph, which stays open."""
        line, self.line = self.line, Line()
        write()
        self.end(Kind.OMITTED, reason=Reason.TABLE)
        self.line = line

    def end(
        self,
        kind: Kind = Kind.PARAGRAPH,
        level: int = 1,
        *,
        listed: bool = False,
        reason: Reason | None = None,
    ) -> None:
        """Close the open block. A `listed` one is a list item, which is no heading and continues nothing."""
        if not self.line.parts:
            return
        line, self.line = self.line, Line()
        text = finished("".join(line.parts))
        if kind is Kind.OMITTED:
            self.omit(text, reason or Reason.LABEL)
        elif self._cell is not None:
            self._cell.append(text)
        elif kind is Kind.TITLE or (kind is Kind.HEADING and not is_too_long_for_heading(text)):
            if text:
                self.insert(Block(kind, text, level))
        elif bare := text.lstrip(f"{_BULLETS} "):
            kind = Kind.PARAGRAPH if kind is Kind.HEADING else kind
            self._paragraph(line, Block(kind, bare, reason=reason), listed or bare != text)
        self._after_picture &= not text
        if self._held:
            self.blocks += self._held
            self._held = []

    def _paragraph(self, line: Line, block: Block, listed: bool) -> None:
        text, is_body = block.text, block.kind is Kind.PARAGRAPH
        is_heading = is_body and line.all_bold and not listed and is_heading_like(text)
        # An equation with a word or two beside it, such as "for all n", is no sentence.
        if len(text) - line.formula_length < min(line.formula_length, LONGEST_FORMULA) and not (
            is_stopped(text) and len(text) - line.formula_length > 12
        ):
            self.omit(text, Reason.FORMULA)
        elif (self._after_picture or is_heading) and is_numbered_caption(text):
            self.omit(text, Reason.CAPTION)
        elif not has_words(text) or (line.all_linked and not is_stopped(text)):
            self.omit(text, block.reason or Reason.LABEL)
        elif is_heading:
            self.insert(Block(Kind.HEADING, text.rstrip(":"), BOLD_LEVEL + (not _is_in_capitals(text))))
        elif not listed and not self._last_listed and self._last is not None and self._continues(block):
            last = self.blocks[self._last]
            self.blocks[self._last] = replace(last, text=f"{last.text} {text}")
        else:
            self.insert(replace(block, is_item=True) if listed else block)
            self._last_listed = listed

    def _continues(self, block: Block) -> bool:
        """Whether this is the rest of a sentence that a formula, a figure or a page break cut in two."""
        last = self.blocks[self._last or 0]
        if last.kind is not block.kind or not block.text[0].islower() or len(last.text) > _LONGEST_JOINED:
            return False
        is_open = len(last.text) > 60 and (last.text[-1].islower() or last.text[-1] == ",")
        return is_open or last.text.rstrip(",;").endswith(FORMULA)


def _is_in_capitals(text: str) -> bool:
    return text.isupper() and len(text) > 5

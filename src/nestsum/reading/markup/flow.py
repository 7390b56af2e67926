"""Gathers the runs of text of a marked-up document into blocks. The rules here hold for every such format."""

import re
from collections.abc import Iterable
from dataclasses import replace

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.words import count_words
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.markup.notation import raised

FORMULA = "[formula]"
BOLD_LEVEL = 10
"""The level of a heading that is merely bold: below any that a format can mark."""
_HEADING_WORDS = 16
_PROSE_CELL_WORDS = 20
_LONGEST_FORMULA = 30
# Joining copies the paragraph, so a bound keeps it linear.
_LONGEST_JOINED = 10_000

# Noncharacters bracket a raised citation until its paragraph is complete.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_BETWEEN_CITATIONS = re.compile(f"{_CLOSE} ?([,;–‐−-]?) ?{_OPEN}")
_CITATION = re.compile(rf"((?<!\bal)[.,;:!?][\"”’]?)? ?{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}(?=(\w?))")
_NUMBERS = re.compile(r"\[?\d{1,3}[a-z]?(?: ?[,–‐−-] ?\d{1,3}[a-z]?)*\]?")
_INVISIBLE = re.compile(rf"\x1b\[[\d;]*m|[\0-\x1f\x7f\u00ad\u200b\u2060-\u2062\ufeff{_OPEN}{_CLOSE}]")
_CAPTION = re.compile(
    EVERY_LANGUAGE.pattern("captions.markup") + r" ?[A-Z]?-?\d+(?:[.‑-]\d+)*(?: ?[.:|]| [–—-]|—)(?!\d)",
    re.I,
)
_FURNITURE = re.compile(
    r"<?(?:https?://|www\.)\S+|[^_＿]{0,40}[_＿]{5}[_＿\W]*|\(?(?:[ivx]{1,4}\)|[a-z]\))\.?"
)
_LETTER = re.compile(r"[^\W\d_]")


def is_citation_number(text: str) -> bool:
    return bool(_NUMBERS.fullmatch(text))


def holds_prose(cells: Iterable[str]) -> bool:
    """Whether a table only lays out text: most of it stands in cells that hold sentences."""
    texts = [text for cell in cells if (text := cell.strip())]
    long = [text for text in texts if count_words(text) >= _PROSE_CELL_WORDS or len(texts) == 1]
    sentences = [text for text in texts if is_stopped(text) and len(text) > 25]
    total = sum(map(len, texts))
    return 2 * sum(map(len, long)) > total or 4 * sum(map(len, sentences)) > 3 * total


class Flow:
    """Takes text as a reader meets it, and gives a block at each `end`."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._parts: list[str] = []
        self._held: list[Block] = []
        self._last: int | None = None
        self._all_bold = self._all_linked = True
        self._after_formula = self._last_listed = False
        self._formula_length = 0

    def tail(self) -> str:
        """The last few words of the open paragraph."""
        return "".join(part[-60:] for part in self._parts[-30:])[-60:]

    def add(self, text: str | None, *, bold: bool = False, linked: bool = False) -> None:
        if not text:
            return
        if self._after_formula and not text.isspace():
            self._after_formula = False
            if text.lstrip()[0].isupper() and self.tail().rstrip().endswith(FORMULA):
                self._parts.append(".")
            if text.lstrip()[0] not in ".,;":
                self._parts.append(" ")
            elif self.tail().rstrip().endswith(FORMULA):
                self._trim()
        self._parts.append(text)
        if (self._all_bold or self._all_linked) and _LETTER.search(text):
            self._all_bold &= bold
            self._all_linked &= linked

    def inline_formula(self, text: str, *, bold: bool = False) -> None:
        """A formula within a line. A long one is unreadable as plain text, and leaves only a mark."""
        stop = text[-1:] if text.endswith((".", ",", ";")) else ""
        shown = text if len(text) <= _LONGEST_FORMULA else FORMULA + stop
        self.add(shown, bold=bold)
        self._formula_length += len(shown)
        if shown != text:
            self.omit(text, Reason.FORMULA)

    def is_bold_line(self) -> bool:
        return self._all_bold and bool(self.tail().strip())

    def _trim(self) -> None:
        while self._parts and self._parts[-1].isspace():
            self._parts.pop()

    def citation(self, numbers: str) -> None:
        """A raised citation. It is put in brackets before the stop, where it hides no sentence end."""
        self._parts.append(f"{_OPEN}{numbers.strip('[]')}{_CLOSE}")

    def superscript(self, text: str) -> None:
        """Raised text that the format does not explain: a citation, an exponent or an ordinal."""
        mark, before = text.strip(), self.tail()
        follows_word = re.search(r"[a-z]{4}\)?$", before) and mark not in ("2", "3")
        if is_citation_number(mark) and (follows_word or before.endswith((*'.,;:?!"”', _CLOSE))):
            self.citation(mark)
        elif mark:
            self._parts.append(text.replace(mark, mark if before.endswith(_CLOSE) else raised(mark)))

    def formula(self, text: str) -> None:
        """A displayed formula. One that is part of a sentence leaves a mark, and its punctuation."""
        self.omit(text, Reason.FORMULA)
        before = self.tail().strip()
        if not before or is_stopped(before):
            return
        self._trim()
        if not before.rstrip(",;").endswith(FORMULA):
            self._parts.append(f" {FORMULA}")
        stop = text.rstrip()[-1:]
        if stop == "." or (stop in (",", ";") and not before.endswith((",", ";"))):
            self._parts.append(stop)
        self._after_formula = True

    def resume(self) -> None:
        """Open the last paragraph again if its sentence is unfinished, for a formula that stands alone."""
        if self._last is None or self.tail().strip():
            return
        last = self.blocks[self._last]
        if last.kind is Kind.PARAGRAPH and not is_stopped(last.text) and len(last.text) < _LONGEST_JOINED:
            self._parts, self._held = [last.text], self.blocks[self._last + 1 :] + self._held
            del self.blocks[self._last :]
            self._last = None
            self._all_bold = self._all_linked = False

    def omit(self, text: str, reason: Reason) -> None:
        """Put text on record that is never chosen."""
        if text := _finished(text):
            self._aside(Block(Kind.OMITTED, text, reason=reason))

    def row(self, cells: Iterable[str], columns: tuple[str, ...] = ()) -> None:
        texts = tuple(map(_finished, cells))
        if any(texts):
            self._aside(Block(Kind.ROW, " | ".join(texts), cells=texts, columns=columns))

    def _aside(self, block: Block) -> None:
        """What interrupts a paragraph follows it."""
        (self._held if self._parts else self.blocks).append(block)

    def end(
        self,
        kind: Kind = Kind.PARAGRAPH,
        level: int = 1,
        *,
        listed: bool = False,
        reason: Reason | None = None,
    ) -> None:
        """Close the open block. A `listed` one is a list item, which is no heading and continues nothing."""
        if not self._parts:
            return
        text = _finished("".join(self._parts))
        bold, linked = self._all_bold, self._all_linked
        # An equation with a word or two beside it, such as "for all n", is no sentence.
        is_equation = len(text) - self._formula_length < min(self._formula_length, _LONGEST_FORMULA)
        self._parts, self._after_formula, self._formula_length = [], False, 0
        self._all_bold = self._all_linked = True
        if kind is Kind.OMITTED:
            self.omit(text, reason or Reason.LABEL)
        elif kind in (Kind.TITLE, Kind.HEADING):
            self._append(Block(kind, text, level))
        elif is_equation:
            self.omit(text, Reason.FORMULA)
        elif not is_prose(text) or (linked and not is_stopped(text)):
            self.omit(text, Reason.CAPTION if _CAPTION.match(text) else Reason.LABEL)
        elif bold and not listed and kind is Kind.PARAGRAPH and is_heading_like(text):
            self._append(Block(Kind.HEADING, text.rstrip(":"), BOLD_LEVEL))
        elif not listed and not self._last_listed and self._last is not None and self._continues(kind, text):
            last = self.blocks[self._last]
            self.blocks[self._last] = replace(last, text=f"{last.text} {text}")
        else:
            self._append(Block(kind, text, reason=reason if kind is Kind.MATTER else None))
            self._last_listed = listed
        self.blocks += self._held
        self._held = []

    def _append(self, block: Block) -> None:
        if block.text:
            self._last = len(self.blocks)
            self.blocks.append(block)

    def _continues(self, kind: Kind, text: str) -> bool:
        """Whether this is the rest of a sentence that a formula, a figure or a page break cut in two."""
        last = self.blocks[self._last or 0]
        if last.kind is not kind or not text[0].islower() or len(last.text) > _LONGEST_JOINED:
            return False
        is_open = len(last.text) > 60 and (last.text[-1].islower() or last.text[-1] == ",")
        return is_open or last.text.rstrip(",;").endswith(FORMULA)


def is_prose(text: str) -> bool:
    """False for a caption, a bare address, a line to sign on, and a line with no word."""
    return bool(_LETTER.search(text)) and not (_CAPTION.match(text) or _FURNITURE.fullmatch(text))


def is_heading_like(text: str) -> bool:
    return (
        count_words(text) <= _HEADING_WORDS and len(text) < 150 and not text.endswith((*".!,;。", ".”", '."'))
    )


def _finished(text: str) -> str:
    """With citations in their place, and without characters that do not print."""
    text = " ".join(text.split())
    if _OPEN in text:
        text = _BETWEEN_CITATIONS.sub(lambda between: between[1] or ",", text)
        text = _CITATION.sub(lambda cited: f" [{cited[2]}]{cited[1] or ''}{' ' if cited[3] else ''}", text)
    return " ".join(_INVISIBLE.sub("", text).split())

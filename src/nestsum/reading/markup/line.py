"""The text of one paragraph as it is gathered: its raised citations, its formulas and its look."""

import re

from nestsum.language.ends import is_stopped
from nestsum.reading.markup.notation import exponent, raised

FORMULA = "[formula]"
LONGEST_FORMULA = 30

# Noncharacters bracket a raised citation until its paragraph is complete.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_BETWEEN_CITATIONS = re.compile(f"{_CLOSE} ?([,;–‐−-]?) ?{_OPEN}")
_CITATION = re.compile(rf"((?<!\bal)[.,;:!?][\"”’]?)? ?{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}(?=(\w?))")
_NUMBERS = re.compile(r"\[?\d{1,3}[a-z]?(?: ?[,–‐−-] ?\d{1,3}[a-z]?)*\]?")
_INVISIBLE = re.compile(rf"\x1b\[[\d;]*m|[\0-\x1f\x7f\u00ad\u200b\u2060-\u2062\ufeff{_OPEN}{_CLOSE}]")
_POWER = re.compile(r"[−–+-]?(?:\d+[.,/]\d+|\d*[nkx])")
LETTER = re.compile(r"[^\W\d_]")


def is_citation_number(text: str) -> bool:
    return bool(_NUMBERS.fullmatch(text))


def finished(text: str) -> str:
    """With single spaces, with citations in their place, and without characters that do not print."""
    text = " ".join(text.split())
    if text.isprintable():
        return text
    if _OPEN in text:
        text = _BETWEEN_CITATIONS.sub(lambda between: between[1] or ",", text)
        text = _CITATION.sub(lambda cited: f" [{cited[2]}]{cited[1] or ''}{' ' if cited[3] else ''}", text)
    return " ".join(_INVISIBLE.sub("", text).split())


class Line:
    def __init__(self, start: str = "") -> None:
        self.parts = [start] if start else []
        self.all_bold = self.all_linked = not start
        self.formula_length = 0
        self._after_formula = self._has_words = False

    def tail(self) -> str:
        """Its last few words."""
        return "".join(part[-60:] for part in self.parts[-30:])[-60:]

    def add(self, text: str, bold: bool, linked: bool) -> None:
        if text.isspace():
            if self.parts and not self.parts[-1].isspace():
                self.parts.append(" ")
            return
        if self._after_formula:
            self._after_formula = False
            first, follows_mark = text.lstrip()[0], self.tail().rstrip().endswith(FORMULA)
            if follows_mark:
                self._trim()
            if first not in ".,;":
                self.parts.append(". " if first.isupper() and follows_mark else " ")
        self.parts.append(text)
        if (self.all_bold or self.all_linked) and LETTER.search(text):
            self.all_bold &= bold
            self.all_linked &= linked
            self._has_words = True
        elif self._has_words and not bold and any(map(str.isdigit, text)):
            # A field such as "Port: 8080". A heading's number may be plain, but comes first.
            self.all_bold = False

    def citation(self, numbers: str) -> None:
        """A raised citation. It is put in brackets before the stop, where it hides no sentence end."""
        self.parts.append(f"{_OPEN}{numbers.strip('[]')}{_CLOSE}")

    def superscript(self, text: str) -> None:
        """Raised text that the format does not explain: a citation, an exponent or an ordinal."""
        mark, before = text.strip(), self.tail()
        follows_word = re.search(r"[a-z]{4}\)?$", before) and mark not in ("2", "3")
        if is_citation_number(mark) and (follows_word or before.endswith((*'.,;:?!"”', _CLOSE))):
            self.citation(mark)
        elif before.endswith(_CLOSE) or not mark:
            self.parts.append(text)
        elif _POWER.fullmatch(mark) and re.search(r"(?:\d|\b\w)$", before):
            self.parts.append(text.replace(mark, exponent(mark)))
        else:
            self.parts.append(text.replace(mark, raised(mark)))

    def formula(self, text: str) -> None:
        """A displayed formula that is part of a sentence leaves a mark, and its punctuation."""
        before = self.tail().strip()
        if not before or is_stopped(before):
            return
        self._trim()
        if not before.rstrip(",;").endswith(FORMULA):
            self.parts.append(f" {FORMULA}")
        stop = text.rstrip()[-1:]
        if stop == "." or (stop in (",", ";") and not before.endswith((",", ";"))):
            self.parts.append(stop)
        self._after_formula = True

    def _trim(self) -> None:
        while self.parts and self.parts[-1].isspace():
            self.parts.pop()

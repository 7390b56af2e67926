"""Parts the labels of a structured abstract, such as "Findings", from the sentences that they open."""

import re
from collections.abc import Iterable, Iterator, Sequence

from nestsum.reading.assembly.builder import Unit
from nestsum.reading.assembly.pieces import Piece
from nestsum.reading.heading_names import Name, name_of

_MOST_WORDS = 4
# Some journals set a label in bold, with no mark after it.
_AFTER_LABEL = re.compile(r"\s?[:：.—–]\s*|\s+(?=(?P<unmarked>\S))")
_WORD = re.compile(r"[^\W\d_]+")


def _label(sentence: str) -> tuple[str, int]:
    """The longest label that opens a sentence, and where the rest starts."""
    for word in reversed(list(_WORD.finditer(sentence[:60]))[:_MOST_WORDS]):
        label, after = sentence[: word.end()], _AFTER_LABEL.match(sentence, word.end())
        if not after or not label[0].isalpha() or name_of(label) not in (Name.STANDARD, Name.FUNDING):
            continue
        if not (first := after["unmarked"]) or first.isupper() or first.isdigit():
            return label, after.end()
    return "", 0


class AbstractLabels:
    def __init__(self, sentences: Iterable[str]) -> None:
        # One alone may be a sentence's first word, as in "Background CO2 levels rose."
        self._is_structured = len({_label(sentence)[0] for sentence in sentences} - {""}) > 1
        self._open: tuple[str, ...] = ()

    def open(self, heading: str) -> None:
        """A label on a line of its own."""
        self._open = () if name_of(heading) in (Name.ABSTRACT, Name.SUMMARY) else (heading.rstrip(":： "),)

    def parted(self, piece: Piece, units: Sequence[Unit]) -> Iterator[tuple[Unit, tuple[str, ...]]]:
        """The next paragraph's sentences without their labels, each with the label that it stands under."""
        text = piece.block.text
        for unit in units:
            label, cut = _label(unit.text) if self._is_structured else ("", 0)
            self._open = (label,) if label else self._open
            if not label or piece.block.sources:
                yield unit, self._open
            elif rest := unit.text[cut:]:
                start, end = unit.start - piece.start, unit.end - piece.start
                yield piece.unit(rest, _after(text, start, unit.text[:cut]), end), self._open


def _after(text: str, start: int, opening: str) -> int:
    """Where the words go on after `opening`, whose white space was collapsed."""
    found = re.compile(r"[-\s]*".join(map(re.escape, opening.replace(" ", ""))) + r"\s*").match(text, start)
    return found.end() if found else start

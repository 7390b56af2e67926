"""A run is the lines that belong together: a paragraph, a list item, a heading, a piece of a table."""

import re
from dataclasses import dataclass

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.formats.plain.text_lines import Line
from nestsum.reading.prose import is_unstopped_statement, plain_share

HASHES = re.compile(r"(#{1,6})[ \t]+(?=\S)")
DIVISION = re.compile(
    rf"""(?: (?P<part>{EVERY_LANGUAGE.pattern("divisions.part")})
           | {EVERY_LANGUAGE.pattern("divisions.chapter")} )\s+
        (?:\d{{1,3}}|[IVXLC]{{1,8}}|[A-Z]|(?i:{EVERY_LANGUAGE.pattern("divisions.number")}))\b
        (?P<bare>\.?$)?(?!,|\s+[a-z])
      | {EVERY_LANGUAGE.pattern("divisions.numbered")}""",
    re.VERBOSE,
)
_BULLET = re.compile(
    r"""(?: [-*+–>]\s+(?:\[[ xX]\]\s+)? | o\ {2,} | o\ (?=[A-Z]) | [•◦▪‣·●■]\s*
          | [(\[]?\d\d?:\d\d(?::\d\d)?[)\]]\s+ | \d\d:\d\d:\d\d\s+
        )(?=\S)""",
    re.VERBOSE,
)
_NUMBER = re.compile(
    r"""(?: (?:[A-Z]\.)?\d{1,2}(?:\.\d{1,2}){1,5}\.?(?=\s+\W?[A-Z]) | \d{1,3}[.)]
          | \(?(?:[a-z]|[ivx]{2,4}|\d{1,2})\) | [a-h]\.(?=\s+[A-Z]) | (?:i|ii|iii|iv|vi{1,3})\.
        )\s+(?=\S)""",
    re.VERBOSE,
)


def is_bulleted(line: Line) -> bool:
    return _BULLET.match(line.text) is not None


def marker_length(line: Line) -> int:
    """The length of the bullet, number or time stamp that opens an item, and 0 for any other line."""
    marker = _BULLET.match(line.text) or _NUMBER.match(line.text)
    return marker.end() if marker else 0


def is_title_case(text: str) -> bool:
    return all(not word[0].islower() for word in text.split() if len(word) > 3) and not text[0].islower()


@dataclass(slots=True)
class Run:
    lines: list[Line]
    underline: str = ""

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def last(self) -> Line:
        return self.lines[-1]

    @property
    def is_item(self) -> bool:
        return marker_length(self.first) > 0

    @property
    def is_bare(self) -> bool:
        """One short line with no stop and no marker."""
        return len(self.lines) == 1 and not self.last.is_stopped and self.last.width < 60 and not self.is_item

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def is_statement(self) -> bool:
        """Whether it has a sentence's verb, and is not written as a title."""
        text = self.text[marker_length(self.first) :]
        is_shouted = text.isupper() and len(text.split()) >= 7
        return (is_shouted or not is_title_case(text)) and is_unstopped_statement(text)

    @property
    def is_wordy(self) -> bool:
        """With no stop, and too much like a sentence for a name or an address."""
        is_open = not self.last.is_stopped and not self.is_layout and self.last.text[-1] != ":"
        return is_open and (
            self.is_statement or (len(self.text.split()) >= 5 and plain_share(self.text) > 0.6)
        )

    @property
    def is_layout(self) -> bool:
        return 2 * sum(line.is_layout for line in self.lines) > len(self.lines) - (not self.last.is_stopped)

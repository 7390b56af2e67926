"""Tells whether a line of plain text with no mark on it is a heading, and of which style."""

import re
from dataclasses import dataclass
from enum import IntEnum

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.scripts import is_unspaced
from nestsum.reading.formats.plain.runs import DIVISION, Run, is_bulleted, is_title_case
from nestsum.reading.heading_names import Name, name_of
from nestsum.reading.prose import is_caption, is_prose

SECTION_NUMBER = re.compile(
    r"((?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2}){0,5})[.)]?\s+(?=\S)|([IVX]{1,5}|[A-H])\.\s+(?=\S)"
)
# A greeting, a by-line, a field of a form, a sentence, a date or a postal code.
_NO_HEADING = re.compile(
    f"^{EVERY_LANGUAGE.pattern('divisions.no_heading')}"
    + r""" | \w{4}[.!]\ [A-Z] | ,\ (?:\w\w\ )?\d{4,5}\W?$""",
    re.VERBOSE,
)
_INNER_STOP = re.compile(r"[a-z]{3}[.!?] +[A-Z]")
_FIELD = re.compile(r"[^\W\d]+(?: [^\W\d]+)?: +(\S+$|\w)")
TOPICS = (Name.BODY, Name.APPENDIX, Name.STANDARD, Name.SUMMARY)
_MOST_WORDS, _MOST_WORDS_MARKED = 13, 20
# In runs.
MOST_STACKED, _LONGEST_LETTERHEAD = 3, 20


class Style(IntEnum):
    """The ways to mark a heading, from the most prominent. Depth within a style is added to it."""

    PART = 100
    CHAPTER = 200
    MARKED = 300
    NUMBERED = 400
    CAPITALS = 500
    PLAIN = 600


@dataclass(slots=True)
class Heading:
    start: int
    end: int
    text: str
    """Empty for a line that is neither a heading of its own nor body."""
    level: int
    reason: Reason | None = None
    """Why a line with no `text` is left out. With none, it is a part of the heading before."""


def is_text(run: Run) -> bool:
    line = run.first.text
    has_stop = run.last.is_stopped or (run.last.text[-1] == ":" and _INNER_STOP.search(run.text) is not None)
    return has_stop and not run.is_layout and not line.isupper() and not line.endswith("_")


def unmarked_heading(runs: list[Run], position: int, *, has_text: bool) -> Heading | None:
    run = runs[position]
    if len(run.lines) > 2 or run.first.width > 110 or run.is_layout or is_bulleted(run.first):
        return None
    text = run.text
    style = _style(run, text)
    if style is None or _is_numbered_item(runs, position):
        return None
    if style >= Style.NUMBERED and (_is_said(runs, position) or _is_detail(runs, position)):
        return None
    if name_of(text) in TOPICS and style >= Style.NUMBERED:
        before = runs[position - 1]
        is_introduced = position > 0 and before.last.text[-1] in ":—" and not before.is_bare
        is_introduced |= before.first.text.startswith((">>>", "$ ")) and not run.first.after_blank
        is_unnumbered = style >= Style.CAPITALS and name_of(text) is Name.BODY
        if not has_text or (is_unnumbered and (is_introduced or _is_stacked(runs, position))):
            return None
    return Heading(run.first.start, run.last.end, text, style)


def _is_said(runs: list[Run], position: int) -> bool:
    """Whether a line is a statement that lacks its stop: it has a verb, or stands in a series of such."""
    run, following = runs[position], runs[position + 1 : position + 2]
    if SECTION_NUMBER.match(run.first.text):
        # A numbered heading may state a finding, but then has a paragraph under it.
        return run.is_statement and run.last.text[-1] != "?" and all(other.is_item for other in following)
    if run.is_statement:
        return True
    before = runs[max(0, position - 2) : position]
    neighbours = [other for other in (*before[-1:], *following) if other.is_wordy and not other.is_item]
    is_third = len(before) == 2 and all(other.is_wordy and not other.is_item for other in before)
    return run.is_wordy and (is_third or len(neighbours) == 2 or any(one.is_statement for one in neighbours))


def _is_detail(runs: list[Run], position: int) -> bool:
    """Whether a line is a field among fields, the address over a letter, or the name under it."""
    if runs[position].first.is_field and not runs[position].first.after_blank:
        return True
    if field := _FIELD.match(runs[position].text):
        beside = (*runs[max(0, position - 1) : position], *runs[position + 1 : position + 2])
        if (len(field[1]) > 1 and field[1].islower()) or any(
            len(other.lines) == 1 and not other.last.is_stopped and _FIELD.match(other.text)
            for other in beside
        ):
            return True
    if position and _is_salutation(runs[position - 1]) and not _NO_HEADING.match(runs[position - 1].text):
        return True
    for other in runs[position + 1 : _LONGEST_LETTERHEAD]:
        if _is_salutation(other) or is_text(other):
            return _is_salutation(other)
    return False


def _is_salutation(run: Run) -> bool:
    return len(run.lines) == 1 and run.last.text[-1] == "," and len(run.text.split()) <= 5


def _style(run: Run, text: str) -> int | None:
    division = DIVISION.match(text)
    if division and (division["bare"] or not run.last.is_stopped or text.isupper()):
        return Style.PART if division["part"] else Style.CHAPTER
    number = SECTION_NUMBER.match(text)
    name = text[number.end() :] if number else text
    is_marked = is_title_case(name) or (run.first.after_blank and "." in ((number and number[1]) or ""))
    if len(name.split()) > (_MOST_WORDS_MARKED if is_marked else _MOST_WORDS) or (
        len(run.lines) > 1 and not is_marked
    ):
        return None
    if not _could_be_name(name) or is_caption(text):
        return None
    if (run.last.is_stopped or text[-1] == ":") and name_of(name) is Name.BODY:
        is_question = text[-1] == "?" and number and not re.search(r"[.?] ", name)
        is_label = text[-1] == ":" and len(name.split()) <= 4 and (name.istitle() or name.isupper())
        is_clause = text[-1] == "." and number and run.first.after_blank and _is_clause_name(name)
        if not (is_question or is_label or is_clause):
            return None
    if number:
        depth = number[1].removesuffix(".0").count(".") if number[1] else int(number[2] in "ABCDEFGH")
        return Style.NUMBERED + depth
    return Style.CAPITALS if name.isupper() else Style.PLAIN


def _is_clause_name(name: str) -> bool:
    """Contracts put a stop after a heading: "4. Payment and Delivery."."""
    return (
        len(name.split()) <= 8
        and is_title_case(name)
        and not name.split()[-1].islower()
        and not name.isupper()
    )


def _could_be_name(name: str) -> bool:
    word = name.lstrip("_*¿").partition(" ")[0]
    if not word[:1].isalpha() or word.islower() or (is_unspaced(name) and len(name) > 30):
        return False
    return is_prose(name) and name[-1] not in ",;-—，、" and not _NO_HEADING.search(name)


def _is_numbered_item(runs: list[Run], position: int) -> bool:
    """Whether the number before or after this one stands right beside it, as in a list."""
    run = runs[position]
    number = SECTION_NUMBER.match(run.first.text)
    if not number or not number[1]:
        return False
    stem, _, last = number[1].rpartition(".")
    for step in (-1, 1):
        if not 0 <= position + step < len(runs):
            continue
        other = runs[position + step]
        sibling = SECTION_NUMBER.match(other.first.text)
        is_level = not other.is_layout and other.first.indent == run.first.indent
        if is_level and sibling and sibling[1] == f"{stem}.{int(last) + step}".lstrip("."):
            return True
    return False


def _is_stacked(runs: list[Run], position: int) -> bool:
    """Whether this is one of three bare lines with no blank between them: an address, a menu."""
    for first in range(max(0, position - 2), position + 1):
        stack = runs[first : first + MOST_STACKED]
        is_close = not any(run.first.after_blank for run in stack[1:])
        if len(stack) == MOST_STACKED and is_close and all(run.is_bare for run in stack):
            return True
    return False

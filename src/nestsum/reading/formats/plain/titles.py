"""Finds the title and the headings among the runs of a plain text, and their levels."""

import re
from dataclasses import dataclass
from enum import IntEnum
from statistics import median

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.scripts import is_unspaced
from nestsum.reading.formats.plain.runs import DIVISION, HASHES, Run, is_bulleted, is_title_case
from nestsum.reading.heading_names import Name, name_of
from nestsum.reading.prose import is_caption, is_prose

_SECTION_NUMBER = re.compile(
    r"((?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2}){0,5})[.)]?\s+(?=\S)|([IVX]{1,5}|[A-H])\.\s+(?=\S)"
)
# A greeting, a by-line, a field of a form, a sentence, a date or a postal code.
_NO_HEADING = re.compile(
    f"^{EVERY_LANGUAGE.pattern('divisions.no_heading')}"
    + r""" | \w{4}[.!]\ [A-Z] | ,\ (?:\w\w\ )?\d{4,5}\W?$""",
    re.VERBOSE,
)
_PAPER_PART = re.compile(EVERY_LANGUAGE.pattern("paper.part"), re.I)
_INNER_STOP = re.compile(r"[a-z]{3}[.!?] +[A-Z]")
_FIELD = re.compile(r"[^\W\d]+(?: [^\W\d]+)?: +(\S+$|\w)")
_TOPICS = (Name.BODY, Name.APPENDIX, Name.STANDARD, Name.SUMMARY)
_MOST_WORDS, _MOST_WORDS_MARKED = 13, 20
# In runs.
_MOST_STACKED, _LONGEST_LETTERHEAD, _LONGEST_TITLE_PAGE = 3, 20, 40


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


def find_outline(runs: list[Run]) -> tuple[int | None, dict[int, Heading]]:
    """Which run is the title, and the headings by their runs' positions, the title among them."""
    underlines = list(dict.fromkeys(run.underline for run in runs if run.underline))
    margin = median([run.last.indent for run in runs if len(run.lines) > 1 and run.last.is_stopped] or [0])
    opening = next((position for position, run in enumerate(runs) if _is_text(run)), 0)
    headings: dict[int, Heading] = {}
    # Backwards, since a heading is a short line that has text soon under it.
    distance = _MOST_STACKED
    for position, run in reversed(list(enumerate(runs))):
        heading = _marked(run, underlines)
        # Where the body is indented, headings stand out from it.
        is_like_body = position > opening and 0 < margin <= run.first.indent < margin + 6
        if heading is None and not is_like_body:
            heading = _unmarked(runs, position, has_text=distance < _MOST_STACKED or position < opening)
        if heading:
            headings[position] = heading
            distance = 0 if heading.level < Style.CAPITALS else distance + 1
        elif not run.is_layout:
            distance = distance + 1 if run.is_bare and run.last.text[-1] != ":" else 0
    headings = dict(sorted(headings.items()))
    _join_chapter_names(headings)
    _blank_contents(runs, headings)
    title = _title(runs, headings, opening)
    others = {position: heading for position, heading in headings.items() if position != title}
    _lift_standard_parts(list(others.values()), body_is_indented=margin > 0)
    _blank_title_page(runs, headings, [position for position in others if position < opening])
    return title, headings


def _is_text(run: Run) -> bool:
    line = run.first.text
    has_stop = run.last.is_stopped or (run.last.text[-1] == ":" and _INNER_STOP.search(run.text) is not None)
    return has_stop and not run.is_layout and not line.isupper() and not line.endswith("_")


def _marked(run: Run, underlines: list[str]) -> Heading | None:
    line = run.first
    if not line.is_layout and (hashes := HASHES.match(line.text)):
        text = line.text[hashes.end() :]
        text = text.rstrip("#").rstrip() if text.rstrip("#").endswith(" ") else text
        start = line.start + hashes.end()
        return Heading(start, start + len(text), text, Style.MARKED + len(hashes[1]))
    if run.underline:
        return Heading(line.start, line.end, line.text, Style.MARKED + 1 + underlines.index(run.underline))
    return None


def _unmarked(runs: list[Run], position: int, *, has_text: bool) -> Heading | None:
    run = runs[position]
    if len(run.lines) > 2 or run.first.width > 110 or run.is_layout or is_bulleted(run.first):
        return None
    text = run.text
    style = _style(run, text)
    if style is None or _is_numbered_item(runs, position):
        return None
    if style >= Style.NUMBERED and (_is_said(runs, position) or _is_detail(runs, position)):
        return None
    if name_of(text) in _TOPICS and style >= Style.NUMBERED:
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
    if _SECTION_NUMBER.match(run.first.text):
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
        if _is_salutation(other) or _is_text(other):
            return _is_salutation(other)
    return False


def _is_salutation(run: Run) -> bool:
    return len(run.lines) == 1 and run.last.text[-1] == "," and len(run.text.split()) <= 5


def _style(run: Run, text: str) -> int | None:
    division = DIVISION.match(text)
    if division and (division["bare"] or not run.last.is_stopped or text.isupper()):
        return Style.PART if division["part"] else Style.CHAPTER
    number = _SECTION_NUMBER.match(text)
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
    number = _SECTION_NUMBER.match(run.first.text)
    if not number or not number[1]:
        return False
    stem, _, last = number[1].rpartition(".")
    for step in (-1, 1):
        if not 0 <= position + step < len(runs):
            continue
        other = runs[position + step]
        sibling = _SECTION_NUMBER.match(other.first.text)
        is_level = not other.is_layout and other.first.indent == run.first.indent
        if is_level and sibling and sibling[1] == f"{stem}.{int(last) + step}".lstrip("."):
            return True
    return False


def _is_stacked(runs: list[Run], position: int) -> bool:
    """Whether this is one of three bare lines with no blank between them: an address, a menu."""
    for first in range(max(0, position - 2), position + 1):
        stack = runs[first : first + _MOST_STACKED]
        is_close = not any(run.first.after_blank for run in stack[1:])
        if len(stack) == _MOST_STACKED and is_close and all(run.is_bare for run in stack):
            return True
    return False


def _join_chapter_names(headings: dict[int, Heading]) -> None:
    """Make one heading of "CHAPTER I" and the name under it."""
    for position, heading in headings.items():
        division, name = DIVISION.match(heading.text), headings.get(position + 1)
        if division and division["bare"] is not None and name and name.level >= Style.CAPITALS:
            heading.end, name.text = name.end, ""


def _blank_contents(runs: list[Run], headings: dict[int, Heading]) -> None:
    """The lines under "Contents" look like headings, and come again later as the real ones."""
    contents = next((at for at, heading in headings.items() if name_of(heading.text) is Name.CONTENTS), None)
    if contents is None:
        return
    keys = {at: heading.text.lower().replace(".", " ").split()[:2] for at, heading in headings.items()}
    last = {tuple(key): at for at, key in keys.items()}
    seen = set()
    for position in range(contents + 1, len(runs)):
        run = runs[position]
        key = tuple(keys.get(position, ()))
        if (position not in headings and _is_text(run) and len(run.lines) > 1) or (key and key in seen):
            return
        if key and last[key] > position:
            headings[position].text, headings[position].reason = "", Reason.CONTENTS
            seen.add(key)
        elif key and position + 1 < len(runs) and _is_text(runs[position + 1]):
            return


def _title(runs: list[Run], headings: dict[int, Heading], opening: int) -> int | None:
    """The first heading, if it comes before any sentence and is not one of a series."""
    apart = (item for item in headings.items() if runs[item[0]].first.after_blank or runs[item[0]].underline)
    position, first = next(apart, (0, None))
    if first is None or position > opening or name_of(first.text) is not Name.BODY:
        return None
    if DIVISION.match(first.text) or _SECTION_NUMBER.match(first.text):
        return None
    peers = [other for other in headings.values() if other is not first and other.level == first.level]
    if first.level < Style.NUMBERED:
        return position if first.level == Style.MARKED + 1 and not peers else None
    stands_alone = position + 1 in headings or (position + 1 < opening and runs[position + 1].is_bare)
    is_longest = all(len(first.text) > 1.5 * len(peer.text) for peer in peers)
    return position if stands_alone or is_longest else None


def _lift_standard_parts(headings: list[Heading], *, body_is_indented: bool) -> None:
    """A "References" after "4.2 Limits" is not inside it, though it is marked more weakly."""
    is_numbered = any(heading.level == Style.NUMBERED for heading in headings)
    for heading in headings:
        is_appendix = heading.level == Style.CHAPTER and name_of(heading.text) is Name.APPENDIX
        if is_numbered and (is_appendix or (body_is_indented and heading.level >= Style.CAPITALS)):
            heading.level = Style.NUMBERED
    # In a paper whose headings all look alike, the others are subsections of the usual parts.
    usual = [one for one in headings if one.level == Style.PLAIN and _PAPER_PART.fullmatch(one.text)]
    for heading in usual if len(usual) >= 3 else ():
        heading.level -= 1
    top = max(Style.CHAPTER, min((heading.level for heading in headings), default=0))
    for heading in headings:
        if heading.level >= Style.CAPITALS and name_of(heading.text) not in _TOPICS:
            heading.level = top


def _blank_title_page(runs: list[Run], headings: dict[int, Heading], opening: list[int]) -> None:
    """Many unmarked lines before the first sentence are an imprint and a dedication, but for the last."""
    weak = {
        at
        for at in opening
        if headings[at].level >= Style.CAPITALS and name_of(headings[at].text) is Name.BODY
    }
    if len(weak) < _MOST_STACKED or opening[-1] > _LONGEST_TITLE_PAGE:
        return
    for position, run in enumerate(runs[: min(max(weak) + 1, opening[-1])]):
        if position in weak or not (position in headings or run.is_statement or run.is_wordy or run.is_item):
            headings[position] = Heading(run.first.start, run.last.end, "", Style.PLAIN, Reason.FRONT_MATTER)

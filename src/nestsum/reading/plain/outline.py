"""Finds the title and the headings among the runs of a plain text, and their levels."""

import re
from dataclasses import dataclass
from enum import IntEnum
from statistics import median

from nestsum.reading.headings import Name, name_of
from nestsum.reading.plain.runs import BULLET, HASHES, NUMBER, Run, is_title_case
from nestsum.reading.prose import is_caption, is_prose, is_unspaced

_SECTION_NUMBER = re.compile(
    r"((?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2}){0,5})[.)]?\s+(?=\S)|([IVX]{1,5}|[A-H])\.\s+"
)
_DIVISION = re.compile(
    r"""(?:(?P<part>Part|PART|Book|BOOK|Volume|VOLUME)|Chapter|CHAPTER|Appendix|APPENDIX|Annex|Kapitel|Chapitre|Capítulo)
        \s+(?:\d{1,3}|[IVXLC]{1,8}|[A-Z]|(?i:one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|twe\w+))\b
        (?P<bare>\.?$)?(?!\s+[a-z])
      | 第.{1,5}[章节節]""",
    re.VERBOSE,
)
_GREETING = re.compile(r"(?:Dear|Hi|Hello|By|by|BY|From:|To:|Date:|Author:|Posted|Updated)\s")
_MOST_WORDS, _MOST_STACKED = 12, 3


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
    level: int


def find_outline(runs: list[Run]) -> tuple[int | None, dict[int, Heading]]:
    """Which run is the title, and the headings by their runs' positions, the title among them."""
    underlines = list(dict.fromkeys(run.underline for run in runs if run.underline))
    margin = median([run.last.indent for run in runs if len(run.lines) > 1 and run.last.is_stopped] or [0])
    headings: dict[int, Heading] = {}
    # Backwards, since a heading is a short line that has something under it.
    stacked = _MOST_STACKED
    for position in reversed(range(len(runs))):
        run = runs[position]
        heading = _marked(run, underlines) or _unmarked(runs, position, margin, stacked)
        if heading:
            headings[position] = heading
            stacked += 1
        elif not run.is_layout:
            is_text = run.last.is_stopped or run.last.text[-1] == ":" or len(run.lines) > 1
            is_item = BULLET.match(run.first.text) or NUMBER.match(run.first.text)
            stacked = 0 if is_text or is_item or run.first.width > 100 else stacked + 1
    headings = _join_chapter_names(dict(sorted(headings.items())))
    title = _title(runs, headings)
    _lift_standard_parts([heading for position, heading in headings.items() if position != title], margin > 0)
    return title, headings


def _marked(run: Run, underlines: list[str]) -> Heading | None:
    line = run.first
    if hashes := HASHES.match(line.text):
        text = line.text[hashes.end() :]
        text = text.rstrip("#").rstrip() if text.rstrip("#").endswith(" ") else text
        start = line.start + hashes.end()
        return Heading(start, start + len(text), text, Style.MARKED + len(hashes[1]))
    if run.underline:
        return Heading(line.start, line.end, line.text, Style.MARKED + 1 + underlines.index(run.underline))
    return None


def _unmarked(runs: list[Run], position: int, margin: float, stacked: int) -> Heading | None:
    run = runs[position]
    if len(run.lines) > 2 or run.first.width > 110 or run.is_layout or BULLET.match(run.first.text):
        return None
    text = " ".join(line.text for line in run.lines)
    if name_of(text) not in (Name.BODY, Name.APPENDIX, Name.STANDARD) and not run.last.is_stopped:
        if _is_in_list(runs, position) and _SECTION_NUMBER.match(text):
            return None
        style = _style(run, text) or Style.PLAIN
    else:
        found = _style(run, text) if stacked < _MOST_STACKED and not _is_in_list(runs, position) else None
        # Where the body is indented, headings stand out from it.
        if found is None or (found >= Style.NUMBERED and 0 < margin <= run.first.indent < margin + 6):
            return None
        style = found
    return Heading(run.first.start, run.last.end, text, style)


def _style(run: Run, text: str) -> int | None:
    if (division := _DIVISION.match(text)) and (
        division["bare"] or not run.last.is_stopped or text.isupper()
    ):
        return Style.PART if division["part"] else Style.CHAPTER
    number = _SECTION_NUMBER.match(text)
    name = text[number.end() :] if number else text
    words = len(name) // 3 if is_unspaced(name) else len(name.split())
    opening = name.lstrip("\"'“‘_*¿«")[:1]
    if words > _MOST_WORDS + 3 * is_title_case(name) or not opening.isalpha() or opening.islower():
        return None
    if not is_prose(name) or is_caption(text) or _GREETING.match(text) or text[-1] in ",;-—，、":
        return None
    if len(run.lines) > 1 and not (number or is_title_case(name)):
        return None
    if run.last.is_stopped or text[-1] == ":":
        is_question = text[-1] == "?" and number and not re.search(r"[.?] ", name)
        is_name = name_of(name) is not Name.BODY or (text[-1] == ":" and words <= 4 and is_title_case(name))
        if not (is_question or is_name):
            return None
    if number:
        depth = number[1].removesuffix(".0").count(".") if number[1] else int(number[2] in "ABCDEFGH")
        return Style.NUMBERED + depth
    return Style.CAPITALS if name.isupper() else Style.PLAIN


def _is_in_list(runs: list[Run], position: int) -> bool:
    """Whether a short line is one of a series: numbered items, contents, an address, a menu."""
    run = runs[position]
    number = _SECTION_NUMBER.match(run.first.text)
    if number and number[1]:
        stem, _, last = number[1].rpartition(".")
        for step in (-1, 1):
            other = runs[position + step] if 0 <= position + step < len(runs) else None
            sibling = _SECTION_NUMBER.match(other.first.text) if other and not other.is_layout else None
            if sibling and sibling[1] == f"{stem}.{int(last) + step}".lstrip("."):
                is_heading_with_items = (
                    step == -1 and other is not None and other.first.indent > run.first.indent
                )
                if not is_heading_with_items:
                    return True
        return False
    neighbours = runs[max(0, position - 2) : position + 3]
    here = min(position, 2)
    size = 1
    for step in (-1, 1):
        index = here + step
        while 0 <= index < len(neighbours) and _is_stacked(
            neighbours[index], neighbours[max(index, index - step)]
        ):
            size, index = size + 1, index + step
    return size >= _MOST_STACKED


def _is_stacked(run: Run, lower: Run) -> bool:
    is_short = len(run.lines) == 1 and not run.last.is_stopped and run.first.width < 60
    is_item = BULLET.match(run.first.text) or NUMBER.match(run.first.text)
    return is_short and not is_item and not lower.first.after_blank


def _join_chapter_names(headings: dict[int, Heading]) -> dict[int, Heading]:
    """ "CHAPTER I" and the name under it are one heading. The name's run keeps an empty heading."""
    for position, heading in headings.items():
        division, name = _DIVISION.match(heading.text), headings.get(position + 1)
        if division and division["bare"] is not None and name and name.level >= Style.CAPITALS:
            heading.end, name.text = name.end, ""
    return headings


def _title(runs: list[Run], headings: dict[int, Heading]) -> int | None:
    position = next((index for index, run in enumerate(runs) if not run.is_layout), 0)
    first = headings.get(position)
    if first is None or name_of(first.text) is not Name.BODY or _DIVISION.match(first.text):
        return None
    if _SECTION_NUMBER.match(first.text) or Style.MARKED + 1 < first.level < Style.NUMBERED:
        return None
    peers = [other for other in headings.values() if other is not first and other.level == first.level]
    if not peers:
        return position
    if first.level < Style.NUMBERED:
        return None
    following = runs[position + 1]
    stands_alone = position + 1 in headings or not (following.last.is_stopped or len(following.lines) > 1)
    return position if stands_alone or len(first.text) > 1.5 * max(len(peer.text) for peer in peers) else None


def _lift_standard_parts(headings: list[Heading], body_is_indented: bool) -> None:
    """ "References" after "4.2 Limits" is not inside it, though it is marked more weakly."""
    top = min((heading.level for heading in headings), default=0)
    is_numbered = any(heading.level == Style.NUMBERED for heading in headings)
    for heading in headings:
        name = name_of(heading.text)
        if heading.level == Style.CHAPTER and name is Name.APPENDIX and is_numbered:
            heading.level = Style.NUMBERED
        elif heading.level >= Style.CAPITALS and name not in (Name.BODY, Name.STANDARD, Name.SUMMARY):
            heading.level = max(top, Style.CHAPTER) if heading.text.lower()[:4] != "foot" else heading.level
        elif heading.level >= Style.CAPITALS and body_is_indented and is_numbered:
            heading.level = Style.NUMBERED

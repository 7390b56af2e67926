"""Finds the title and the headings among the runs of a plain text, and their levels."""

import re
from statistics import median

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.formats.plain.runs import DIVISION, HASHES, Run
from nestsum.reading.formats.plain.unmarked import (
    MOST_STACKED,
    SECTION_NUMBER,
    TOPICS,
    Heading,
    Style,
    is_text,
    unmarked_heading,
)
from nestsum.reading.heading_names import Name, name_of

_PAPER_PART = re.compile(EVERY_LANGUAGE.pattern("paper.part"), re.I)
_LONGEST_TITLE_PAGE = 40
"""In runs."""


def find_outline(runs: list[Run]) -> tuple[int | None, dict[int, Heading]]:
    """Which run is the title, and the headings by their runs' positions, the title among them."""
    underlines = list(dict.fromkeys(run.underline for run in runs if run.underline))
    margin = median([run.last.indent for run in runs if len(run.lines) > 1 and run.last.is_stopped] or [0])
    opening = next((position for position, run in enumerate(runs) if is_text(run)), 0)
    headings: dict[int, Heading] = {}
    # Backwards, since a heading is a short line that has text soon under it.
    distance = MOST_STACKED
    for position, run in reversed(list(enumerate(runs))):
        heading = _marked(run, underlines)
        # Where the body is indented, headings stand out from it.
        is_like_body = position > opening and 0 < margin <= run.first.indent < margin + 6
        if heading is None and not is_like_body:
            heading = unmarked_heading(runs, position, has_text=distance < MOST_STACKED or position < opening)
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
        if (position not in headings and is_text(run) and len(run.lines) > 1) or (key and key in seen):
            return
        if key and last[key] > position:
            headings[position].text, headings[position].reason = "", Reason.CONTENTS
            seen.add(key)
        elif key and position + 1 < len(runs) and is_text(runs[position + 1]):
            return


def _title(runs: list[Run], headings: dict[int, Heading], opening: int) -> int | None:
    """The first heading, if it comes before any sentence and is not one of a series."""
    apart = (item for item in headings.items() if runs[item[0]].first.after_blank or runs[item[0]].underline)
    position, first = next(apart, (0, None))
    if first is None or position > opening or name_of(first.text) is not Name.BODY:
        return None
    if DIVISION.match(first.text) or SECTION_NUMBER.match(first.text):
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
        if heading.level >= Style.CAPITALS and name_of(heading.text) not in TOPICS:
            heading.level = top


def _blank_title_page(runs: list[Run], headings: dict[int, Heading], opening: list[int]) -> None:
    """Many unmarked lines before the first sentence are an imprint and a dedication, but for the last."""
    weak = {
        at
        for at in opening
        if headings[at].level >= Style.CAPITALS and name_of(headings[at].text) is Name.BODY
    }
    if len(weak) < MOST_STACKED or opening[-1] > _LONGEST_TITLE_PAGE:
        return
    for position, run in enumerate(runs[: min(max(weak) + 1, opening[-1])]):
        if position in weak or not (position in headings or run.is_statement or run.is_wordy or run.is_item):
            headings[position] = Heading(run.first.start, run.last.end, "", Style.PLAIN, Reason.FRONT_MATTER)

"""Finds headings.

A passage that looks like a heading may be an author's name or a label in a figure. So a style is
trusted for headings only if the passages set in it tend to stand directly over running text.
"""

import re
from collections import Counter
from dataclasses import replace

from nestsum.reading.pdf import labels
from nestsum.reading.pdf.norms import Norms
from nestsum.reading.pdf.page import Bookmark, Style
from nestsum.reading.pdf.passages import Passage, Role
from nestsum.reading.pdf.wording import (
    BULLET,
    NUMBERING,
    ends_sentence,
    is_capitals,
    is_prose,
    key,
    unnumbered,
    word_count,
    wordiness,
)

Look = tuple[float, bool, bool, bool]
_CHAPTER = re.compile(r"(?i:(?:chapter|part|appendix|annex|section)\s+\w{1,9}[.:]?)|\d{1,2}(?:\.\d{1,2})*\.?")


class Bookmarks:
    """The file's bookmarks. One counts only where its words stand as a passage on the page that it names."""

    def __init__(self, bookmarks: list[Bookmark]) -> None:
        self._levels = {(key(mark.title), mark.page): mark.level for mark in bookmarks if key(mark.title)}

    def level(self, text: str, page: int) -> int | None:
        name = key(text[:400])
        return self._levels.get((name, page)) or self._levels.get((name, None))


def look(passage: Passage) -> Look:
    """Size, weight, slant and case. They are taken from its start, as a name further on may be italic."""
    style = passage.style
    first = next((run for text, run in passage.lines[0].runs if sum(map(str.isalpha, text)) > 1), style)
    italic = (
        all(run.italic for line in passage.lines for text, run in line.runs if len(text) > 8) and first.italic
    )
    return round(2 * style.size) / 2, first.bold, italic, is_capitals(passage.text)


def is_text(passage: Passage, norms: Norms) -> bool:
    """Whether it is surely running text."""
    listed = BULLET.match(passage.text) or passage.text.endswith(":")
    return (
        passage.role is Role.TEXT
        and passage.style.sized_like(norms.style)
        and (passage.style.bold == norms.style.bold or not passage.emphatic)
        and (is_prose(passage.text) or (not passage.emphatic and bool(listed or ends_sentence(passage.text))))
    )


def _could_head(passage: Passage, norms: Norms, bookmarked: bool) -> bool:
    text, size = passage.text, passage.style.size / norms.style.size
    if passage.role is not Role.TEXT or len(passage.lines) > 4 or size < 0.75:
        return False
    name, numbered = unnumbered(text), bool(NUMBERING.match(text))
    if bookmarked and (passage.emphatic or not ends_sentence(text)):
        return True
    if (
        sum(map(str.isalpha, name or text)) < 2
        or BULLET.match(text)
        or text.endswith((",", ";"))
        or "@" in text
    ):
        return False
    if (name[:1].islower() and size < 1.1 and not numbered) or labels.IMPRINT.match(text):
        return False
    count = word_count(name)
    if not passage.emphatic:
        alone = len(passage.stack.lines) == len(passage.lines) or passage.lines[0] is passage.stack.lines[0]
        known = labels.REFERENCES.fullmatch(key(text)) or labels.INTRODUCTION.fullmatch(key(text))
        dotted = bool(re.match(r"\d+\.\d", text)) and name[:1].isupper()
        return bool(known) or (
            numbered
            and (dotted or (alone and _stands_alone(passage)))
            and count < 16
            and text[-1] not in ".:"
        )
    if text.endswith("."):
        return count <= (14 if numbered or size > 1.1 else 6 * passage.style.bold)
    return count <= (45 if text.endswith("?") else 25) and (size > 1.1 or wordiness(name or text) > 0.3)


def _stands_alone(passage: Passage) -> bool:
    return len(passage.stack.lines) == len(passage.lines) and unnumbered(passage.text)[:1].isupper()


def _join_labels(passages: list[Passage], norms: Norms) -> list[Passage]:
    """ "Chapter 2" on a line of its own belongs to the title under or beside it."""
    joined: list[Passage] = []
    for passage in passages:
        label = joined[-1] if joined else None
        if (
            label
            and label.emphatic
            and passage.emphatic
            and label.role is passage.role is Role.TEXT
            and _CHAPTER.fullmatch(label.text)
            and label.page == passage.page
            and passage.style.size >= max(0.45 * label.style.size, norms.style.size)
            and label.style.size >= norms.style.size
            and abs(passage.lines[0].y - label.lines[0].y) < 4 * passage.style.size
            and not NUMBERING.match(passage.text)
        ):
            passage.text = f"{label.text} {passage.text}"
            joined.pop()
        joined.append(passage)
    return joined


def _is_placed(passage: Passage, norms: Norms) -> bool:
    """Whether it starts at a margin or is centred, unlike most labels."""
    line = passage.lines[0]
    return passage.centred or any(abs(line.left - c.left) < 3 * norms.style.size for c in norms.columns)


def mark_headings(passages: list[Passage], norms: Norms, bookmarks: Bookmarks) -> list[Passage]:
    passages = _join_labels(passages, norms)
    marked = {p for p in passages if len(p.lines) < 5 and bookmarks.level(p.text, p.page)}
    candidates = {p for p in passages if _could_head(p, norms, p in marked)}
    over_text: set[Passage] = set()
    following: Passage | None = None
    for passage in reversed(passages):
        if passage in candidates and following:
            reach = 3 * norms.leading + 2.5 * passage.style.size
            near = passage.stands_over(following, reach) or following.lines[0].y < passage.lines[0].y + 2
            if following in candidates:
                heads = following in over_text and following.style.size < 1.05 * passage.style.size
            else:
                heads = is_text(following, norms) and not following.text.split()[0].islower()
            if near and heads:
                over_text.add(passage)
        if passage.role is not Role.TEXT or passage.style.size > 0.75 * norms.style.size:
            following = passage

    def kind(passage: Passage) -> tuple[Look, str]:
        return look(passage), passage.style.font

    votes = Counter(kind(p) for p in over_text)
    totals = Counter(kind(p) for p in candidates if _is_placed(p, norms) or p in over_text)
    for passage in candidates:
        size = passage.style.size / norms.style.size
        trusted = votes[kind(passage)] >= 0.3 * max(totals[kind(passage)], 1)
        if passage in marked or labels.REFERENCES.fullmatch(key(passage.text)):
            found = True
        elif passage in over_text:
            found = size > 0.85 or votes[kind(passage)] > 2
        elif not passage.emphatic:
            found = bool(re.match(r"\d+\.\d", passage.text)) and trusted
        else:
            found = (trusted or (size > 1.25 and passage.page > 1)) and _is_placed(passage, norms)
            found = found and (size > 1.05 or not passage.stack.framed)
        if found:
            passage.role = Role.HEADING
    return passages


def _is_run_in(passage: Passage, bookmarks: Bookmarks) -> bool:
    lead, rest = passage.lead, passage.text[len(passage.lead) :].lstrip()
    if not rest or rest[0].islower() or not passage.text.startswith(lead) or BULLET.match(lead):
        return False
    if bookmarks.level(lead, passage.page):
        return True
    style: Style = passage.lines[0].runs[0][1]
    name = unnumbered(lead)
    if (
        not name[:1].isupper()
        or word_count(name) > 12
        or sum(map(str.isalpha, name)) < 4
        or not rest[0].isalnum()
    ):
        return False
    if name != lead:  # A number with one part starts a list item.
        return bool(re.match(r"\w+\.\d", lead)) and (name[-1] in ".:" or style.bold)
    if len(lead) in passage.lines[0].gaps:
        return True
    at_margin = passage.lines[-1].left - passage.column.left < style.size or len(passage.lines) == 1
    return at_margin and lead.endswith(".") and ends_sentence(lead) and (style.bold or word_count(name) < 8)


def split_run_ins(passages: list[Passage], norms: Norms, bookmarks: Bookmarks) -> list[Passage]:
    """Part a heading from the paragraph whose first line it shares."""
    parted = []
    for passage in passages:
        if passage.role is Role.TEXT and passage.lead and _is_run_in(passage, bookmarks):
            lead, style = passage.lead, passage.lines[0].runs[0][1]
            parted.append(replace(passage, text=lead, style=style, role=Role.HEADING, run_in=True))
            passage.text, passage.lead = passage.text[len(lead) :].lstrip(), ""
        parted.append(passage)
    return parted

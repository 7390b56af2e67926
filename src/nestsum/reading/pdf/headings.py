"""Finds headings.

A passage that looks like a heading may be an author's name or a label in a figure. So a style is
trusted for headings only if the passages set in it tend to stand directly over running text.
"""

import re
from collections import Counter
from dataclasses import replace

from nestsum.reading.headings import Name
from nestsum.reading.pdf import labels
from nestsum.reading.pdf.norms import Norms
from nestsum.reading.pdf.page import Bookmark, Style
from nestsum.reading.pdf.passages import Passage, Role
from nestsum.reading.pdf.wording import (
    BULLET,
    ENUMERATOR,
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
_LONG_WORD = re.compile(r"[^\W\d_]{4}|[A-Z]{3}|[\u3040-\u9fff]")
_BAR = re.compile(r"^([\d.]+) ?\| ?")
_SUBSECTION = re.compile(r"(?:\d+|[A-Z])\.\d")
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
    if (
        passage.role is not Role.TEXT
        or len(passage.lines) > 4
        or size < (0.65 if passage.style.bold else 0.75)
    ):
        return False
    if bookmarked and (passage.emphatic or not ends_sentence(text)):
        return True
    title, numbered = unnumbered(text) or text, bool(NUMBERING.match(text))
    if sum(map(str.isalpha, title)) < 2 or BULLET.match(text) or text.endswith((",", ";")) or "@" in text:
        return False
    if labels.IMPRINT.match(text) or (labels.KEYWORDS.match(text) and passage.name is Name.BODY):
        return False
    if not (numbered or ENUMERATOR.match(text) or size > 1.1) and (title[0].islower() or title[0] in "([=+"):
        return False
    if labels.STATEMENT.match(text) or not (passage.style.bold or size > 1.1 or _LONG_WORD.search(title)):
        return False
    count = word_count(title)
    if not passage.emphatic:
        if passage.name in (Name.REFERENCES, Name.STANDARD, Name.MATTER) and not text.endswith("."):
            return True
        apart = _SUBSECTION.match(text) or (numbered and len(passage.stack.lines) == len(passage.lines))
        return bool(apart) and title[0].isupper() and count < 16 and text[-1] not in ".:"
    if text.endswith("."):
        return count <= (14 if numbered or size > 1.1 else 6 * passage.style.bold)
    return count <= (45 if text.endswith("?") else 12 if ". " in title and size < 1.1 else 30) and (
        size > 1.1 or wordiness(title) > 0.3
    )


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


def _opens_section(passage: Passage, norms: Norms) -> bool:
    """Whether it is such text as follows a heading. A whole section may be set a little larger or smaller."""
    if (
        passage.text.split()[0].islower()
        and not BULLET.match(passage.text)
        and not ENUMERATOR.match(passage.text)
    ):
        return False
    near = 0.85 < passage.style.size / norms.style.size < 1.25 and not passage.stack.framed
    long = passage.role is Role.TEXT and len(passage.lines) > 2 and is_prose(passage.text)
    return is_text(passage, norms) or (near and long and any(map(norms.spans_column, passage.lines)))


def _in_margin(passage: Passage, text: Passage, norms: Norms) -> bool:
    """Whether it stands to the left of the text's first line, outside the columns."""
    level = passage.page == text.page and abs(passage.lines[0].y - text.lines[0].y) < passage.style.size
    outside = passage.stack.right < min(column.left for column in norms.columns)
    return level and outside and passage.style.size >= norms.style.size


def _over_text(passages: list[Passage], candidates: set[Passage], norms: Norms) -> set[Passage]:
    """The candidates that stand directly over text, or over a lesser one that does."""
    found: set[Passage] = set()
    following: Passage | None = None
    text: Passage | None = None
    for passage in reversed(passages):
        if passage in candidates and following:
            reach = 3 * norms.leading + 2.5 * passage.style.size
            if following in candidates:
                heads = following in found and following.style.size < 1.15 * passage.style.size
            else:
                # A date, an address or a line of code may come first.
                brief = passage.style.bold and len(following.lines) < 3 and not is_prose(following.text)
                heads = following is text or bool(brief and text and passage.stands_over(text, 1.5 * reach))
            if heads and (passage.stands_over(following, reach) or _in_margin(passage, following, norms)):
                found.add(passage)
        if passage in candidates or passage.style.size > 0.75 * norms.style.size:
            following = passage
            if passage in candidates or passage.role is Role.FLOAT:
                text = None
            elif _opens_section(passage, norms):
                text = passage
    return found


def mark_headings(passages: list[Passage], norms: Norms, bookmarks: Bookmarks) -> list[Passage]:
    passages = _join_labels(passages, norms)
    marked = {p for p in passages if len(p.lines) < 5 and bookmarks.level(p.text, p.page)}
    candidates = {p for p in passages if _could_head(p, norms, p in marked)}
    over_text = _over_text(passages, candidates, norms)
    kinds = {p: (look(p), p.style.font) for p in passages if p.emphatic or p in candidates}
    votes = Counter(kinds[p] for p in over_text)
    totals = Counter(kinds[p] for p in candidates if _is_placed(p, norms) or p in over_text)
    sentences = Counter(
        kind for p, kind in kinds.items() if p.role is Role.TEXT and p not in candidates and len(p.text) > 30
    )
    styled = any(p.emphatic and NUMBERING.match(p.text) for p in over_text)
    for passage in candidates:
        kind, size = kinds[passage], passage.style.size / norms.style.size
        trusted = votes[kind] >= 0.3 * max(totals[kind], 1)
        if passage in marked or passage.name is Name.REFERENCES:
            found = True
        elif not passage.emphatic:
            # Where numbered headings have a type of their own, a plain numbered line is a list item.
            subsection = bool(_SUBSECTION.match(passage.text))
            listed = styled and not subsection and NUMBERING.match(passage.text)
            found = not listed and (passage in over_text or (subsection and trusted))
        elif not passage.style.bold and size < 1.15 and sentences[kind] > votes[kind]:
            # The style of quotations or lists.
            numbered = NUMBERING.match(passage.text) and len(passage.stack.lines) == len(passage.lines)
            found = passage in over_text and bool(
                passage.name is not Name.BODY or numbered or _SUBSECTION.match(passage.text)
            )
        elif passage in over_text:
            found = size > 0.85 or votes[kind] > 1
        else:
            striking = size > 1.25 and passage.page > 1
            named = passage.name in (Name.STANDARD, Name.MATTER) and size > 0.85 and passage.style.bold
            found = (trusted or striking or named) and _is_placed(passage, norms)
            found = found and (size > 1.15 or not passage.stack.framed)
        if found:
            passage.role, passage.text = Role.HEADING, _BAR.sub(r"\1 ", passage.text)
    return passages


def _is_run_in(passage: Passage, bookmarks: Bookmarks) -> bool:
    lead, rest = passage.lead, passage.text[len(passage.lead) :].lstrip()
    if not rest or rest[0].islower() or not passage.text.startswith(lead) or BULLET.match(lead):
        return False
    if labels.STATEMENT.match(lead):
        return False
    if bookmarks.level(lead, passage.page) or labels.name(lead) in (Name.MATTER, Name.REFERENCES):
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
    mid_sentence = False
    for passage in passages:
        if passage.role is Role.TEXT and passage.lead and not mid_sentence and _is_run_in(passage, bookmarks):
            lead, style = passage.lead, passage.lines[0].runs[0][1]
            parted.append(replace(passage, text=lead, style=style, role=Role.HEADING, run_in=True))
            passage.text, passage.lead = passage.text[len(lead) :].lstrip(), ""
        parted.append(passage)
        if passage.role in (Role.TEXT, Role.HEADING, Role.DISPLAY):
            mid_sentence = passage.role is Role.TEXT and passage.text[-1].isalpha() and is_prose(passage.text)
    return parted


def without_empty_sections(passages: list[Passage]) -> list[Passage]:
    """Drop each heading that has no text under it, unless its number or its name vouches for it."""
    kept: list[Passage] = []
    depth = 0  # Headings less deep than this have text under them.
    for passage in reversed(passages):
        if passage.role is Role.TEXT:
            depth = len(passages)
        elif passage.role is Role.HEADING:
            adjoins = (
                bool(kept)
                and kept[-1].role is Role.HEADING
                and passage.stands_over(kept[-1], 30)
                and look(passage) == look(kept[-1])
            )
            if passage.level >= depth and not (
                adjoins or NUMBERING.match(passage.text) or passage.name is not Name.BODY
            ):
                continue
            depth = passage.level
        kept.append(passage)
    return kept[::-1]

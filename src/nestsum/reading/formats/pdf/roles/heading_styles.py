"""Finds headings.

A passage that looks like a heading may be an author's name or a label in a figure. So a style is
trusted for headings only if the passages set in it tend to stand directly over running text.
"""

import re
from collections import Counter
from itertools import pairwise

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.words import count_words
from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.page_parts import Bookmark
from nestsum.reading.formats.pdf.patterns import (
    BULLET,
    ENUMERATOR,
    NUMBERING,
    ends_sentence,
    is_capitals,
    key,
    running_words,
    unnumbered,
    wordiness,
)
from nestsum.reading.formats.pdf.roles.looks import is_text, look
from nestsum.reading.heading_names import Name

_LONG_WORD = re.compile(r"[^\W\d_]{4}|[A-Z]{3}|[\u3040-\u9fff]")
_BAR = re.compile(r"^([\d.]+) ?\| ?")
_PULL_QUOTE = re.compile(r"[“\"‘«](?:\S+ ){6,}\S*(?:[.…][”\"’»]|[”\"’»]\.)")
# A key or a sign after a label, as in "Press: ↵".
_VALUE = re.compile(r": ?\W?[^\w\s.:)]\W*$|^[:=<>$#]")
_SUBSECTION = re.compile(r"(?:\d+|[A-Z])\.\d")
_CHAPTER = re.compile(
    rf"(?i:{EVERY_LANGUAGE.pattern('divisions.any')}\s+\w{{1,9}}[.:]?)" r"|\d{1,2}(?:\.\d{1,2})*\.?"
)


class Bookmarks:
    """The file's bookmarks. One counts only where its words stand as a passage on the page that it names."""

    def __init__(self, bookmarks: list[Bookmark]) -> None:
        self._levels = {(key(mark.title), mark.page): mark.level for mark in bookmarks if key(mark.title)}
        self._pages = {page for _, page in self._levels}

    def level(self, text: str, page: int) -> int | None:
        if self._pages.isdisjoint((page, None)):
            return None
        name = key(text[:400])
        return self._levels.get((name, page)) or self._levels.get((name, None))


def _could_head(passage: Passage, bookmarked: bool) -> bool:
    text, size = passage.text, passage.scale
    smallest = 0.65 if passage.style.bold else 0.75
    if passage.role is not Role.TEXT or len(passage.lines) > 4 or size < smallest:
        return False
    if bookmarked and (passage.emphatic or not ends_sentence(text)):
        return True
    title, numbered = unnumbered(text) or text, bool(NUMBERING.match(text))
    if sum(map(str.isalpha, title)) < 2 or BULLET.match(text) or text.endswith((",", ";")) or "@" in text:
        return False
    if _PULL_QUOTE.fullmatch(text) or (size < 1.1 and _VALUE.search(text)):
        return False
    if (
        size < (0.85 if passage.norms.scholarly else 0.95)
        and len({style.family for line in passage.lines for _, style in line.runs}) > 1
    ):
        return False  # A command with its argument, or a label with a key.
    if keywords.IMPRINT.match(text) or (keywords.KEYWORDS.match(text) and passage.name is Name.BODY):
        return False
    if not (numbered or ENUMERATOR.match(text) or size > 1.1) and (title[0].islower() or title[0] in "([=+"):
        return False
    if keywords.STATEMENT.match(text) or not (passage.style.bold or size > 1.1 or _LONG_WORD.search(title)):
        return False
    count = count_words(title)
    if not passage.emphatic:
        if passage.name in (Name.REFERENCES, Name.STANDARD, Name.MATTER) and not text.endswith("."):
            return True
        apart = _SUBSECTION.match(text) or (numbered and passage.alone)
        return bool(apart) and title[0].isupper() and count < 16 and text[-1] not in ".:"
    if text.endswith("."):
        if not (numbered or size > 1.1 or passage.norms.scholarly) and running_words(text) > 1:
            return False  # A sentence in bold.
        return count <= (14 if numbered or size > 1.1 else 6 * passage.style.bold)
    longest = 45 if text.endswith("?") else 30
    if size > 1.1:
        return count <= longest
    return count <= (12 if ". " in title else longest) and wordiness(title) > 0.3


def _join_labels(passages: list[Passage]) -> list[Passage]:
    """A label such as "Chapter 2" on a line of its own belongs to the title under or beside it."""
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
            and passage.style.size >= max(0.45 * label.style.size, passage.norms.style.size)
            and label.style.size >= passage.norms.style.size
            and abs(passage.lines[0].y - label.lines[0].y) < 4 * passage.style.size
            and not NUMBERING.match(passage.text)
        ):
            passage.prepend(label)
            joined.pop()
        joined.append(passage)
    return joined


def _is_placed(passage: Passage) -> bool:
    """Whether it starts at a margin or is centred, unlike most labels."""
    line = passage.lines[0]
    return passage.centred or any(
        abs(line.left - c.left) < 3 * passage.norms.style.size for c in passage.norms.columns
    )


def _opens_section(passage: Passage) -> bool:
    """Whether it is such text as follows a heading. A whole section may be set a little larger or smaller."""
    text = passage.text
    if text.partition(" ")[0].islower() and not (BULLET.match(text) or ENUMERATOR.match(text)):
        return False
    if not passage.norms.scholarly and passage.role is Role.TEXT and passage.scale > 0.7 and passage.prose:
        return True
    near = 0.85 < passage.scale < 1.25 and not passage.stack.framed
    long = passage.role is Role.TEXT and len(passage.lines) > 2 and passage.prose
    return is_text(passage) or (near and long and any(map(passage.norms.spans_column, passage.lines)))


def _in_margin(passage: Passage, text: Passage) -> bool:
    """Whether it stands to the left of the text's first line, outside the columns."""
    level = passage.page == text.page and abs(passage.lines[0].y - text.lines[0].y) < passage.style.size
    outside = passage.stack.right < min(column.left for column in passage.norms.columns)
    return level and outside and passage.style.size >= passage.norms.style.size


def _over_text(passages: list[Passage], candidates: set[Passage]) -> set[Passage]:
    """The candidates that stand directly over text, or over a lesser one that does."""
    found: set[Passage] = set()
    following: Passage | None = None
    below: list[Passage] = []  # As far as the next candidate or float, the nearest last.
    for passage in reversed(passages):
        if passage in candidates and following:
            reach = 3 * passage.norms.leading + 2.5 * passage.style.size
            if following in candidates:
                heads = following in found and following.style.size < 1.15 * passage.style.size
            else:
                text = next(filter(_opens_section, reversed(below)), None)
                # A date, an address or a line of code may come first.
                brief = passage.style.bold and len(following.lines) < 3 and not following.prose
                heads = following is text or bool(brief and text and passage.stands_over(text, 1.5 * reach))
            if heads and (passage.stands_over(following, reach) or _in_margin(passage, following)):
                found.add(passage)
        if passage in candidates or passage.style.size > 0.75 * passage.norms.style.size:
            following = passage
            if passage in candidates or passage.role is Role.FLOAT:
                below.clear()
            else:
                below.append(passage)
    return found


class _Evidence:
    """How each type is used across the document."""

    def __init__(self, passages: list[Passage], candidates: set[Passage]) -> None:
        self._over_text = over_text = _over_text(passages, candidates)
        first = next(
            (n for n, p in enumerate(passages) if p.page > 1 or (len(p.lines) > 3 and is_text(p))),
            len(passages),
        )
        self._below_text = candidates.intersection(passages[first:])
        self._types = types = {p: (look(p), p.style.font) for p in passages if p.emphatic or p in candidates}
        self._margins = {(types[p], round(p.stack.left / 4)) for p in over_text}
        self._votes = Counter(types[p] for p in over_text)
        self._uses = Counter(types[p] for p in candidates if p in over_text or _is_placed(p))
        self._sentences = Counter(
            types[p] for p in types if p.role is Role.TEXT and p not in candidates and len(p.text) > 30
        )
        self._numbers_stand_out = any(p.emphatic and NUMBERING.match(p.text) for p in over_text)

    def confirms(self, passage: Passage) -> bool:
        type_, size = self._types[passage], passage.scale
        votes, over_text = self._votes[type_], passage in self._over_text
        trusted = votes >= 0.3 * max(self._uses[type_], 1)
        numbered, subsection = bool(NUMBERING.match(passage.text)), bool(_SUBSECTION.match(passage.text))
        if not passage.emphatic:
            # Where numbered headings have a type of their own, a plain numbered line is a list item.
            listed = self._numbers_stand_out and numbered and not subsection
            return not listed and (over_text or (subsection and trusted))
        if not passage.style.bold and size < 1.15 and self._sentences[type_] > votes:
            # The type of quotations or lists needs more proof.
            return over_text and (passage.name is not Name.BODY or subsection or (numbered and passage.alone))
        if over_text:
            return size > 0.85 or (votes > 1 and (trusted or passage.norms.scholarly))
        aligned = (
            votes > 2
            and size > 0.95
            and passage.style.bold
            and (type_, round(passage.stack.left / 4)) in self._margins
        )
        if not (aligned or _is_placed(passage)) or (passage.stack.framed and size < 1.15):
            return False
        named = passage.name in (Name.STANDARD, Name.MATTER) and size > 0.85 and passage.style.bold
        return trusted or named or (size > 1.25 and passage in self._below_text)


def _list_items(passages: list[Passage]) -> set[Passage]:
    """Light lines that count up one under another, with no text between."""
    found: set[Passage] = set()
    for pair in pairwise(passages):
        if not any(p.style.bold or p.scale > 1.1 or is_capitals(p.text) for p in pair if p.text[0].isdigit()):
            one, two = (p.text.partition(" ")[0].rstrip(".)") for p in pair)
            if one.isdecimal() and two.isdecimal() and len(one + two) < 6 and int(two) == int(one) + 1:
                found.update(pair)
    return found


def mark_headings(passages: list[Passage], bookmarks: Bookmarks) -> list[Passage]:
    passages = _join_labels(passages)
    marked = {p for p in passages if len(p.lines) < 5 and bookmarks.level(p.text, p.page)}
    candidates = {p for p in passages if _could_head(p, p in marked)}
    candidates -= _list_items(passages) - marked
    evidence = _Evidence(passages, candidates)
    for passage in candidates:
        if passage in marked or passage.name is Name.REFERENCES or evidence.confirms(passage):
            passage.role = Role.HEADING
            if (bar := _BAR.match(passage.text)) and bar.end() < len(passage.text):
                number = passage.cut(bar.end())
                passage.prepend(number.cut(bar.end(1)))
    return passages

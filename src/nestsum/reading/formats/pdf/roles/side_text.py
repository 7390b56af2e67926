"""Judges what is not set like the running text. It is body too, unless there is evidence against it.

The evidence is a footnote's mark or rule, a caption above it, an imprint's wording, or its place in a paper.
"""

import re
from itertools import groupby, pairwise

from nestsum.document import Reason
from nestsum.language.words import count_words
from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.geometry import Style
from nestsum.reading.formats.pdf.layout.norms import Norms
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.page_parts import Page
from nestsum.reading.formats.pdf.patterns import (
    BULLET,
    NUMBERING,
    ends_sentence,
    key,
    running_words,
)
from nestsum.reading.formats.pdf.roles.looks import is_byline, is_text
from nestsum.reading.heading_names import Name
from nestsum.reading.prose import is_unstopped_statement

_NEIGHBOURS = 200
"""The passages of a page that are searched for running text below a footnote."""
_NOTE_MARK = re.compile(r"[*∗†‡]|\[[\w*⁺]{1,3}\]|\d{1,3}\)? [^\d]")


def _is_running(passage: Passage) -> bool:
    body = passage.norms.style
    runs = (style for line in passage.lines for _, style in line.runs)
    return passage.style.sized_like(body) and any(style.family == body.family for style in runs)


def _in_column(passage: Passage) -> bool:
    """Whether it keeps the margins of the running text, or nearly."""
    column = passage.norms.column_of(passage.stack)
    if column is None:
        return False
    if len(passage.stack.lines) > 2:
        return passage.stack.right - passage.stack.left > 0.7 * column.width
    return passage.stack.left - column.left < 5 * passage.style.size


def _has_words(passage: Passage) -> bool:
    """Whether it may be a sentence or a list item, rather than a label."""
    text = passage.text
    if passage.norms.scholarly:
        return passage.prose and (
            passage.scale > 0.88 or any(ends_sentence(p.text) for p in passage.stack.lines) or ". " in text
        )
    least = 1 if ends_sentence(text) or "? " in text or BULLET.match(text) else 3
    whole = (count_words(text) > 5 and ends_sentence(text)) or is_unstopped_statement(text)
    return running_words(text) >= least or whole


class _Judge:
    """Goes through the passages in order, and remembers what stood before."""

    def __init__(self, passages: list[Passage], pages: list[Page]) -> None:
        self._pages = {page.number: page for page in pages}
        self._first_page = passages[0].page
        long = [p for p in passages if p.role is Role.TEXT and len(p.lines) > 2 and _is_running(p)]
        self._last_running = long[-1] if long else None
        self._long = long
        self._closing = False
        self._before: Passage | None = None
        self._note: Passage | None = None
        self._section_style: Style | None = None

    def judge(self, passage: Passage, page: list[Passage]) -> None:
        if passage.role is Role.TEXT:
            opened = self._is_opened(passage)
            if self._is_notice(passage):
                passage.set_aside(Reason.FRONT_MATTER)
            elif passage.lines[0].marked and passage.scale < 0.97 and passage.lines[0].text[0].isascii():
                passage.set_aside(Reason.FOOTNOTE)
            elif not (opened or _is_running(passage)):
                if reason := self._evidence(passage, page):
                    passage.set_aside(reason)
                else:
                    passage.beside = (
                        passage.stack.framed or not _in_column(passage) or not 0.88 < passage.scale < 1.35
                    )
        if passage.reason is Reason.FOOTNOTE:
            self._note = passage
        self._closing = self._closing or passage is self._last_running
        self._before = passage

    def _is_opened(self, passage: Passage) -> bool:
        """Whether it is in the type of a section that a heading has opened."""
        before, style, norms = self._before, passage.style, passage.norms
        if before and before.role is Role.HEADING and (ends_sentence(passage.text) or passage.prose):
            self._section_style = (
                None if style.sized_like(norms.style) and not passage.stack.framed else style
            )
        elif self._section_style and len(passage.lines) > 2 and norms.is_body(style):
            self._section_style = None
        note = before and before.role is Role.FLOAT and before.stands_over(passage, 2 * norms.leading)
        return bool(self._section_style and style.sized_like(self._section_style) and not note)

    def _is_notice(self, passage: Passage) -> bool:
        """Keywords or an imprint. Outside a paper, the same words in the body's type are a sentence."""
        text, before = passage.text, self._before
        if keywords.IMPRINT.match(text) or keywords.KEYWORDS.match(text):
            return passage.norms.scholarly or passage.scale < 0.97 or not passage.prose
        return bool(before and before.name is Name.KEYWORDS and not ends_sentence(text))

    def _evidence(self, passage: Passage, page: list[Passage]) -> Reason | None:
        before, scholarly = self._before, passage.norms.scholarly
        if (
            before
            and before.role in (Role.FLOAT, Role.MATTER)
            and before.stands_over(passage, 2.2 * passage.norms.leading)
        ):
            if before.role is Role.MATTER and (scholarly or passage.style.sized_like(before.style)):
                return before.reason
            if before.role is Role.FLOAT and (
                scholarly or (passage.scale < 0.97 and any(p.reason is Reason.CAPTION for p in page))
            ):
                return Reason.CAPTION  # A note to a table, or the rest of a legend.
        if passage.style.sized_like(passage.norms.style) and _in_column(passage) and not passage.stack.framed:
            return None
        if self._is_footnote(passage, page):
            return Reason.FOOTNOTE
        if not _has_words(passage):
            return Reason.LABEL
        if scholarly and passage.stack.framed and not self._closing:
            return Reason.CAPTION  # A journal's panel, which is a float as a table is.
        if passage.scale > 1.1 and self._is_pull_quote(passage):
            return Reason.REPEAT
        return self._place_in_paper(passage, page) if scholarly and passage.scale < 0.97 else None

    def _is_footnote(self, passage: Passage, page: list[Passage]) -> bool:
        """Smaller type at the foot of a column, with a mark, under a short rule, or carried over."""
        if passage.scale > 0.97 or any(
            passage.stands_over(other, float("inf"))
            for other in page
            if other.role is Role.HEADING or (other.style.sized_like(other.norms.style) and is_text(other))
        ):
            return False
        if passage.norms.scholarly and not passage.stack.framed:
            return not self._closing
        first, sheet, note = passage.lines[0], self._pages[passage.page], self._note
        carried = (
            note
            and passage.style.sized_like(note.style)
            and passage.page - note.page < 2
            and not ends_sentence(note.text)
        )
        ruled = any(
            0 < first.y - shape.top < 2.5 * first.style.size
            and shape.bottom - shape.top < 2
            and abs(shape.left - passage.stack.left) < 2 * first.style.size
            and 30 < shape.right - shape.left < 0.35 * sheet.width
            for shape in sheet.shapes
        )
        return first.y > 0.5 * sheet.height and bool(carried or ruled or _NOTE_MARK.match(passage.text))

    def _is_pull_quote(self, passage: Passage) -> bool:
        if passage.norms.scholarly and passage.text[0] in '“‘«"':
            return True
        words = key(passage.text)[:80]
        near = (other for other in self._long if abs(other.page - passage.page) < 3)
        return len(passage.lines) < 12 and words in key(" ".join(other.text for other in near))

    def _place_in_paper(self, passage: Passage, page: list[Passage]) -> Reason | None:
        """Small print on a paper's first page, after its text or in its figures is not its body."""
        if self._closing:
            return Reason.STATEMENT
        before = self._before
        flows = (
            _in_column(passage)
            and not passage.stack.framed
            and before is not None
            and before.role is not Role.SCRAP
        )
        if flows and (passage.scale > 0.88 or (before and before.role is Role.TEXT)):
            return None
        if passage.page == self._first_page or is_byline(passage):
            return Reason.FRONT_MATTER
        return Reason.FIGURE if any(other.reason is Reason.CAPTION for other in page) else None


def mark_side_text(passages: list[Passage], pages: list[Page]) -> None:
    judge = _Judge(passages, pages)
    for _, group in groupby(passages, key=lambda passage: passage.page):
        page = list(group)
        for passage in page:
            judge.judge(passage, page[:_NEIGHBOURS])


def mark_small_print(passages: list[Passage], norms: Norms) -> None:
    """In a paper, sections in the small type of the acknowledgements, and after them, are back matter too."""
    small: Style | None = None
    for before, passage in pairwise(passages if norms.scholarly else []):
        if passage.role is not Role.TEXT or 2 * passage.page <= passages[-1].page:
            continue
        if before.role is Role.HEADING:
            if before.name is Name.MATTER and norms.scale(passage.style) < 0.92:
                small = passage.style
            elif before.name in (Name.STANDARD, Name.APPENDIX) or NUMBERING.match(before.text):
                small = None
        if small and passage.style.sized_like(small):
            passage.mark(Role.MATTER, Reason.STATEMENT)

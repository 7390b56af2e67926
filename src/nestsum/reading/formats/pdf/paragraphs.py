"""Joins passages into paragraphs, across columns, pages and whatever stands between."""

import re
from dataclasses import dataclass

from nestsum.document import Reason
from nestsum.language.words import count_words
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.pdf.keywords import CAPTION
from nestsum.reading.formats.pdf.layout.passages import Passage, Role, leaves_room
from nestsum.reading.formats.pdf.layout.rows_and_columns import table_blocks
from nestsum.reading.formats.pdf.locating import Anchor, Locator, page_starts, shifted
from nestsum.reading.formats.pdf.patterns import (
    BULLET,
    ENUMERATOR,
    ends_sentence,
    is_prose,
    running_words,
    wordiness,
)
from nestsum.reading.formats.pdf.roles.table_regions import find_tables
from nestsum.reading.formats.pdf.spelling import Speller
from nestsum.reading.prose import is_unstopped_statement

OMISSION = "[…]"
"""Stands for displayed code or a formula within a sentence."""

_LOOSE_MARK = re.compile(r"(?<=[a-z]{4}\.) (\d{1,2})$")
_KINDS = {
    Role.TEXT: Kind.PARAGRAPH,
    Role.ABSTRACT: Kind.ABSTRACT,
    Role.MATTER: Kind.MATTER,
    Role.TITLE: Kind.TITLE,
    Role.HEADING: Kind.HEADING,
}


def _is_statement(text: str) -> bool:
    """Whether it may be one, though it has no stop. Assembly has the last word."""
    if count_words(text) < 4 or wordiness(text) <= 0.5:
        return False
    return running_words(text) > 1 or is_unstopped_statement(text)


def _part(text: str, anchors: list[Anchor], reason: Reason) -> Block:
    return Block(Kind.OMITTED, text, pages=page_starts(anchors), reason=reason, locate=Locator(anchors))


@dataclass(slots=True)
class _Paragraph:
    last: Passage
    parts: list[str]
    anchors: list[Anchor]
    listed: bool = False
    length: int = 0
    """Of all its parts but the last, which may yet lose a hyphen."""
    marker: Block | None = None
    """The number or letter of a list's item."""

    @classmethod
    def start(cls, passage: Passage) -> "_Paragraph":
        text, anchors = passage.text, list(passage.anchors)
        marker = passage.role is Role.TEXT and (BULLET.match(text) or ENUMERATOR.match(text))
        label = None
        if marker and text[marker.end() :]:
            if any(map(str.isalnum, marker[0])):
                label = _part(marker[0].rstrip(), anchors[:1], Reason.LABEL)
            text, anchors = text[marker.end() :], shifted(anchors, -marker.end())
        return cls(passage, [text], anchors, listed=bool(marker), marker=label)

    def add(self, passage: Passage, speller: Speller) -> None:
        flows = passage.role in _KINDS or passage.reason is Reason.CAPTION
        before, joint = speller.joint(self.parts[-1], passage.text) if flows else (self.parts[-1], " ")
        self.parts[-1:] = [before + joint, passage.text]
        self.length += len(before) + len(joint)
        self.anchors += shifted(passage.anchors, self.length)
        self.last = passage

    def omit(self, display: Passage) -> None:
        """Note a formula or code that the last sentence runs into, as opposed to one in a figure."""
        text, last = self.parts[-1], self.last
        below = last.stands_over(display, 3 * last.style.size) and display.style.sized_like(last.style)
        stops = below or text.endswith(":") or leaves_room(last.lines[-1], "a", last.column)
        if stops and not text.endswith(".") and not ends_sentence(text):
            self.parts[-1] += f" {OMISSION}"

    def blocks(self) -> list[Block]:
        """The paragraph, with the marks that were taken from its ends."""
        text, last = "".join(self.parts), self.last
        before, after = [self.marker] if self.marker else [], []
        kind, reason = _KINDS.get(last.role, Kind.OMITTED), last.reason
        if kind is Kind.HEADING:
            text = text.removesuffix(":").rstrip()
            text = text.removesuffix(".") if last.run_in else text
        elif kind is not Kind.OMITTED:
            text += "." * text.endswith(OMISSION)
            if mark := _LOOSE_MARK.search(text, max(len(text) - 3, 0)):
                after.append(_part(mark[1], shifted(self.anchors, -mark.start(1)), Reason.REFERENCE))
                text = text[: mark.start()]
        if kind is Kind.PARAGRAPH and not self._reads(text):
            kind, reason = Kind.OMITTED, Reason.LABEL
        reason = reason if kind in (Kind.MATTER, Kind.OMITTED) else None
        pages, locate = page_starts(self.anchors), Locator(self.anchors)
        block = Block(kind, text, last.level or 1, pages, reason, locate=locate, is_item=self.listed)
        return [*before, block, *after]

    def _reads(self, text: str) -> bool:
        """Whether it is a sentence or a list item, rather than a label or the remains of a formula."""
        if self.last.prose and len(self.last.lines) > 2:
            return True
        count = count_words(text)
        if count < 12 and wordiness(text) < 0.4:
            return False
        if self.listed or is_prose(text):
            return True
        if not self.last.norms.scholarly and _is_statement(text):
            return True
        if text[0].islower() and count < 4:
            return False
        return count > 1 and (text[-1] in ".:" or ends_sentence(text) or running_words(text) > 4)


def _runs_on(paragraph: _Paragraph, passage: Passage) -> bool:
    """Whether the passage is the rest of the paragraph."""
    last, text, tail = paragraph.last, passage.text, paragraph.parts[-1]
    if passage.role is Role.TITLE:
        return True
    if abs(passage.style.size - last.style.size) > 0.06 * last.style.size or BULLET.match(text):
        return False
    ended = ends_sentence(tail) and not tail.endswith(OMISSION)
    full = not leaves_room(last.lines[-1], text, last.column) and not tail.endswith(OMISSION)
    if ENUMERATOR.match(text) and (ended or not full or tail[-1] in ":;" or paragraph.listed):
        return False
    if not text[0].isupper() and not ended:
        return True
    if passage.stack is last.stack:
        return False
    if text[0].islower():
        return full
    if passage.beside and not last.stands_over(passage, 4 * passage.norms.leading):
        return False
    first = passage.lines[0]
    if last.stands_over(passage, 4 * passage.norms.leading):
        near = first.y - last.lines[-1].y < 1.6 * passage.norms.leading
        return not ended and full and near and not tail.endswith(":") and not passage.lead
    if not ended:
        # A letter's address also reaches the margin, but no sentence goes on from it down the page.
        is_above = last.page == passage.page and last.lines[-1].y < first.y
        return full and not (is_above and running_words(tail) < 0.35 * count_words(tail))
    margin = passage.lines[1].left if len(passage.lines) > 1 else passage.column.left
    flush = last.column.right - last.lines[-1].right < 3
    return flush and first.left - margin < 0.5 * first.style.size and not passage.lead


def _is_stray(passage: Passage) -> bool:
    """A few words by themselves, which must not come between the halves of a sentence."""
    text = passage.text
    short = all(line.width < 0.7 * passage.column.width for line in passage.lines)
    if not short and any(map(passage.norms.fills_column, passage.lines)):
        return False
    if BULLET.match(text) or ENUMERATOR.match(text) or is_prose(text):
        return False
    if wordiness(text) < 0.2 and not text.endswith("."):
        return not any(map(passage.norms.fills_column, passage.lines))
    away = passage.lines[0].left - passage.column.left > 4 * passage.style.size
    return short and (
        away or (not text[0].islower() and text[-1] not in ".:?!)”" and not ends_sentence(text))
    )


def _goes_with(last: Passage, passage: Passage) -> bool:
    """Whether two pieces that are left out make one entry, as the labels of a figure do."""
    if (last.role, last.reason, last.page) != (passage.role, passage.reason, passage.page):
        return False
    if passage.reason is Reason.LABEL and ": " in last.text + passage.text:
        return False  # A question may ask for a field.
    return passage.reason is not Reason.CAPTION or not CAPTION.match(passage.text)


def to_blocks(passages: list[Passage], speller: Speller) -> list[Block]:
    tables = find_tables(passages)
    found: list[_Paragraph | Block] = []
    open_: dict[tuple[Role, Reason | None, bool], _Paragraph] = {}
    running = Role.TEXT, None, False
    for passage in passages:
        if passage in tables:
            found += (
                table_blocks(tables[passage], speller, passage.norms.scholarly) if tables[passage] else []
            )
            continue
        if passage.label:
            passage.label.mark(Role.SCRAP, Reason.LABEL)
            found.append(_Paragraph.start(passage.label))
        before = open_.get((Role.TEXT, None, passage.beside))
        adjoins = before is not None and before.last.stack is passage.stack
        if passage.role is Role.TEXT and not adjoins and _is_stray(passage):
            if passage.norms.scholarly or not _is_statement(passage.text):
                passage.mark(Role.SCRAP, Reason.LABEL)
            passage.beside = True
        if passage.role is Role.DISPLAY and running in open_:
            open_[running].omit(passage)
        flow = passage.role, passage.reason, passage.beside
        if passage.role is Role.HEADING:
            open_.clear()
            found.append(_Paragraph.start(passage))
        elif passage.role not in _KINDS:
            if found and isinstance(found[-1], _Paragraph) and _goes_with(found[-1].last, passage):
                found[-1].add(passage, speller)
            else:
                found.append(_Paragraph.start(passage))
        elif flow in open_ and _runs_on(open_[flow], passage):
            open_[flow].add(passage, speller)
        else:
            open_[flow] = _Paragraph.start(passage)
            found.append(open_[flow])
    blocks = (block for one in found for block in (one.blocks() if isinstance(one, _Paragraph) else [one]))
    return [block for block in blocks if block.text]

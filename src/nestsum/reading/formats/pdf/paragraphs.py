"""Joins passages into paragraphs, across columns, pages and whatever stands between."""

import re
from dataclasses import dataclass

from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.pdf.layout.norms import Norms
from nestsum.reading.formats.pdf.layout.passages import Passage, Role, leaves_room
from nestsum.reading.formats.pdf.patterns import (
    BULLET,
    ENUMERATOR,
    ends_sentence,
    is_prose,
    running_words,
    word_count,
    wordiness,
)
from nestsum.reading.formats.pdf.spelling import Speller

OMISSION = "[…]"
"""Stands for displayed code or a formula within a sentence."""

_LOOSE_MARK = re.compile(r"(?<=[a-z]{4}\.) \d{1,2}$")
_KINDS = {
    Role.TEXT: Kind.PARAGRAPH,
    Role.ABSTRACT: Kind.ABSTRACT,
    Role.MATTER: Kind.MATTER,
    Role.TITLE: Kind.TITLE,
    Role.HEADING: Kind.HEADING,
}


@dataclass(slots=True)
class _Paragraph:
    last: Passage
    parts: list[str]
    pages: list[tuple[int, int]]
    listed: bool = False
    length: int = 0
    """Of all its parts but the last, which may yet lose a hyphen."""

    @classmethod
    def start(cls, passage: Passage) -> "_Paragraph":
        text = passage.text
        marker = passage.role is Role.TEXT and (BULLET.match(text) or ENUMERATOR.match(text))
        if marker and text[marker.end() :]:
            text = text[marker.end() :]
        return cls(passage, [text], [(0, passage.page)], listed=bool(marker))

    def add(self, passage: Passage, speller: Speller) -> None:
        before, joint = speller.joint(self.parts[-1], passage.text)
        self.parts[-1:] = [before + joint, passage.text]
        self.length += len(before) + len(joint)
        if passage.page != self.pages[-1][1]:
            self.pages.append((self.length, passage.page))
        self.last = passage

    def omit(self, display: Passage) -> None:
        """Note a formula or code that the last sentence runs into, as opposed to one in a figure."""
        text, last = self.parts[-1], self.last
        below = last.stands_over(display, 3 * last.style.size) and display.style.sized_like(last.style)
        stops = below or text.endswith(":") or leaves_room(last.lines[-1], "a", last.column)
        if stops and not ends_sentence(text):
            self.parts[-1] += f" {OMISSION}"

    def block(self) -> Block | None:
        text, role = "".join(self.parts), self.last.role
        if role is Role.HEADING:
            text = text.removesuffix(":").rstrip()
            return Block(Kind.HEADING, text.removesuffix(".") if self.last.run_in else text, self.last.level)
        text = _LOOSE_MARK.sub("", text + "." * text.endswith(OMISSION))
        if role is Role.TEXT and not self._reads(text):
            return None
        return Block(_KINDS[role], text, pages=tuple(self.pages))

    def _reads(self, text: str) -> bool:
        """Whether it is a sentence or a list item, rather than a label or the remains of a formula."""
        count = word_count(text)
        if count < 12 and wordiness(text) < 0.4:
            return False
        if self.listed or is_prose(text):
            return True
        if text[0].islower() and count < 4:
            return False
        return count > 1 and (text[-1] in ".:" or ends_sentence(text) or running_words(text) > 4)


def _runs_on(paragraph: _Paragraph, passage: Passage, norms: Norms) -> bool:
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
    first = passage.lines[0]
    if last.stands_over(passage, 4 * norms.leading):
        near = first.y - last.lines[-1].y < 1.6 * norms.leading
        return not ended and full and near and not tail.endswith(":") and not passage.lead
    if not ended:
        return full
    margin = passage.lines[1].left if len(passage.lines) > 1 else passage.column.left
    flush = last.column.right - last.lines[-1].right < 3
    return flush and first.left - margin < 0.5 * first.style.size and not passage.lead


def _is_stray(passage: Passage, norms: Norms) -> bool:
    """A few words by themselves, which must not come between the halves of a sentence."""
    text = passage.text
    if BULLET.match(text) or ENUMERATOR.match(text) or is_prose(text):
        return False
    if wordiness(text) < 0.2 and not text.endswith("."):
        return not any(map(norms.fills_column, passage.lines))
    away = passage.lines[0].left - passage.column.left > 4 * passage.style.size
    short = all(line.width < 0.7 * passage.column.width for line in passage.lines)
    return short and (
        away or (not text[0].islower() and text[-1] not in ".:?!)”" and not ends_sentence(text))
    )


def to_blocks(passages: list[Passage], norms: Norms, speller: Speller) -> list[Block]:
    paragraphs: list[_Paragraph] = []
    open_: dict[Role, _Paragraph] = {}
    for passage in passages:
        role = passage.role
        paragraph = open_.get(role)
        if role is Role.DISPLAY:
            if text := open_.get(Role.TEXT):
                text.omit(passage)
        elif role is Role.HEADING:
            open_.clear()
            paragraphs.append(_Paragraph.start(passage))
        elif role in _KINDS:
            adjoins = paragraph is not None and paragraph.last.stack is passage.stack
            if role is Role.TEXT and not adjoins and _is_stray(passage, norms):
                continue
            if paragraph and _runs_on(paragraph, passage, norms):
                paragraph.add(passage, speller)
            else:
                open_[role] = _Paragraph.start(passage)
                paragraphs.append(open_[role])
    return [block for paragraph in paragraphs if (block := paragraph.block())]

"""Decides which blocks are body, which the abstract, and which front or back matter.

A name alone does not settle it: "Funding" is a topic in the middle of a report, and "References" a
chapter of a programming manual. So a section's place and its text count too.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from nestsum.language.ends import is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.assembly.bibliography import could_be_reference, unheaded_entries
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.heading_names import Name, name_of, run_in_name

# In characters.
_LONGEST_ABSTRACT, _LONGEST_FRONT, _LONGEST_STATEMENT, _LONGEST_KEYWORDS = 4500, 2000, 1200, 400
_CLOSING = (Name.REFERENCES, Name.MATTER)
_PAPER_PARTS = ("methods", "results", "discussion")
_DOUBTFUL = (Name.FUNDING, Name.MATTER_AT_EDGE)
_FUNDED = re.compile(EVERY_LANGUAGE.pattern("matter.funded"), re.I)
_DECLARED = re.compile(EVERY_LANGUAGE.pattern("matter.declared"), re.I)
_NOTICE = re.compile(rf"\W{{0,2}}{EVERY_LANGUAGE.pattern('matter.notice')}")


class Role(Enum):
    BODY = auto()
    ABSTRACT = auto()
    MATTER = auto()


@dataclass(slots=True)
class _Part:
    """A heading, or the start of the document, and the paragraphs up to the next heading."""

    name: Name
    level: int
    heading: int | None
    paragraphs: list[int] = field(default_factory=list)
    size: int = 0


def assign_roles(blocks: Sequence[Block]) -> list[Role]:
    """The role of each block."""
    return _Roles(blocks).assign()


class _Roles:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        marked = {Kind.ABSTRACT: Role.ABSTRACT, Kind.MATTER: Role.MATTER}
        self.roles = [marked.get(block.kind, Role.BODY) for block in blocks]
        self.parts = [_Part(Name.BODY, 0, None)]
        for index, block in enumerate(blocks):
            if block.kind is Kind.HEADING:
                self.parts.append(_Part(name_of(block.text), block.level, index))
            elif block.kind is Kind.PARAGRAPH:
                self.parts[-1].paragraphs.append(index)
                self.parts[-1].size += len(block.text)
        self.is_paper = any(
            part.name is Name.ABSTRACT
            or (part.name is Name.STANDARD and self._title(part).endswith(_PAPER_PARTS))
            for part in self.parts
        )

    def assign(self) -> list[Role]:
        self._mark_abstract()
        self._mark_sections()
        self._mark_paragraphs()
        return self.roles

    def _mark(self, part: _Part, role: Role, paragraphs: Sequence[int] | None = None) -> None:
        for index in part.paragraphs if paragraphs is None else paragraphs:
            self.roles[index] = role
        if part.heading is not None:
            self.roles[part.heading] = role

    def _subsections(self, position: int) -> list[_Part]:
        end = position + 1
        while end < len(self.parts) and self.parts[end].level > self.parts[position].level:
            end += 1
        return self.parts[position + 1 : end]

    def _mark_abstract(self) -> None:
        """Only one near the start: a later "Abstract" is a topic, or belongs to a chapter."""
        before = 0
        for position, part in enumerate(self.parts):
            following = self.parts[position + 1 : position + 2]
            opens_paper = self.is_paper and any(
                other.name in (Name.STANDARD, Name.KEYWORDS) for other in following
            )
            is_first = not any(
                other.name is Name.STANDARD for other in self.parts[max(0, position - 9) : position]
            )
            is_summary = (
                part.name is Name.SUMMARY and opens_paper and is_first and part.size < _LONGEST_ABSTRACT
            )
            if part.name is Name.ABSTRACT or (is_summary and Role.ABSTRACT not in self.roles):
                self._mark_abstract_at(position)
                if is_first:
                    self._mark_title_page(position)
                return
            if part.name in (Name.BODY, Name.STANDARD, Name.SUMMARY):
                before += part.size
            if before > 2 * _LONGEST_FRONT:
                return

    def _mark_title_page(self, position: int) -> None:
        """Authors and addresses stand before the abstract. A section of sentences there is body."""
        for part in self.parts[:position]:
            texts = [self.blocks[index].text for index in part.paragraphs]
            if part.size < _LONGEST_FRONT and (part.heading is None or not any(map(is_stopped, texts))):
                self._mark(part, Role.MATTER)

    def _mark_abstract_at(self, position: int) -> None:
        part = self.parts[position]
        if part.size > _LONGEST_ABSTRACT:
            # The body follows with no heading of its own.
            self._mark(part, Role.ABSTRACT, part.paragraphs[:1])
            return
        self._mark(part, Role.ABSTRACT)
        labels = self._subsections(position)
        if not labels and not part.paragraphs and Role.ABSTRACT not in self.roles[(part.heading or 0) + 1 :]:
            labels = self._flat_labels(position)
        if part.size + sum(label.size for label in labels) <= _LONGEST_ABSTRACT:
            for label in labels:
                if part.paragraphs and self._title(label).endswith("introduction"):
                    break
                self._mark(label, Role.MATTER if label.name is Name.KEYWORDS else Role.ABSTRACT)

    def _flat_labels(self, position: int) -> list[_Part]:
        """The labels of a structured abstract, where they look like the headings that follow it."""
        labels: dict[str, _Part] = {}
        for part in self.parts[position + 1 : position + 12]:
            title = self._title(part)
            if (
                part.name is not Name.STANDARD
                or title in labels
                or (labels and title.endswith("introduction"))
            ):
                break
            labels[title] = part
        return list(labels.values())

    def _title(self, part: _Part) -> str:
        return "" if part.heading is None else self.blocks[part.heading].text.strip(" .:").lower()

    def _mark_sections(self) -> None:
        closing_from = self._start_of_closing_run()
        closing_is_sure = self.is_paper or any(part.name in _CLOSING for part in self.parts[closing_from:])
        enclosing: _Part | None = None
        has_body = False
        for position, part in enumerate(self.parts):
            if enclosing and (part.level <= enclosing.level or part.name in (Name.APPENDIX, Name.STANDARD)):
                enclosing = None
            is_closing = position >= closing_from
            if enclosing:
                self._mark(part, Role.MATTER)
            elif part.name in (Name.CONTENTS, Name.KEYWORDS):
                self._mark_list(part)
            elif self._is_matter(position, is_closing, closing_is_sure, has_body):
                self._mark(part, Role.MATTER)
                # A heading set large on a title page does not hold the chapters after it.
                enclosing = part if has_body else None
            has_body = has_body or any(self.roles[index] is Role.BODY for index in part.paragraphs)

    def _start_of_closing_run(self) -> int:
        """Where the last sections begin that could all be matter, or are inside it, or are appendices."""
        start = len(self.parts)
        enclosing: _Part | None = None
        for position, part in enumerate(self.parts):
            if enclosing and part.level > enclosing.level:
                continue
            if part.name in (*_CLOSING, *_DOUBTFUL, Name.STATEMENT, Name.APPENDIX, Name.KEYWORDS):
                start, enclosing = min(start, position), part
            elif part.paragraphs:
                start, enclosing = len(self.parts), None
        return start

    def _is_matter(self, position: int, is_closing: bool, closing_is_sure: bool, has_body: bool) -> bool:
        part = self.parts[position]
        texts = [self.blocks[index].text for index in part.paragraphs]
        if part.name is Name.REFERENCES:
            citing = sum(could_be_reference(text) or not is_stopped(text) for text in texts)
            return is_closing or 2 * citing >= len(texts)
        is_short = part.size < _LONGEST_STATEMENT
        is_declared = is_short and any(map(_DECLARED.search, texts))
        if part.name is Name.STATEMENT and (self.is_paper or is_declared or (is_closing and closing_is_sure)):
            return True
        if part.name not in (*_DOUBTFUL, Name.STATEMENT):
            return part.name is Name.MATTER
        if part.name is Name.FUNDING and is_short and any(map(_FUNDED.search, texts)):
            return True
        if is_closing and has_body:
            is_list = 2 * sum(map(is_stopped, texts)) < len(texts)
            return closing_is_sure or (part.name is not Name.FUNDING and (is_short or is_list))
        neighbours = self.parts[position - 1 : position + 2]
        opens_paper = not has_body and self.is_paper and part.name is not Name.FUNDING
        return is_short and (opens_paper or any(other.name in _CLOSING for other in neighbours))

    def _mark_list(self, part: _Part) -> None:
        """Keywords and contents end where sentences begin, with or without a heading."""
        entries: list[int] = []
        for index in part.paragraphs:
            text = self.blocks[index].text
            is_keywords = part.name is Name.KEYWORDS and not entries and len(text) < _LONGEST_KEYWORDS
            is_listing = is_keywords and 4 * len(re.findall("[,;·]", text)) >= len(text.split()) - 3
            is_entry = part.name is Name.CONTENTS and len(text) < 100 and part.size > len(text) and entries
            if is_stopped(text) and not is_listing and not is_entry:
                break
            entries.append(index)
        if entries or not part.paragraphs:
            self._mark(part, Role.MATTER, entries)

    def _mark_paragraphs(self) -> None:
        """Matter with no heading: "Keywords: ...", "Funding: ...", a copyright line."""
        paragraphs = [index for part in self.parts for index in part.paragraphs]
        names = {index: run_in_name(self.blocks[index].text)[0] for index in paragraphs}
        self._mark_run_in_abstract(paragraphs, names)
        for position in unheaded_entries([self.blocks[index].text for index in paragraphs]):
            self.roles[paragraphs[position]] = Role.MATTER
        is_closing = True
        for index in reversed(paragraphs):
            name, text = names[index], self.blocks[index].text
            is_short = len(text) < _LONGEST_STATEMENT
            if (
                name is Name.MATTER
                or (name is Name.STATEMENT and (is_closing or self.is_paper or _DECLARED.search(text)))
                or (name is Name.KEYWORDS and len(text) < _LONGEST_KEYWORDS)
                or (name is Name.REFERENCES and (is_closing or could_be_reference(text)))
                or (name is Name.FUNDING and is_short and _FUNDED.search(text.partition(":")[2] or text))
                or (name in _DOUBTFUL and is_short and is_closing and index != paragraphs[0])
                or (is_short and _NOTICE.match(text))
            ):
                self.roles[index] = Role.MATTER
            is_closing = is_closing and self.roles[index] is not Role.BODY

    def _mark_run_in_abstract(self, paragraphs: list[int], names: dict[int, Name]) -> None:
        if Role.ABSTRACT in self.roles:
            return
        before = 0
        for index in paragraphs:
            if names[index] is Name.ABSTRACT:
                earlier = [part for part in self.parts[1:] if (part.heading or 0) < index]
                if all(part.name is Name.BODY and not self._title(part)[:1].isdigit() for part in earlier):
                    self.roles[:index] = [Role.MATTER] * index
                self.roles[index] = Role.ABSTRACT
                return
            before += len(self.blocks[index].text)
            if before > _LONGEST_FRONT:
                return

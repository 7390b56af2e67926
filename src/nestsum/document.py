"""A document as it was read: sections of paragraphs of sentences, each a span of one text."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from nestsum.errors import InputError, OptionError


class Box(NamedTuple):
    """One line of text on a PDF page: in points, in the page's own coordinates, before rotation and crop."""

    page: int
    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True, slots=True)
class Sentence:
    """`Document.text[start:end]`, with white space collapsed and line-end hyphens joined.

    In subtitles or HTML that were given as a string, the span also holds any timings and tags inside it.
    """

    index: int
    text: str
    start: int
    end: int
    page: int | None = None
    boxes: tuple[Box, ...] = ()
    speaker: str | None = None
    time: float | None = None
    """Seconds from the start of a recording."""


Paragraph = tuple[Sentence, ...]


class Reason(StrEnum):
    """Why text is not among the sentences that a summary is chosen from."""

    ABSTRACT = "abstract"
    FRONT_MATTER = "front matter"
    """Bylines, affiliations, keywords, a cover or an imprint."""
    STATEMENT = "statement"
    """Funding, thanks, competing interests and the like."""
    REFERENCE = "reference"
    FOOTNOTE = "footnote"
    CAPTION = "caption"
    FIGURE = "figure"
    TABLE = "table"
    CODE = "code"
    FORMULA = "formula"
    LABEL = "label"
    """A name, a date, an address or a field such as "Port: 8080"."""
    CONTENTS = "contents"
    FURNITURE = "page furniture"
    """Running heads, page numbers and line numbers."""
    CUE = "speaker or time"
    """What opens a turn, a subtitle or a quoted mail."""
    CLUTTER = "site clutter"
    COMMENT = "comment"
    DELETED = "deleted"
    REPEAT = "repeat"


@dataclass(frozen=True, slots=True)
class Omission:
    """Visible text that is in no sentence, heading, title or abstract. Only code keeps its lines."""

    text: str
    reason: Reason
    page: int | None = None
    section: tuple[str, ...] = ()
    start: int = 0
    """Where it stands in `Document.text`, or would: furniture, clutter, comments and deletions may not."""


@dataclass(frozen=True, slots=True)
class Aside:
    """What only a question reaches: a table row with its column names, a caption, a field or a statement.

    The abstract's sentences are asides too. Indices go on from those of the document's sentences. In plain
    text, which stays as it is, a row's span is its line, without the column names.
    """

    sentence: Sentence
    section: tuple[str, ...]
    reason: Reason


@dataclass(frozen=True, slots=True)
class Section:
    """A heading and the paragraphs up to the next one.

    `path` holds the headings from the top down to this one. Text under no heading has an empty
    title, and a parent heading may have no paragraphs.
    """

    title: str
    level: int
    path: tuple[str, ...]
    paragraphs: tuple[Paragraph, ...]


@dataclass(frozen=True, slots=True)
class Marks:
    """What people marked in a corpus record. Like a reference, it never reaches a model."""

    roles: tuple[str, ...] = ()
    items: tuple[tuple[str, ...], ...] = ()
    """With `roles`, one for each sentence: its codes in a checklist."""
    key: frozenset[int] = frozenset()
    evidence: frozenset[int] = frozenset()
    """For any of the record's questions."""


@dataclass(frozen=True, kw_only=True)
class Document:
    """The sentences that a summary may be chosen from, in their sections, in reading order.

    Front and back matter may stand in `text`, but is in no section. `abstract` is the document's
    own, as paragraphs of sentences, and a model may read it. `reference` is a corpus record's `summary`,
    and never reaches a model. `discourse` is the caller's own tree, as `with_discourse` sets it.
    """

    text: str
    sections: tuple[Section, ...]
    id: str = ""
    title: str = ""
    abstract: tuple[tuple[str, ...], ...] = ()
    reference: tuple[tuple[str, ...], ...] = ()
    marks: Marks | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str = ""
    language: str = ""
    omitted: tuple[Omission, ...] = ()
    asides: tuple[Aside, ...] = ()
    warnings: tuple[str, ...] = ()
    discourse: tuple[int, ...] | None = None

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(
            sentence
            for section in self.sections
            for paragraph in section.paragraphs
            for sentence in paragraph
        )

    @classmethod
    def from_sentences(cls, sentences: Iterable[str], *, id: str = "", title: str = "") -> "Document":
        """A document of the caller's own units. They are never split again, and keep their indices."""
        if isinstance(sentences, str):
            raise OptionError("from_sentences takes a list of strings: pass one string to read_text")
        units = list(sentences)
        if not units:
            raise InputError("the list of sentences is empty: pass at least one")
        spans, start = [], 0
        for index, unit in enumerate(units):
            if not isinstance(unit, str) or not unit.strip():
                raise InputError(f"sentence {index} is blank or not a string: remove it from the list")
            spans.append(Sentence(index, " ".join(unit.split()), start, start + len(unit)))
            start += len(unit) + 1
        return cls(text="\n".join(units), sections=(Section("", 1, (), (tuple(spans),)),), id=id, title=title)


def reference_of(document: Document) -> list[str]:
    """The sentences that a summary is scored against: a record's `summary`, or else the abstract."""
    return [sentence for paragraph in document.reference or document.abstract for sentence in paragraph]


def blinded(document: Document) -> Document:
    """What a model may read of a document that is scored or learned from: no reference, and no abstract."""
    return replace(document, abstract=(), reference=(), marks=None, asides=())

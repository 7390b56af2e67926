"""A document as it was read: sections of paragraphs of sentences, each a span of one text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from nestsum.errors import InputError, OptionError


@dataclass(frozen=True, slots=True)
class Sentence:
    """`Document.text[start:end]`, with white space collapsed and line-end hyphens joined."""

    index: int
    text: str
    start: int
    end: int
    page: int | None = None


Paragraph = tuple[Sentence, ...]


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


@dataclass(frozen=True, kw_only=True)
class Document:
    """The sentences that a summary may be chosen from, in their sections, in reading order.

    Front and back matter may stand in `text`, but is in no section. `abstract` is the author's own
    summary, as paragraphs of sentences: it never reaches a model. `discourse` is the caller's own
    discourse tree, as `with_discourse` sets it.
    """

    text: str
    sections: tuple[Section, ...]
    id: str = ""
    title: str = ""
    abstract: tuple[tuple[str, ...], ...] = ()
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

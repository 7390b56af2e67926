"""The result of summarizing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Protocol, get_args

from nestsum.document import Box, Document, Reason

Role = Literal["aim", "method", "finding", "conclusion", "limitation"]
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True, slots=True, kw_only=True)
class SummarySentence:
    """A sentence with its place in the document and the model's verdict on it.

    `score` is from 0 to 1. `rank` 1 is the first chosen; the sentences left out follow, in the order
    in which a longer summary would take them. `source` is the document's id in a merged summary.
    `role` is None unless the model is sure of one. `relevance`, from 0 to 1, comes with a query.
    `boxes` come from a PDF, and `speaker` and `time`, in seconds, from a transcript. `aside` marks
    what only a query reaches, such as a table row.
    """

    index: int
    text: str
    start: int
    end: int
    section: tuple[str, ...]
    page: int | None
    score: float
    rank: int
    selected: bool
    source: str | None = None
    role: Role | None = None
    relevance: float | None = None
    boxes: tuple[Box, ...] = ()
    speaker: str | None = None
    time: float | None = None
    aside: Reason | None = None


@dataclass(frozen=True, kw_only=True)
class Summary:
    """The chosen sentences of one document, or of several that were merged.

    `all_sentences` lists every sentence of `documents`, chosen or not, in reading order; with a query,
    each document's asides follow its sentences. `tokens` is the length of `text` by the caller's
    counter, if there was a token budget. `language`, `abstract`, `authors`, `year` and `doi` are the
    document's, and empty where it states none. `roles` are those that were asked for.
    """

    id: str
    title: str
    model: str
    all_sentences: tuple[SummarySentence, ...] = field(repr=False)
    documents: tuple[Document, ...] = field(repr=False)
    warnings: tuple[str, ...] = ()
    tokens: int | None = None
    query: str | None = None
    roles: tuple[Role, ...] = ()
    cite: bool = False
    language: str = ""
    abstract: tuple[tuple[str, ...], ...] = field(default=(), repr=False)
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str = ""

    @cached_property
    def sentences(self) -> tuple[SummarySentence, ...]:
        """The chosen sentences, in reading order."""
        return tuple(sentence for sentence in self.all_sentences if sentence.selected)

    @property
    def text(self) -> str:
        """The chosen sentences, joined by spaces. With `cite`, a line for each place, after its label."""
        if self.cite:
            return self.cited(self.sentences)
        return " ".join(sentence.text for sentence in self.sentences)

    def cited(self, sentences: Iterable[SummarySentence]) -> str:
        own_name = source_name(self.id, self.title)
        return cited_text((citation(one.source or own_name, one.section, one), one.text) for one in sentences)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        from nestsum.render.page import summary_fragment

        return summary_fragment(self)


class Located(Protocol):
    @property
    def page(self) -> int | None: ...
    @property
    def speaker(self) -> object: ...
    @property
    def time(self) -> object: ...


def locators(sentence: Located) -> list[str]:
    """Where to find a sentence within its section: its page, or its speaker and time."""
    found = [
        f"p. {sentence.page}" if sentence.page else "",
        sentence.speaker if isinstance(sentence.speaker, str) else "",
    ]
    if isinstance(sentence.time, int | float):
        minutes, seconds = divmod(int(sentence.time), 60)
        hours, minutes = divmod(minutes, 60)
        found.append(f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}")
    return list(filter(None, found))


def source_name(id: str, title: str) -> str:
    """What a citation calls a document that was summarized alone. Standard input has the id "-"."""
    return title if id in ("", "-") else id


def citation(source: str, section: Sequence[str], sentence: Located) -> str:
    """Such as "manual.pdf, Install › Linux, p. 3"."""
    return " ".join(", ".join(filter(None, [source, " › ".join(section), *locators(sentence)])).split())


def cited_text(labelled: Iterable[tuple[str, str]]) -> str:
    """A line for each label, with its sentences, so that no label is paid for twice."""
    lines: dict[str, list[str]] = {}
    for label, text in labelled:
        lines.setdefault(label, [f"[{label}]"] if label else []).append(text)
    return "\n".join(map(" ".join, lines.values()))

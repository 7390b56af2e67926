"""The result of summarizing."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

from nestsum.document import Box, Document, Reason

Role = Literal["aim", "method", "finding", "conclusion", "limitation"]
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True, slots=True, kw_only=True)
class SummarySentence:
    """A sentence with its place in the document and the model's verdict on it.

    `score` is from 0 to 1. `rank` 1 is the first chosen; the sentences left out follow, in the order
    in which a longer summary would take them. `source` is the document's id in a merged summary.
    `role` is None unless the model is sure of one. `relevance`, from 0 to 1, comes with a query.
    `boxes` come from a PDF, and `speaker` and `time`, in seconds, from a transcript.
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

    `all_sentences` lists every sentence of `documents`, chosen or not, in reading order. `tokens`
    is the length of `text` by the caller's counter, if there was a token budget. `language`,
    `abstract`, `authors`, `year` and `doi` are the document's, and empty where it states none.
    """

    id: str
    title: str
    model: str
    all_sentences: tuple[SummarySentence, ...] = field(repr=False)
    documents: tuple[Document, ...] = field(repr=False)
    warnings: tuple[str, ...] = ()
    tokens: int | None = None
    query: str | None = None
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
        """The chosen sentences, joined by spaces."""
        return " ".join(sentence.text for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        from nestsum.render.page import summary_fragment

        return summary_fragment(self)

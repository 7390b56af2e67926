"""The result of summarizing."""

from dataclasses import dataclass, field
from functools import cached_property

from nestsum.document import Document


@dataclass(frozen=True, slots=True, kw_only=True)
class SummarySentence:
    """A sentence with its place in the document and the model's verdict on it.

    `score` is from 0 to 1. `rank` 1 is the first chosen; the sentences left out follow, in the order
    in which a longer summary would take them. `source` is the document's id in a merged summary.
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


@dataclass(frozen=True, kw_only=True)
class Summary:
    """The chosen sentences of one document, or of several that were merged.

    `all_sentences` lists every sentence of `documents`, chosen or not, in reading order. `tokens`
    is the length of `text` by the caller's counter, if there was a token budget.
    """

    id: str
    title: str
    model: str
    all_sentences: tuple[SummarySentence, ...] = field(repr=False)
    documents: tuple[Document, ...] = field(repr=False)
    warnings: tuple[str, ...] = ()
    tokens: int | None = None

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

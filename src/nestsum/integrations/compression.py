"""Shortens retrieved chunks for a question. The LangChain and LlamaIndex classes only wrap this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from nestsum.errors import BudgetError
from nestsum.language.words import count_words
from nestsum.options import Options
from nestsum.summarizer import Summarizer
from nestsum.summary import SummarySentence

ADDED_KEYS = ("nestsum_spans", "nestsum_pages", "nestsum_relevance")
# What loaders call a chunk's page.
_PAGE_KEYS = ("page", "page_label", "page_number")

_summarizer = lru_cache(maxsize=4)(Summarizer)


@dataclass(frozen=True)
class Excerpt:
    """What is kept of the chunk at `position`, and its metadata with ours added."""

    position: int
    text: str
    metadata: dict[str, Any]


class Compression(BaseModel):
    """At most one budget, for all the chunks together. With none, every relevant sentence is kept."""

    model_config = ConfigDict(extra="forbid")

    words: int | None = None
    tokens: int | None = None
    count_tokens: Callable[[str], int] | None = None
    sentences: int | None = None
    ratio: float | None = None
    model: str | Path = "fast"

    def model_post_init(self, context: Any, /) -> None:
        """A wrong budget or model fails here, and not at the first question."""
        Options(**self._budget())
        _summarizer(self.model)

    def _budget(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Compression.model_fields if name != "model"}

    def excerpts(self, chunks: Sequence[tuple[str, Mapping[str, Any]]], query: str | None) -> list[Excerpt]:
        """In the order of the chunks, each given as its text and metadata. Those with nothing to say go."""
        texts = [text for text, _ in chunks]
        chosen, without_prose = self._choose(texts, query)
        # The headings count too.
        while not self._fits(kept := _by_chunk(chosen)):
            chosen.remove(max(chosen, key=lambda sentence: sentence.rank))
        whole = set()
        for position in without_prose:
            if texts[position].strip() and self._fits(trial := kept | {position: texts[position]}):
                kept = trial
                whole.add(position)

        excerpts = []
        for position in sorted(kept):
            own, metadata = [one for one in chosen if _position(one) == position], chunks[position][1]
            # A sentence that the chunk's end cut short may have been completed from its neighbour.
            length = len(texts[position])
            spans = [[0, length]] if position in whole else [[one.start, min(one.end, length)] for one in own]
            pages = [metadata[key] for key in _PAGE_KEYS if metadata.get(key) is not None][:1]
            pages = pages or sorted({one.page for one in own if one.page})
            relevance = max((one.relevance or 0.0 for one in own), default=0.0)
            added = dict(zip(ADDED_KEYS, (spans, pages, relevance), strict=True))
            excerpts.append(Excerpt(position, kept[position], {**metadata, **added}))
        return excerpts

    def _choose(self, texts: Sequence[str], query: str | None) -> tuple[list[SummarySentence], list[int]]:
        """The chosen sentences, and the positions of the chunks that have no prose."""
        if not texts:
            return [], []
        merge = _summarizer(self.model).merge
        try:
            summary = merge(texts, query=query, **self._budget())
            chosen = list(summary.sentences)
        except BudgetError:  # No sentence fits, but a chunk without prose may.
            summary, chosen = merge(texts, query=query), []
        return chosen, [position for position, one in enumerate(summary.documents) if not one.sentences]

    def _fits(self, kept: Mapping[int, str]) -> bool:
        limit, count = self.tokens or self.words, self.count_tokens or count_words
        return (
            not (limit and kept) or count("\n\n".join(kept[position] for position in sorted(kept))) <= limit
        )


def _position(sentence: SummarySentence) -> int:
    return int(sentence.source or 1) - 1


def _by_chunk(chosen: Sequence[SummarySentence]) -> dict[int, str]:
    """Each chunk's sentences under their headings, without which "Linux" and "Windows" read the same."""
    ordered = sorted(chosen, key=lambda sentence: (_position(sentence), sentence.start))
    return {
        position: "\n\n".join(
            "\n".join(filter(None, [" › ".join(section), *(one.text for one in run)]))
            for section, run in groupby(own, lambda one: one.section)
        )
        for position, own in groupby(ordered, _position)
    }

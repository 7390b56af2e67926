"""The things that an evaluation compares: models, Lead and the oracle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile
from typing import Protocol

from nestsum.document import Document, blinded, reference_of
from nestsum.evaluation.oracle import greedy_oracle
from nestsum.evaluation.token_counts import token_counter
from nestsum.settings import SelectionMethod
from nestsum.summarizer import Summarizer

LEAD = "lead"
ORACLE = "oracle"


@dataclass(frozen=True, slots=True)
class Extract:
    """A summary's sentences, and the indices of those that stand in the document."""

    sentences: Sequence[str]
    indices: Sequence[int]
    limitation: Sequence[int] | None = None
    """The answer to `role="limitation"`, where people marked limitations."""


class System(Protocol):
    name: str
    signature: str
    """Whatever decides this system's output: its weights or content, and its settings."""

    def extract(self, document: Document) -> Extract:
        """Raises a NestsumError if there is no summary of this document."""


def is_scored_by_rouge(document: Document) -> bool:
    """A record with marks and no `summary` is scored by its marks alone, so its abstract may be read."""
    return bool(document.reference) or document.marks is None


class ModelSystem:
    def __init__(
        self,
        summarizer: Summarizer,
        *,
        name: str | None = None,
        sentences: int | None = None,
        words: int | None = None,
        selection: SelectionMethod | None = None,
    ) -> None:
        self.name = name or summarizer.name
        length = f"n={sentences}" if sentences else f"words={words}" if words else "n=auto"
        self.signature = ",".join(filter(None, (summarizer.fingerprint, length, selection)))
        self._summarizer = summarizer
        self._sentences, self._words, self._selection = sentences, words, selection

    def extract(self, document: Document) -> Extract:
        shown = blinded(document) if is_scored_by_rouge(document) else replace(document, marks=None)
        chosen = self._summarizer.summarize(
            shown, sentences=self._sentences, words=self._words, selection=self._selection
        ).sentences
        limitation = None
        if document.marks and "limitation" in document.marks.roles and self.name != LEAD:
            answer = self._summarizer.summarize(shown, sentences=1, role="limitation")
            limitation = [sentence.index for sentence in answer.sentences]
        return Extract([one.text for one in chosen], [one.index for one in chosen], limitation)


class OracleSystem:
    """The greedy oracle, if need be capped, or confined to the sentences within the first `max_tokens`."""

    def __init__(
        self, *, max_sentences: int | None = None, max_tokens: int | None = None, tokenizer: str | None = None
    ) -> None:
        self.name = ORACLE
        self.signature = "greedy" + (f",n<={max_sentences}" if max_sentences else "")
        if max_tokens:
            self.signature += f",input<={max_tokens},tokenizer={tokenizer or 'words'}"
        self._max_sentences, self._max_tokens = max_sentences, max_tokens
        self._count_tokens = token_counter(tokenizer)

    def extract(self, document: Document) -> Extract:
        texts = [sentence.text for sentence in document.sentences]
        if limit := self._max_tokens:
            fitting = takewhile(lambda total: total <= limit, accumulate(map(self._count_tokens, texts)))
            texts = texts[: max(1, len(list(fitting)))]
        chosen = greedy_oracle(texts, reference_of(document), max_sentences=self._max_sentences)
        return Extract([texts[index] for index in chosen], chosen)

"""What a pretrained encoder gives the network: a vector for each sentence, and for each title."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from nestsum.arrays import Array, Arrays
from nestsum.config import EncoderConfig
from nestsum.features.analysis import Analysis
from nestsum.runtime.encoder import SentenceVectors
from nestsum.runtime.passages import PassageEncoder
from nestsum.runtime.tokens import MarkerTokenizer

TITLE_PREFIX = "title_"


class EncodedFeatures(Protocol):
    def count_read(self, sentences: Sequence[str]) -> int:
        """How many of a document's sentences are read."""

    def inputs(self, analysis: Analysis, sentences: slice, hierarchy: Array) -> Arrays:
        """`vectors` [sentences, width] of one window, whose hierarchical positions are given."""

    def title_inputs(self, titles: Sequence[str]) -> Arrays:
        """`title_vectors` [titles, width]: the sum of each title's token states."""


@dataclass(frozen=True)
class SentenceFeatures:
    """Each sentence is read alone."""

    encoder: SentenceVectors

    def count_read(self, sentences: Sequence[str]) -> int:
        return len(sentences)

    def inputs(self, analysis: Analysis, sentences: slice, hierarchy: Array) -> Arrays:
        return {"vectors": self.encoder.encode(analysis.texts[sentences])}

    def title_inputs(self, titles: Sequence[str]) -> Arrays:
        return {"title_vectors": self.encoder.encode(titles) * self.encoder.token_counts(titles)[:, None]}


@dataclass(frozen=True)
class PassageFeatures:
    """Sentences are read together. With no `encoder`, tokens stand in for vectors: it is being fine-tuned."""

    config: EncoderConfig
    tokenizer: MarkerTokenizer
    encoder: PassageEncoder | None

    def count_read(self, sentences: Sequence[str]) -> int:
        return self.tokenizer.count_read(sentences)

    def inputs(self, analysis: Analysis, sentences: slice, hierarchy: Array) -> Arrays:
        tokens = self.tokenizer.tokenize(analysis.texts[sentences]).inputs(hierarchy)
        if self.encoder is None:
            return tokens
        return {"vectors": self.encoder.vectors(tokens, self.config.pooling)}

    def title_inputs(self, titles: Sequence[str]) -> Arrays:
        tokens = self.tokenizer.tokenize(titles, alone=True).inputs()
        if self.encoder is None:
            return {TITLE_PREFIX + name: array for name, array in tokens.items()}
        return {"title_vectors": self.encoder.vectors(tokens, "sum")}

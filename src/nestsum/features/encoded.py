"""What a pretrained encoder gives the network: a vector for each sentence, and for each title."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from nestsum.encoders.passage_encoder import PassageEncoder, pooled, token_states
from nestsum.encoders.sentence_encoder import SentenceStates
from nestsum.encoders.tokens import MarkerTokenizer
from nestsum.features.analysis import Analysis
from nestsum.settings import EncoderConfig
from nestsum.support.arrays import Array, Arrays

TITLE_PREFIX = "title_"


@dataclass(frozen=True)
class TokenReading:
    """One window, token by token."""

    inputs: Arrays
    """The same as `EncodedFeatures.inputs` gives."""
    offsets: Sequence[Array]
    """Each sentence's [tokens, 2], from its marker to its separator."""
    states: Array | None
    """[tokens, width], unless the encoder is being fine-tuned."""


class EncodedFeatures(Protocol):
    def count_read(self, sentences: Sequence[str]) -> int:
        """How many of a document's sentences are read."""

    def inputs(self, analysis: Analysis, sentences: slice, hierarchy: Array) -> Arrays:
        """`vectors` [sentences, width] of one window, whose hierarchical positions are given."""

    def tokens(self, analysis: Analysis, sentences: slice, hierarchy: Array) -> TokenReading: ...

    def title_inputs(self, titles: Sequence[str]) -> Arrays:
        """`title_vectors` [titles, width]: the sum of each title's token states."""


@dataclass(frozen=True)
class SentenceFeatures:
    """Each sentence is read alone."""

    encoder: SentenceStates

    def count_read(self, sentences: Sequence[str]) -> int:
        return len(sentences)

    def inputs(self, analysis: Analysis, sentences: slice, hierarchy: Array) -> Arrays:
        return {"vectors": self.encoder.encode(analysis.texts[sentences])}

    def tokens(self, analysis: Analysis, sentences: slice, hierarchy: Array) -> TokenReading:
        texts = analysis.texts[sentences]
        states = self.encoder.token_states(texts)
        vectors = np.array([own.mean(axis=0) for own in states])
        return TokenReading({"vectors": vectors}, self.encoder.token_offsets(texts), np.concatenate(states))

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

    def tokens(self, analysis: Analysis, sentences: slice, hierarchy: Array) -> TokenReading:
        tokens = self.tokenizer.tokenize(analysis.texts[sentences])
        inputs, offsets = tokens.inputs(hierarchy), np.split(tokens.offsets, tokens.markers[1:])
        if self.encoder is None:
            return TokenReading(inputs, offsets, None)
        states = token_states(self.encoder.runner, inputs)
        return TokenReading({"vectors": pooled(states, tokens.markers, self.config.pooling)}, offsets, states)

    def title_inputs(self, titles: Sequence[str]) -> Arrays:
        tokens = self.tokenizer.tokenize(titles, alone=True).inputs()
        if self.encoder is None:
            return {TITLE_PREFIX + name: array for name, array in tokens.items()}
        return {"title_vectors": self.encoder.vectors(tokens, "sum")}

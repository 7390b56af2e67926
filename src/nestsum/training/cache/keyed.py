"""Examples that hold the keys of a frozen encoder's vectors, so that the vectors are stored only once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from nestsum.encoders.tokens import passes
from nestsum.features.analysis import Analysis
from nestsum.features.encoded import EncodedFeatures, PassageFeatures, SentenceFeatures
from nestsum.support.arrays import Array, Arrays
from nestsum.training.cache.results import KEY_BYTES, Table, key_of
from nestsum.training.cache.vectors import CachedEncoder, CachedPassageEncoder, pass_source

_KEYS = "vector_keys"


@dataclass(frozen=True)
class _KeyedSentences(SentenceFeatures):
    def inputs(self, analysis: Analysis, sentences: slice, hierarchy: Array) -> Arrays:
        texts = analysis.texts[sentences]
        self.encoder.encode(texts)
        return _keys([text.encode() for text in texts])


@dataclass(frozen=True)
class _KeyedPassages(PassageFeatures):
    def inputs(self, analysis: Analysis, sentences: slice, hierarchy: Array) -> Arrays:
        assert self.encoder
        tokens = self.tokenizer.tokenize(analysis.texts[sentences]).inputs(hierarchy)
        self.encoder.vectors(tokens, self.config.pooling)
        return _keys([pass_source(one, self.config.pooling) for one in passes(tokens)])


def keyed(
    encoded: EncodedFeatures | None,
) -> tuple[EncodedFeatures | None, Callable[[Arrays], Arrays] | None]:
    """Features that give keys where they can, and what puts the vectors back into an example."""
    if isinstance(encoded, SentenceFeatures) and isinstance(encoded.encoder, CachedEncoder):
        return _KeyedSentences(encoded.encoder), partial(_with_vectors, encoded.encoder.table)
    if isinstance(encoded, PassageFeatures) and isinstance(encoded.encoder, CachedPassageEncoder):
        features = _KeyedPassages(encoded.config, encoded.tokenizer, encoded.encoder)
        return features, partial(_with_vectors, encoded.encoder.table)
    return encoded, None


def _keys(sources: Sequence[bytes]) -> Arrays:
    return {_KEYS: np.frombuffer(b"".join(map(key_of, sources)), np.uint8).reshape(-1, KEY_BYTES)}


def _with_vectors(table: Table, example: Arrays) -> Arrays:
    if _KEYS in example:
        vectors = table.joined([key.tobytes() for key in example.pop(_KEYS)])
        example["vectors"] = vectors.reshape(len(example["mask"]), -1)
    return example

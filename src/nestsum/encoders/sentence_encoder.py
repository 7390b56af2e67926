"""A frozen pretrained encoder, as its publisher exported it to ONNX, that reads each sentence alone."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

import numpy as np

from nestsum.encoders.hub import fetch, load_tokenizer
from nestsum.encoders.session import Session
from nestsum.errors import ModelError
from nestsum.settings import OnnxEncoderConfig
from nestsum.support.arrays import Array

_MOST_THREADS = 8


class SentenceVectors(Protocol):
    def encode(self, sentences: Sequence[str]) -> Array:
        """[sentences, width]"""

    def token_counts(self, sentences: Sequence[str]) -> Array:
        """[sentences] how many token states each vector is the mean of."""


class SentenceStates(SentenceVectors, Protocol):
    def token_states(self, sentences: Sequence[str]) -> list[Array]:
        """Each sentence's [tokens, width], from its marker to its separator."""

    def token_offsets(self, sentences: Sequence[str]) -> list[Array]:
        """Each sentence's [tokens, 2]: the characters of each token."""


class OnnxEncoder:
    """Each sentence is read alone, so its vector depends on nothing else, even with int8 weights."""

    def __init__(self, config: OnnxEncoderConfig, *, threads: int | None = None) -> None:
        self.config = config
        self._threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)
        self._tokenizer = load_tokenizer(fetch(config.name, "tokenizer.json", config.revision))
        self._tokenizer.enable_truncation(config.max_tokens)
        self._session = Session(fetch(config.name, config.file, config.revision), is_large=True)

    def encode(self, sentences: Sequence[str]) -> Array:
        """[sentences, width] the mean of each sentence's token states."""
        vectors = np.empty((len(sentences), self.config.width), np.float32)
        means = self._map(lambda sentence: self._states(sentence).mean(axis=0), sentences)
        for row, vector in zip(vectors, means, strict=True):
            row[:] = vector
        return vectors

    def token_counts(self, sentences: Sequence[str]) -> Array:
        return np.array([len(self._tokenizer.encode(sentence).ids) for sentence in sentences], np.float32)

    def token_states(self, sentences: Sequence[str]) -> list[Array]:
        return list(self._map(self._states, sentences))

    def token_offsets(self, sentences: Sequence[str]) -> list[Array]:
        return [np.array(self._tokenizer.encode(sentence).offsets) for sentence in sentences]

    def _map(self, read: Callable[[str], Array], sentences: Sequence[str]) -> Iterator[Array]:
        # One sentence is too little work to share among threads, so each takes whole sentences.
        pool = ThreadPoolExecutor(self._threads)
        try:
            yield from pool.map(read, sentences)
        finally:
            pool.shutdown(cancel_futures=True)

    def _states(self, sentence: str) -> Array:
        ids = np.array(self._tokenizer.encode(sentence).ids)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(inputs)["last_hidden_state"]
        if states.shape[1] != self.config.width:
            raise ModelError(
                f"{self.config.name}: its vectors are not {self.config.width} wide: "
                f"set the encoder's width to {states.shape[1]}"
            )
        return states

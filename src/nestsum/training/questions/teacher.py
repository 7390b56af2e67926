"""MiniLM in PyTorch, which the word vectors learn from."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from nestsum.support.arrays import Array

NAME = "sentence-transformers/all-MiniLM-L6-v2"
_MAX_TOKENS = 64
_BATCH_TOKENS = 1024


class Teacher:
    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(NAME)
        # Half precision is faster only where the processor has instructions for it.
        self._dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
        self._network = AutoModel.from_pretrained(NAME).eval().to(self._dtype)

    @property
    def vocabulary(self) -> dict[str, int]:
        return dict(self._tokenizer.get_vocab())

    def encode(self, sentences: Sequence[str]) -> Array:
        """[sentences, width] of length 1."""
        return self._means(self._ids(sentences))

    def encode_pieces(self, ids: Sequence[int]) -> Array:
        """[pieces, width] of length 1: each piece of the vocabulary, read alone."""
        return self._means([[self._tokenizer.cls_token_id, id, self._tokenizer.sep_token_id] for id in ids])

    def _ids(self, sentences: Sequence[str]) -> list[list[int]]:
        return list(self._tokenizer(list(sentences), truncation=True, max_length=_MAX_TOKENS)["input_ids"])

    def _means(self, ids: list[list[int]]) -> Array:
        vectors = np.empty((len(ids), self._network.config.hidden_size), np.float32)
        for place, states in self._read(ids):
            vectors[place] = states.mean(axis=0)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def _read(self, ids: list[list[int]]) -> Iterator[tuple[int, Array]]:
        waiting = sorted(range(len(ids)), key=lambda place: len(ids[place]))
        while waiting:
            longest = len(ids[waiting[-1]])
            batch = [waiting.pop()]
            while waiting and len(batch) * longest < _BATCH_TOKENS and len(ids[waiting[-1]]) > 0.7 * longest:
                batch.append(waiting.pop())
            padded = torch.tensor([ids[place] + [0] * (longest - len(ids[place])) for place in batch])
            with torch.inference_mode():
                states = self._network(padded, attention_mask=padded > 0).last_hidden_state.float().numpy()
            for place, own in zip(batch, states, strict=True):
                yield place, own[: len(ids[place])]

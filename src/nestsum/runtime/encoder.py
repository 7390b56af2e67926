"""A frozen pretrained encoder, as its publisher exported it to ONNX."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from nestsum.arrays import Array
from nestsum.config import OnnxEncoderConfig
from nestsum.errors import ModelError
from nestsum.runtime.session import Session


class SentenceVectors(Protocol):
    def encode(self, sentences: Sequence[str]) -> Array:
        """[sentences, width]"""


class OnnxEncoder:
    """Each sentence is read alone, so its vector depends on nothing else, even with int8 weights."""

    def __init__(self, config: OnnxEncoderConfig, *, threads: int | None = None) -> None:
        from tokenizers import Tokenizer

        self._width = config.width
        self._tokenizer = Tokenizer.from_file(str(fetch(config.name, "tokenizer.json", config.revision)))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(config.max_tokens)
        self._session = Session(fetch(config.name, config.file, config.revision), threads=threads)

    def encode(self, sentences: Sequence[str]) -> Array:
        """[sentences, width] the mean of each sentence's token states."""
        vectors = np.empty((len(sentences), self._width), np.float32)
        for vector, sentence in zip(vectors, sentences, strict=True):
            ids = np.array(self._tokenizer.encode(sentence).ids)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            vector[:] = self._session.run(inputs)["last_hidden_state"].mean(axis=0)
        return vectors


def fetch(name: str, file: str, revision: str) -> Path:
    """A file of a folder, or of a model on the hub, which is downloaded once."""
    if Path(name).is_dir():
        return Path(name, file)
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, file, revision=revision))
    except Exception as error:  # The hub's errors and its HTTP client's share no narrower base.
        raise ModelError(
            f"{name}: the encoder's {file} is not on this machine, and could not be downloaded from "
            "huggingface.co: run once while online, copy ~/.cache/huggingface from a machine that has, "
            "or use --model fast"
        ) from error

"""A frozen encoder's vectors, kept on disk and shared by every run that uses it."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec
import numpy as np

from nestsum.arrays import Array, Arrays
from nestsum.cache import cache_folder
from nestsum.config import EncoderConfig, OnnxEncoderConfig, Settings
from nestsum.features.encoded import PassageFeatures, SentenceFeatures
from nestsum.runtime.encoder import OnnxEncoder
from nestsum.runtime.passages import PassageEncoder, Pooling, Runner
from nestsum.scoring.model import Model, NetworkScorer


class _Table:
    """Arrays in half precision, by what they were computed from."""

    def __init__(self, settings: Settings) -> None:
        name = hashlib.sha256(msgspec.json.encode(settings)).hexdigest()[:24]
        self._db = sqlite3.connect(cache_folder("vectors") / f"{name}.sqlite", timeout=600)
        self._db.executescript(
            """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB);"""
        )

    def get(self, sources: Sequence[bytes], compute: Callable[[list[int]], Array]) -> Array:
        """A flat row for each source. `compute` is given the places of those that are new."""
        keys = [hashlib.blake2b(source, digest_size=16).digest() for source in sources]
        query = "SELECT key, vector FROM vectors WHERE key = ?"
        known = dict(row for key in keys for row in self._db.execute(query, (key,)))
        if missing := {key: place for place, key in enumerate(keys) if key not in known}:
            rows = compute(list(missing.values())).astype(np.float16)
            fresh = {key: row.tobytes() for key, row in zip(missing, rows, strict=True)}
            with self._db:
                self._db.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", fresh.items())
            known |= fresh
        return np.array([np.frombuffer(known[key], np.float16) for key in keys], np.float32)


class CachedEncoder:
    def __init__(self, config: OnnxEncoderConfig, *, threads: int | None = None) -> None:
        self._encoder = OnnxEncoder(config, threads=threads)
        self._table = _Table(config)

    def encode(self, sentences: Sequence[str]) -> Array:
        return self._table.get(
            [sentence.encode() for sentence in sentences],
            lambda places: self._encoder.encode([sentences[place] for place in places]),
        )

    def token_counts(self, sentences: Sequence[str]) -> Array:
        return self._encoder.token_counts(sentences)


class CachedPassageEncoder(PassageEncoder):
    def __init__(self, runner: Runner, config: EncoderConfig) -> None:
        super().__init__(runner)
        self._table = _Table(msgspec.structs.replace(config, max_tokens=None))

    def pass_vectors(self, inputs: Arrays, pooling: Pooling) -> Array:
        compute = super().pass_vectors
        source = pooling.encode() + inputs["input_ids"].tobytes()
        flat = self._table.get([source], lambda _: compute(inputs, pooling)[None])
        return flat.reshape(len(inputs["markers"]), -1)


def with_cached_vectors(model: Model, *, threads: int | None = None) -> Model:
    """The same model, for documents that training has encoded or will. It serves one thread only."""
    if not isinstance(model.scorer, NetworkScorer):
        return model
    featurizer = model.scorer.featurizer
    encoded = featurizer.encoded
    if featurizer.config.sentence_encoder:
        encoded = SentenceFeatures(CachedEncoder(featurizer.config.sentence_encoder, threads=threads))
    elif isinstance(encoded, PassageFeatures) and encoded.encoder and not encoded.config.finetune:
        encoded = replace(encoded, encoder=CachedPassageEncoder(encoded.encoder.runner, encoded.config))
    return replace(model, scorer=replace(model.scorer, featurizer=replace(featurizer, encoded=encoded)))

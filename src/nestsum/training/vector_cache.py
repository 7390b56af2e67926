"""A frozen encoder's sentence vectors, kept on disk and shared by every run that uses it."""

import hashlib
import sqlite3
from collections.abc import Sequence

import msgspec
import numpy as np

from nestsum.arrays import Array
from nestsum.cache import cache_folder
from nestsum.config import OnnxEncoderConfig
from nestsum.runtime.encoder import OnnxEncoder


class CachedEncoder:
    def __init__(self, config: OnnxEncoderConfig, *, threads: int | None = None) -> None:
        self._encoder = OnnxEncoder(config, threads=threads)
        name = hashlib.sha256(msgspec.json.encode(config)).hexdigest()[:24]
        self._db = sqlite3.connect(cache_folder("vectors") / f"{name}.sqlite", timeout=600)
        self._db.executescript(
            """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB);"""
        )

    def encode(self, sentences: Sequence[str]) -> Array:
        keys = [hashlib.blake2b(sentence.encode(), digest_size=16).digest() for sentence in sentences]
        query = "SELECT key, vector FROM vectors WHERE key = ?"
        known = dict(row for key in keys for row in self._db.execute(query, (key,)))
        missing = {key: sentence for key, sentence in zip(keys, sentences, strict=True) if key not in known}
        vectors = self._encoder.encode(list(missing.values())).astype(np.float16)
        fresh = {key: vector.tobytes() for key, vector in zip(missing, vectors, strict=True)}
        with self._db:
            self._db.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", fresh.items())
        known |= fresh
        return np.array([np.frombuffer(known[key], np.float16) for key in keys], np.float32)

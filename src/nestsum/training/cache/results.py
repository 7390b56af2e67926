"""Results on disk, found by what they were computed from."""

import hashlib
from collections.abc import Callable, Iterable, Sequence

import msgspec
import numpy as np

from nestsum.errors import ModelError
from nestsum.support.arrays import Array
from nestsum.support.cache import cache_folder
from nestsum.training.cache.creation import open_database

KEY_BYTES = 16


def key_of(source: bytes) -> bytes:
    return hashlib.blake2b(source, digest_size=KEY_BYTES).digest()


class Table:
    def __init__(self, settings: object) -> None:
        name = hashlib.sha256(msgspec.json.encode(settings)).hexdigest()[:24]
        schema = "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)"
        self._db = open_database("vectors", name, schema)

    def blobs(self, sources: Sequence[bytes], compute: Callable[[list[int]], Iterable[bytes]]) -> list[bytes]:
        """One for each source. `compute` is given the places of those that are new."""
        keys = list(map(key_of, sources))
        known = self._known(keys)
        if missing := {key: place for place, key in enumerate(keys) if key not in known}:
            fresh = dict(zip(missing, compute(list(missing.values())), strict=True))
            with self._db:
                self._db.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", fresh.items())
            known |= fresh
        return [known[key] for key in keys]

    def arrays(
        self, sources: Sequence[bytes], compute: Callable[[list[int]], Iterable[Array]]
    ) -> list[Array]:
        """Flat, and kept in half precision."""
        blobs = self.blobs(sources, lambda new: (row.astype(np.float16).tobytes() for row in compute(new)))
        return [np.frombuffer(blob, np.float16).astype(np.float32) for blob in blobs]

    def joined(self, keys: Sequence[bytes]) -> Array:
        """The arrays that were stored under these keys, end to end, in half precision."""
        known = self._known(keys)
        if not all(key in known for key in keys):
            raise ModelError(f"{cache_folder('vectors').parent}: part of the cache is gone: delete all of it")
        return np.frombuffer(b"".join(known[key] for key in keys), np.float16)

    def _known(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        query = "SELECT key, vector FROM vectors WHERE key = ?"
        return dict(row for key in keys for row in self._db.execute(query, (key,)))

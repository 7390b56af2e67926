"""Training examples on disk: built once, resumably, and read a batch at a time."""

import hashlib
from collections.abc import Container, Sequence

import msgspec
import numpy as np
from safetensors.numpy import load, save

from nestsum.support.arrays import Array, Arrays
from nestsum.training.cache.creation import open_database

# Raise this when reading or features change, so that no stale example is used.
EXAMPLES_VERSION = 2
_SCHEMA = """
CREATE TABLE IF NOT EXISTS documents (number INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS examples (document, part, size, arrays, UNIQUE (document, part));
"""


def cache_key(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode([EXAMPLES_VERSION, *parts])).hexdigest()[:24]


class Store:
    """The examples of one corpus under one set of settings."""

    def __init__(self, key: str) -> None:
        self._db = open_database("examples", key, _SCHEMA)

    def document_count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM documents").fetchone()[0])

    def add(self, document: int, examples: Sequence[Arrays]) -> None:
        rows = [
            (
                document,
                part,
                len(example["mask"]),
                save({name: _narrowed(array) for name, array in example.items()}),
            )
            for part, example in enumerate(examples)
        ]
        with self._db:
            self._db.execute("INSERT OR IGNORE INTO documents VALUES (?)", (document,))
            self._db.executemany("INSERT OR IGNORE INTO examples VALUES (?, ?, ?, ?)", rows)

    def index(self, documents: Container[int]) -> list[tuple[int, int, int]]:
        """The row, the number of sentences and the bytes of each example of these documents."""
        query = "SELECT document, rowid, size, length(arrays) FROM examples ORDER BY document, part"
        return [
            (row, size, length)
            for document, row, size, length in self._db.execute(query)
            if document in documents
        ]

    def example(self, row: int) -> Arrays:
        """Floats come back in half precision: `collate` widens them."""
        return load(self._db.execute("SELECT arrays FROM examples WHERE rowid = ?", (row,)).fetchone()[0])


def _narrowed(array: Array) -> Array:
    return np.ascontiguousarray(array, np.float16 if array.dtype.kind == "f" else None)


class Examples:
    """The examples of several stores, as one list."""

    def __init__(self, stores: Sequence[tuple[Store, Container[int]]]) -> None:
        rows = [(store, *entry) for store, documents in stores for entry in store.index(documents)]
        self._rows = [(store, row) for store, row, _, _ in rows]
        self.sizes = np.array([size for _, _, size, _ in rows])
        """In sentences."""
        self.lengths = np.array([length for _, _, _, length in rows])
        """In bytes."""

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int) -> Arrays:
        store, row = self._rows[index]
        return store.example(row)

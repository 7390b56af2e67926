"""Training examples on disk: built once, resumably, and read a batch at a time."""

import hashlib
from collections.abc import Callable, Container, Sequence

import msgspec
import numpy as np
from safetensors.numpy import load, save

from nestsum.support.arrays import Array, Arrays
from nestsum.training.cache.creation import open_database

# Raise this when reading or features change, so that no stale example is used.
EXAMPLES_VERSION = 3
# For an example that keeps a frozen encoder's vectors in place of its tokens.
_TOKENS_A_SENTENCE = 25
_SCHEMA = """
CREATE TABLE IF NOT EXISTS documents (number INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS examples (document, part, size, tokens, arrays, UNIQUE (document, part));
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
                len(example["token_ids"])
                if "token_ids" in example
                else _TOKENS_A_SENTENCE * len(example["mask"]),
                save({name: _narrowed(array) for name, array in example.items()}),
            )
            for part, example in enumerate(examples)
        ]
        with self._db:
            self._db.execute("INSERT OR IGNORE INTO documents VALUES (?)", (document,))
            self._db.executemany("INSERT OR IGNORE INTO examples VALUES (?, ?, ?, ?, ?)", rows)

    def index(self, documents: Container[int]) -> list[tuple[int, ...]]:
        """The row, the sentences, the tokens and the bytes of each example of these documents."""
        query = "SELECT document, rowid, size, tokens, length(arrays) FROM examples ORDER BY document, part"
        return [entry[1:] for entry in self._db.execute(query) if entry[0] in documents]

    def example(self, row: int) -> Arrays:
        """Floats come back in half precision: `collate` widens them."""
        return load(self._db.execute("SELECT arrays FROM examples WHERE rowid = ?", (row,)).fetchone()[0])


def _narrowed(array: Array) -> Array:
    return np.ascontiguousarray(array, np.float16 if array.dtype.kind == "f" else None)


class Examples:
    """The examples of several stores, as one list."""

    def __init__(
        self,
        stores: Sequence[tuple[Store, Container[int]]],
        completed: Callable[[Arrays], Arrays] | None = None,
    ) -> None:
        entries = [(store, entry) for store, documents in stores for entry in store.index(documents)]
        self._rows, self._completed = [(store, entry[0]) for store, entry in entries], completed
        sizes = np.array([entry[1:] for _, entry in entries], np.int64).reshape(-1, 3)
        self.sizes, self.tokens, self.lengths = sizes.T
        """Of each example: in sentences, in an encoder's tokens, and in bytes."""

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int) -> Arrays:
        store, row = self._rows[index]
        return self._completed(store.example(row)) if self._completed else store.example(row)

"""The terms that a model knows, and how common each is."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nestsum.features.terms import Terms, look_up
from nestsum.support.arrays import Array, best_first

PADDING, UNKNOWN = 0, 1
_MIN_DOCUMENTS = 3


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Each known term has a row in the embedding tables: padding, unknown, the words, the bigrams."""

    keys: Array
    """Sorted."""
    rows: Array
    """The row of each key."""
    idf: Array
    """By row."""
    word_rows: int

    def rows_of(self, terms: Terms) -> Array:
        """[terms] each term's row."""
        rows = look_up(terms.keys, self.keys, self.rows, UNKNOWN).astype(np.int64)
        words = rows[: terms.word_count]
        words[words >= self.word_rows] = UNKNOWN  # It shares its key with a bigram by chance.
        return rows

    def save(self, path: Path) -> None:
        np.savez(path, keys=self.keys, rows=self.rows, idf=self.idf, word_rows=self.word_rows)

    @classmethod
    def load(cls, path: Path) -> "Lexicon":
        with np.load(path) as stored:
            return cls(stored["keys"], stored["rows"], stored["idf"], int(stored["word_rows"]))


def count_lexicon(documents: Iterable[Terms], *, words: int, bigrams: int) -> Lexicon:
    """The lexicon of the terms that stand in the most documents."""
    word_keys, bigram_keys = [], []
    for terms in documents:
        word_keys.append(terms.keys[: terms.word_count])
        bigram_keys.append(terms.keys[terms.word_count :])
    common_words, word_counts = _commonest(word_keys, words)
    common_bigrams, bigram_counts = _commonest(bigram_keys, bigrams)
    keys = np.concatenate([common_words, common_bigrams])
    idf = np.log((len(word_keys) + 1) / np.concatenate([[1, 1], word_counts, bigram_counts]))
    order = np.argsort(keys, kind="stable")
    return Lexicon(keys[order], (order + 2).astype(np.int32), idf.astype(np.float32), len(common_words) + 2)


def _commonest(keys: list[Array], limit: int) -> tuple[Array, Array]:
    distinct, counts = np.unique(np.concatenate(keys), return_counts=True)
    kept = best_first(counts)[: min(limit, int((counts >= _MIN_DOCUMENTS).sum()))]
    return distinct[kept], counts[kept]

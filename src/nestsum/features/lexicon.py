"""The terms that a model knows, and how common each is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nestsum.features.terms import Terms
from nestsum.support.arrays import Array, best_first

PADDING, UNKNOWN = 0, 1
_MIN_DOCUMENTS = 3
_FEWEST_OF_A_LANGUAGE = 200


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
    by_language: bool = False
    """Whether each document's terms were those of its own language, without the names that open turns."""

    def rows_of(self, terms: Terms) -> Array:
        """[terms] each term's row."""
        rows = terms.values_in(self.keys, self.rows, UNKNOWN).astype(np.int64)
        words = rows[: terms.word_count]
        words[words >= self.word_rows] = UNKNOWN  # It shares its key with a bigram by chance.
        return rows

    def save(self, path: Path) -> None:
        np.savez(
            path,
            keys=self.keys,
            rows=self.rows,
            idf=self.idf,
            word_rows=self.word_rows,
            by_language=self.by_language,
        )

    @classmethod
    def load(cls, path: Path) -> "Lexicon":
        with np.load(path) as stored:
            by_language = bool(stored.get("by_language", False))
            return cls(stored["keys"], stored["rows"], stored["idf"], int(stored["word_rows"]), by_language)


def count_lexicon(
    documents: Iterable[tuple[str, Terms]], *, words: int, bigrams: int, by_language: bool = False
) -> Lexicon:
    """The lexicon of the terms that stand in the most documents. Each document comes with its language."""
    word_keys: dict[str, list[Array]] = {}
    bigram_keys: dict[str, list[Array]] = {}
    for language, terms in documents:
        group = language or "en" if by_language else "en"
        word_keys.setdefault(group, []).append(terms.keys[: terms.word_count])
        bigram_keys.setdefault(group, []).append(terms.keys[terms.word_count :])
    common_words, word_idf = _commonest(word_keys, words)
    common_bigrams, bigram_idf = _commonest(bigram_keys, bigrams)
    keys = np.concatenate([common_words, common_bigrams])
    unknown = np.log(sum(map(len, word_keys.values())) + 1)
    idf = np.concatenate([[unknown, unknown], word_idf, bigram_idf]).astype(np.float32)
    order = np.argsort(keys, kind="stable")
    return Lexicon(keys[order], (order + 2).astype(np.int32), idf, len(common_words) + 2, by_language)


def _commonest(keys: Mapping[str, list[Array]], limit: int) -> tuple[Array, Array]:
    """The keys, and their idf. A term counts in the one language in which most documents have it."""
    counted = [np.unique(np.concatenate(own), return_counts=True) for own in keys.values()]
    distinct, counts = map(np.concatenate, zip(*counted, strict=True))
    documents = np.repeat([len(own) for own in keys.values()], [len(own) for own, _ in counted])
    order = best_first(counts)[: int((counts >= _MIN_DOCUMENTS).sum())]
    kept = order[np.sort(np.unique(distinct[order], return_index=True)[1])][:limit]
    # A language with few documents is no evidence that its words are common.
    documents = np.maximum(documents, min(_FEWEST_OF_A_LANGUAGE, documents.max(initial=0)))
    return distinct[kept], np.log((documents[kept] + 1) / counts[kept])

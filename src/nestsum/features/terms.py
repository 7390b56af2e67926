"""Sentences as bags of terms: stemmed words and their bigrams, as ROUGE counts them."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain

import numpy as np

from nestsum.language.stems import stemmer
from nestsum.language.words import WORD, split_words
from nestsum.support.arrays import Array

_MAX_REMEMBERED_WORDS = 200_000


class _WordKeys(dict[str, int]):
    """A 32-bit key for each word's stem, the same in every process. It is odd for a number."""

    def __init__(self, stem: Callable[[str], str]) -> None:
        self._stem = stem

    def __missing__(self, word: str) -> int:
        key = zlib.crc32(self._stem(word).encode()) & ~1 | word[0].isdigit()
        if len(self) >= _MAX_REMEMBERED_WORDS:
            self.clear()
        self[word] = key
        return key


@cache
def _word_keys(language: str) -> _WordKeys:
    return _WordKeys(stemmer(language))


def word_spans(text: str) -> Array:
    """[words, 2] where each word that `terms_of` counts begins and ends."""
    return np.array([word.span() for word in WORD.finditer(text.lower())], np.int64).reshape(-1, 2)


@dataclass(frozen=True)
class Terms:
    """The terms of some sentences. Words are numbered from 0, and bigrams after them."""

    keys: Array
    """[terms] each term's key."""
    word_count: int
    parts: Array
    """[terms, 2] a bigram's two words; a word, twice."""
    tokens: Array
    """The words of all the sentences, end to end."""
    lengths: Array
    """[sentences] how many words each has."""
    sentence: Array
    """With `term` and `count`: how often each term stands in each sentence, sorted by sentence."""
    term: Array
    count: Array

    @cached_property
    def is_number(self) -> Array:
        """[terms] whether the term holds a number."""
        numbers: Array = (self.keys[self.parts[:, 0]] | self.keys[self.parts[:, 1]]) & 1
        return numbers

    def total(self, weights: Array | None = None) -> Array:
        """[terms] the sum of a weight for each entry; by default, how often the term occurs."""
        return np.bincount(self.term, self.count if weights is None else weights, len(self.keys))

    def counts_in(self, other: "Terms") -> Array:
        """[terms] how often each of these terms stands in `other`."""
        order = other.by_key
        return self.values_in(other.keys[order], other.total()[order], 0)

    @cached_property
    def by_key(self) -> Array:
        """The terms, in the order of their keys."""
        return np.argsort(self.keys)

    def values_in(self, sorted_keys: Array, values: Array, default: float) -> Array:
        """[terms] as `look_up` gives them. A search is several times as quick for keys that are in order."""
        found = np.empty(len(self.keys), values.dtype)
        found[self.by_key] = look_up(self.keys[self.by_key], sorted_keys, values, default)
        return found


def look_up(wanted: Array, sorted_keys: Array, values: Array, default: float) -> Array:
    """The value of each wanted key."""
    if not len(sorted_keys):
        return np.full(len(wanted), default, values.dtype)
    places = np.minimum(np.searchsorted(sorted_keys, wanted), len(sorted_keys) - 1)
    return np.where(sorted_keys[places] == wanted, values[places], default)


def terms_of(sentences: Sequence[str], language: str = "en") -> Terms:
    words = list(map(split_words, sentences))
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    token_keys = np.fromiter(
        map(_word_keys(language or "en").__getitem__, chain.from_iterable(words)), np.uint32
    )
    word_keys, tokens = np.unique(token_keys, return_inverse=True)
    owners = np.repeat(np.arange(len(words)), lengths)

    word_count = len(word_keys)
    inside = owners[1:] == owners[:-1]
    pairs, bigrams = np.unique((tokens[:-1] * word_count + tokens[1:])[inside], return_inverse=True)
    first, second = np.divmod(pairs, max(word_count, 1))
    keys = np.concatenate(
        [word_keys, (word_keys[first] + np.uint32(1)) * np.uint32(0x9E3779B1) ^ word_keys[second]]
    )

    entries = np.concatenate(
        [owners * len(keys) + tokens, owners[1:][inside] * len(keys) + word_count + bigrams]
    )
    entries, counts = np.unique(entries, return_counts=True)
    sentence, term = np.divmod(entries, max(len(keys), 1))
    own = np.arange(word_count)
    parts = np.stack([np.concatenate([own, first]), np.concatenate([own, second])], axis=1)
    return Terms(keys, word_count, parts, tokens, lengths, sentence, term, counts)

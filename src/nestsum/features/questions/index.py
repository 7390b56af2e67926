"""The part of answering that no query changes: each entry's words, stems and vector."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain

import numpy as np

from nestsum.encoders.word_vectors import WordVectors
from nestsum.features.questions.entries import Entry
from nestsum.language.answers import KINDS
from nestsum.language.dependence import leans_on_previous
from nestsum.language.scripts import IDEOGRAPHS, LAO, THAI
from nestsum.language.stems import stemmer
from nestsum.language.words import split_words
from nestsum.support.arrays import Array

_UNSPACED_RUN = re.compile(f"([{IDEOGRAPHS}]+)|([{THAI}{LAO}]+)")
_BLOCK_ROWS = 512


def search_words(text: str) -> list[str]:
    """Words in small letters. In a script without spaces, runs of two ideographs or three Thai letters."""
    if text.isascii():
        return split_words(text)
    parts = _UNSPACED_RUN.split(unicodedata.normalize("NFKC", text))
    words: list[str] = []
    for place, part in enumerate(parts):
        if part and (size := (0, 2, 3)[place % 3]):
            words += [part[start : start + size] for start in range(max(len(part) - size, 0) + 1)]
        elif part:
            words += split_words(part)
    return words


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


class Index:
    """Its texts are the entries, then their distinct headings, then the titles of their documents.

    `importance` [entries] may be on any scale, as only its order is used. NaN stands for the middle.
    """

    def __init__(
        self,
        entries: Sequence[Entry],
        titles: Sequence[str],
        language: str,
        importance: Array,
        word_vectors: WordVectors,
    ) -> None:
        self.entries, self.language, self.word_vectors = entries, language, word_vectors
        self.is_english = language in ("en", "")
        self.stem = stemmer(language)
        self.size = size = len(entries)
        self.texts = [entry.sentence.text for entry in entries]
        paths = {path: row for row, path in enumerate(dict.fromkeys(e.section for e in entries), size)}
        self.heading = np.array([paths[entry.section] for entry in entries])
        """[entries] the row of each one's heading among the texts, and in `title` of its title."""
        self.title = size + len(paths) + np.array([entry.source for entry in entries])
        self.section = np.cumsum([entry.opens_section for entry in entries])
        self.paragraph = np.cumsum([0, *(entry.opens_paragraph for entry in entries[1:])])
        self.paragraph_starts = np.flatnonzero(np.diff(self.paragraph, prepend=-1))

        # An empty word ends each text, so that none is empty and no pair of words spans two.
        split = [[*search_words(text), ""] for text in chain(self.texts, map(" ".join, paths), titles)]
        numbers: dict[str, int] = {"": 0}
        self.tokens = np.array([numbers.setdefault(word, len(numbers)) for word in chain(*split)], np.int32)
        lengths = np.fromiter(map(len, split), np.int64, len(split))
        self.starts, self.lengths = np.cumsum(lengths) - lengths, lengths[:size] - 1
        self.words = list(numbers)
        self.stems: dict[str, int] = {"": 0}
        stems = [0, *(self.stems.setdefault(self.stem(word), len(self.stems)) for word in self.words[1:])]
        self.token_stems = np.array(stems, np.int32)[self.tokens]
        self.spellings = Spellings(self.words)

        vectors = word_vectors.look_up(self.words)[0]
        self.word_directions = unit(vectors)
        sums = self._sums(vectors)
        self.vectors = unit(sums)
        """[texts, width] of length 1."""
        self.paragraph_vectors = unit(np.add.reduceat(sums[:size], self.paragraph_starts))
        self.topic = unit(sums[:size].sum(axis=0))
        self.importance = _percentiles(importance)
        self.leans = np.array([leans_on_previous(text, language) for text in self.texts])
        self.asks = np.array([text.endswith(("?", "？")) for text in self.texts])
        is_number = np.array([word[:1].isdigit() for word in self.words], np.float32)
        self.numbers = np.add.reduceat(is_number[self.tokens], self.starts)[:size]
        self._kinds: dict[str, Array] = {}
        self.token_states: dict[str, Array] = {}
        """An encoder's states of the texts that it has read for earlier queries."""

    def shows(self, kind: str) -> Array:
        """[entries] whether each holds an answer of that kind."""
        if kind not in self._kinds:
            self._kinds[kind] = np.array([KINDS[kind].is_shown(text) for text in self.texts])
        return self._kinds[kind]

    def _sums(self, vectors: Array) -> Array:
        """[texts, width]. A block's counts of its own words, times their vectors, take little memory."""
        sums = np.empty((len(self.starts), vectors.shape[1]), np.float32)
        owners = np.cumsum(self.tokens == 0) - (self.tokens == 0)
        bounds = [*self.starts[::_BLOCK_ROWS].tolist(), len(self.tokens)]
        for first, start, end in zip(range(0, len(sums), _BLOCK_ROWS), bounds, bounds[1:], strict=False):
            words, places = np.unique(self.tokens[start:end], return_inverse=True)
            counts = np.zeros((owners[end - 1] - first + 1, len(words)), np.float32)
            np.add.at(counts, (owners[start:end] - first, places), np.float32(1))
            sums[first : first + len(counts)] = counts @ vectors[words]
        return sums


class Spellings:
    """Finds words that are spelled alike, which serves for stems and compounds in any language."""

    def __init__(self, words: Sequence[str]) -> None:
        trigrams, owners = _trigrams(words)
        order = np.argsort(trigrams)
        self._trigrams, self._owners = trigrams[order], owners[order]
        self._sizes = np.bincount(owners, minlength=len(words))

    def likeness(self, word: str) -> Array:
        """[words] from 0 to 1: Dice's coefficient of the letter trigrams."""
        own = np.unique(_trigrams([word])[0])
        bounds = zip(*(np.searchsorted(self._trigrams, own, side) for side in ("left", "right")), strict=True)
        shared = np.zeros(len(self._sizes), np.float32)
        for start, end in bounds:
            shared[self._owners[start:end]] += 1
        return np.asarray(2 * shared / (self._sizes + len(own)), np.float32)


def _trigrams(words: Sequence[str]) -> tuple[Array, Array]:
    """The trigram around each letter, as a number, and the word that it is in."""
    codes = np.frombuffer(f" {' '.join(words)} ".encode("utf-32-le"), np.uint32).astype(np.int64)
    is_letter = codes[1:-1] != ord(" ")
    trigrams = codes[:-2] << 42 | codes[1:-1] << 21 | codes[2:]
    return trigrams[is_letter], np.cumsum(~is_letter)[is_letter]


def _percentiles(values: Array) -> Array:
    known = np.sort(values[~np.isnan(values)])
    ranks = np.searchsorted(known, values, "left") + np.searchsorted(known, values, "right")
    return np.where(np.isnan(values), 0.5, ranks / max(2 * len(known), 1))

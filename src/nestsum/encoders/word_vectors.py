"""Static vectors for English words: a table of whole words, and of pieces that spell the others."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from nestsum.support.arrays import Array

INNER = "##"
"""Marks a piece that goes on from another, as in WordPiece."""
_LONGEST_WORD = 40
_PLAIN_WORD = re.compile("[a-z0-9]+")
_LEVELS = 15


def plain_words(text: str) -> list[str]:
    """The words as the table spells them: in small Latin letters, without accents."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return _PLAIN_WORD.findall(text.lower())


def pieces_of(word: str, rows: Mapping[str, int]) -> list[int]:
    """The rows that spell a plain word, the longest piece first. A word too long to be one has none."""
    pieces, start = [], 0
    while start < len(word) <= _LONGEST_WORD:
        for end in range(len(word), start, -1):
            if (row := rows.get((INNER if start else "") + word[start:end])) is not None:
                pieces.append(row)
                break
        start = end
    return pieces


class WordVectors:
    """A text's vector is the sum of its words'. A vector's length says how much its word matters."""

    def __init__(self, pieces: Sequence[str], codes: Array, scales: Array, rarity: Array) -> None:
        self._rows = {piece: row for row, piece in enumerate(pieces)}
        self._codes, self._scales, self._rarity = codes, scales, rarity

    @classmethod
    def quantized(cls, pieces: Sequence[str], vectors: Array, rarity: Array) -> "WordVectors":
        """Five bits a value lose nothing that a ranker can use, and compress to a third of float16."""
        scales = (np.abs(vectors).max(axis=1) / _LEVELS).astype(np.float32)
        codes = np.rint(vectors / np.maximum(scales, 1e-12)[:, None]).astype(np.int8)
        return cls(pieces, codes, scales, rarity.astype(np.float16))

    @classmethod
    def load(cls, path: Path) -> "WordVectors":
        with np.load(path) as stored:
            pieces = stored["pieces"].tobytes().decode().split("\n")
            return cls(pieces, stored["codes"], stored["scales"], stored["rarity"])

    def save(self, path: Path) -> None:
        pieces = np.frombuffer("\n".join(self._rows).encode(), np.uint8)
        np.savez_compressed(path, pieces=pieces, codes=self._codes, scales=self._scales, rarity=self._rarity)

    def look_up(self, words: Sequence[str]) -> tuple[Array, Array]:
        """[words, width] their vectors, and [words] their rarity in general English, from 0 to 1.

        A word in another script has a vector of zeros. One that takes several pieces has rarity 1.
        """
        spelled = [self._spell(word) for word in words]
        sizes = np.fromiter(map(len, spelled), np.int64, len(spelled))
        rows = np.fromiter((row for pieces in spelled for row in pieces), np.int64)
        starts = np.cumsum(sizes) - sizes
        vectors = np.zeros((len(words), self._codes.shape[1]), np.float32)
        for place in range(sizes.max(initial=0)):
            own = rows[starts[sizes > place] + place]
            vectors[sizes > place] += self._codes[own] * self._scales[own, None]
        rarity = np.ones(len(words), np.float32)
        rarity[sizes == 1] = self._rarity[rows[starts[sizes == 1]]]
        return vectors, rarity

    def _spell(self, word: str) -> list[int]:
        if (row := self._rows.get(word)) is not None:
            return [row]
        return [row for part in plain_words(word) for row in pieces_of(part, self._rows)]

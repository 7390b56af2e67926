"""The parser's inputs: cues for each unit, and for each way to split a span.

None depends on letter case, so lower-cased corpora are parsed as others are.
"""

import re
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from nestsum.language.dependence import leans_on_previous
from nestsum.language.lists import ENGLISH
from nestsum.parsing.discourse.units import NO_BREAK, Units
from nestsum.support.arrays import Array, Arrays, columns

OPENING_WORDS = 2
# Sizes are capped near the treebank's longest document, so that a book stays in the range trained on.
_LARGEST = 200
_CHARACTERS = 1_000
_WORD = re.compile(r"[^\W_]+")
_SIGNS = [
    re.compile(sign)
    for sign in (
        r"\?\W{0,4}$",
        r":$",
        r"!\W{0,4}$",
        r"[;,]$",
        r"\w$",
        r"^[\"“‘'`]",
        r"[\"“”]",
        r"\d",
        r"^[(\[]",
        rf"\b{ENGLISH.pattern('discourse.speech')}\b",
        rf"\b{ENGLISH.pattern('discourse.first_person')}\b",
        rf"\b{ENGLISH.pattern('discourse.second_person')}\b",
        rf"\b{ENGLISH.pattern('discourse.past')}\b",
        rf"\b{ENGLISH.pattern('discourse.addition')}\b",
        rf"\b{ENGLISH.pattern('discourse.contrast')}\b",
        rf"\b{ENGLISH.pattern('discourse.example')}\b",
        rf"^(?:\S+ ){{0,4}}{ENGLISH.pattern('discourse.pointer')}\b",
    )
]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text[:_CHARACTERS].lower())


class Cues:
    """`vectors` [units, width] are the encoder's. `vocabulary` numbers the known opening words from 1."""

    def __init__(self, units: Units, vectors: Array, vocabulary: Mapping[str, int]) -> None:
        self._count = len(units.texts)
        words = [words_of(text) for text in units.texts]
        lengths = np.array([len(some) for some in words])
        vectors = _normalized(vectors)
        mean = vectors.mean(axis=0)
        centrality = vectors @ _normalized(mean)
        centrality -= centrality.mean()
        opens_paragraph = units.breaks < NO_BREAK
        # Running sums give any span's total at once. Half the document's topic is taken out of them.
        self._topics = _running(vectors - mean / 2)
        self._paragraphs, self._headings = _running(opens_paragraph), _running(units.is_heading)
        self._centrality, self._lengths = _running(centrality), _running(lengths)
        cues = [
            *_wording(units.texts, words),
            *_layout(opens_paragraph, units.is_heading),
            *self._cohesion(vectors, units.is_heading),
            np.log1p(lengths) - 2.5,
            5 * centrality,
        ]
        openings = [(some + [""] * OPENING_WORDS)[:OPENING_WORDS] for some in words]
        self.units: Arrays = {
            "cues": columns(cues, self._count),
            "vectors": 4 * vectors,
            "openings": np.array([[vocabulary.get(word, 0) for word in some] for some in openings]),
        }

    def splits(self, start: Array, split: Array, end: Array) -> Arrays:
        """The inputs for cutting each span from `start` to `end` before `split`."""
        left, right = self._topic(start, split), self._topic(split, end)
        left_first, right_first = self._topic(start, start + 1), self._topic(split, split + 1)
        near_left = self._topic(np.maximum(start, split - 3), split)
        pairs = [
            (left, right),
            (left_first, right_first),
            (left_first, right),
            (left, right_first),
            (self._topic(split - 1, split), right),
            (near_left, self._topic(split, np.minimum(end, split + 3))),
        ]
        cues = [
            _log_size(end - start),
            (split - start) / (end - start),
            *(_similarity(first, second) for first, second in pairs),
            *self._side(start, split),
            *self._side(split, end),
        ]
        return {"cues": columns(cues, len(split)), "edges": np.stack([start, split - 1, split, end - 1])}

    def _topic(self, start: Array, end: Array) -> Array:
        return _normalized(self._topics[end] - self._topics[start])

    def _side(self, start: Array, end: Array) -> list[Array]:
        size = end - start
        paragraphs = self._paragraphs[end] - self._paragraphs[start + 1]
        headings = self._headings[end] - self._headings[start + 1]
        total = self._topics[end] - self._topics[start]
        return [
            _log_size(size),
            size == 1,
            size == 2,
            paragraphs == 0,
            _log_size(paragraphs + 1),
            headings == 0,
            2 * _log_size(headings + 1),
            np.linalg.norm(total, axis=1) / size * np.sqrt(np.minimum(size, _LARGEST)) - 1,
            5 * (self._centrality[end] - self._centrality[start]) / size,
            np.log1p((self._lengths[end] - self._lengths[start]) / size) - 2.5,
        ]

    def _cohesion(self, vectors: Array, is_heading: Array) -> list[Array]:
        """How like each unit is to its neighbours, its heading and the opening, and the text around it."""
        count, place = self._count, np.arange(self._count)
        heading = np.maximum.accumulate(np.where(is_heading, place, 0))
        others = [place - 1, place + 1, place - 2, place + 2, heading, 0 * place]
        alike = [
            _similarity(vectors, vectors[other % count]) * ((other >= 0) & (other < count) & (other != place))
            for other in others
        ]
        return alike + [
            _similarity(
                self._topic(np.maximum(place - reach, 0), place),
                self._topic(place, np.minimum(place + reach, count)),
            )
            for reach in (2, 5)
        ]


def _wording(texts: list[str], words: list[list[str]]) -> list[Array]:
    lowered = [text.lower() for text in texts]
    stems = [{word[:5] for word in some if len(word) > 3} for some in words]
    shared = [len(one & other) / (1 + min(len(one), len(other))) for one, other in pairwise([set(), *stems])]
    return [
        *(np.array([sign.search(text) is not None for text in lowered]) for sign in _SIGNS),
        np.array([leans_on_previous(text) for text in texts]),
        3 * np.array(shared),
    ]


def _layout(opens_paragraph: Array, is_heading: Array) -> list[Array]:
    count = len(is_heading)
    place, paragraph = np.arange(count), np.cumsum(opens_paragraph)
    return [
        is_heading,
        opens_paragraph,
        np.roll(opens_paragraph, -1),
        place == 0,
        place == 1,
        place == count - 1,
        place / count,
        _log_size(np.bincount(paragraph)[paragraph]),
        np.full(count, opens_paragraph.mean()),
        np.full(count, 5 * is_heading.mean()),
        np.full(count, not opens_paragraph[1:].any()),
    ]


def _running(values: Array) -> Array:
    sums = np.zeros((len(values) + 1, *values.shape[1:]), np.float32)
    np.cumsum(values, axis=0, dtype=np.float32, out=sums[1:])
    return sums


def _normalized(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6), np.float32)


def _similarity(first: Array, second: Array) -> Array:
    """Cosines of unit vectors, scaled to the range of the other cues."""
    return np.asarray(3 * np.einsum("ij,ij->i", first, second))


def _log_size(sizes: Array) -> Array:
    return np.asarray(np.log(np.minimum(sizes, _LARGEST)) / 2)

"""A sentence's role by its words alone: cue phrases, and a linear classifier."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nestsum.features.lexicon import Lexicon
from nestsum.features.terms import Terms
from nestsum.support.arrays import Array, row_sums, softmax

CLASSES = ("none", "aim", "method", "finding", "conclusion", "limitation")
NONE, AIM, METHOD, FINDING, CONCLUSION, LIMITATION = range(len(CLASSES))
PLACES = 8
"""Where a sentence stands in an abstract. Place 0 is for one that stands elsewhere."""
# Some journals set a label in bold, with no mark after it.
_LABEL = re.compile(r"([A-Za-z]+(?: [A-Za-z]+){0,2})\s?[:.—–]|([A-Z][A-Za-z]+) [A-Z\d]")
_LABEL_BONUS = 3.0

Cues = dict[str, Array]
"""By the name of a group of phrases: [sentences] whether each holds one of them."""


@dataclass(frozen=True, eq=False)
class CueTable:
    names: tuple[str, ...]
    keys: Array
    """Of the phrases, sorted."""
    bits: Array
    """For each key, a bit for each group that it is in."""

    def find(self, terms: Terms) -> Cues:
        found = np.zeros(len(terms.lengths), np.uint32)
        bits = terms.values_in(self.keys, self.bits, 0)[terms.term]
        np.bitwise_or.at(found, terms.sentence[bits > 0], bits[bits > 0])
        shifts = np.arange(len(self.names), dtype=np.uint32)[:, None]
        return dict(zip(self.names, (found >> shifts & 1).astype(np.bool_), strict=True))


@dataclass(frozen=True, eq=False)
class Wording:
    lexicon: Lexicon
    cues: CueTable
    labels: dict[str, int]
    """The class that a structured abstract's label, such as "results", announces."""
    weights: Array
    """[rows of the lexicon, classes]"""
    place_weights: Array
    """[PLACES, classes]"""

    def logits(self, terms: Terms, rows: Array) -> Array:
        """[sentences, classes] of sentences outside an abstract. `rows` are the terms' in the lexicon."""
        sums = row_sums(self.weights.take(rows[terms.term], axis=0), terms.sentence, len(terms.lengths))
        return np.asarray(sums * length_scale(terms.lengths)[:, None] + self.place_weights[0])

    def of_abstract(self, texts: Sequence[str], terms: Terms) -> Array:
        """[sentences, classes] the chance of each class."""
        logits = self.logits(terms, self.lexicon.rows_of(terms))
        logits += self.place_weights[places(len(texts))] - self.place_weights[0]
        announced = None
        for row, text in zip(logits, texts, strict=True):
            if label := _LABEL.match(text):
                announced = self.labels.get((label[1] or label[2]).lower(), announced)
            if announced is not None:
                # "Background" often ends with the aim, and "Aim" opens with background.
                row[[NONE, AIM] if announced in (NONE, AIM) else announced] += _LABEL_BONUS
        return softmax(logits)

    def save(self, path: Path) -> None:
        np.savez(
            path,
            keys=self.lexicon.keys,
            rows=self.lexicon.rows,
            idf=self.lexicon.idf,
            word_rows=self.lexicon.word_rows,
            cue_names=self.cues.names,
            cue_keys=self.cues.keys,
            cue_bits=self.cues.bits,
            labels=list(self.labels),
            label_classes=list(self.labels.values()),
            weights=self.weights.astype(np.float16),
            place_weights=self.place_weights,
        )

    @classmethod
    def load(cls, path: Path) -> "Wording":
        with np.load(path) as stored:
            return cls(
                Lexicon(stored["keys"], stored["rows"], stored["idf"], int(stored["word_rows"])),
                CueTable(tuple(stored["cue_names"].tolist()), stored["cue_keys"], stored["cue_bits"]),
                dict(zip(stored["labels"].tolist(), stored["label_classes"].tolist(), strict=True)),
                stored["weights"].astype(np.float32),
                stored["place_weights"],
            )


def length_scale(lengths: Array) -> Array:
    return np.asarray(4 / np.sqrt(lengths + 4), np.float32)


def places(count: int) -> Array:
    """[count] first, second, three stretches of the middle, last but one and last, from 1."""
    result = 3 + np.arange(count) * 3 // count
    result[1:2], result[-2:-1], result[-1], result[0] = 2, 6, 7, 1
    return result

"""Which sentences of the body say what each sentence of an abstract says.

Training takes its labels from this, and selection its guidance.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nestsum.features.roles.numbers import numbers_of
from nestsum.features.roles.role_inputs import RoleReading
from nestsum.features.roles.wording import AIM, CONCLUSION, FINDING, METHOD, NONE, Wording
from nestsum.features.terms import Terms, look_up, terms_of
from nestsum.support.arrays import Array, median, renumbered

SLOTS = ("aim", "main", "finding", "conclusion", "design")
"""What a summary wants a sentence for. `main` is the main finding, and `finding` any."""
SLOT_CLASSES = (AIM, FINDING, FINDING, CONCLUSION, METHOD)
MOST_SENTENCES = 40
_RECALL_WEIGHT = 0.7
_NUMBER_WEIGHT = 0.35
_LEAST_SHARE = 0.4


@dataclass(frozen=True)
class Alignment:
    matches: Array
    """[abstract sentences, body sentences] from 0 to about 1."""
    roles: Array
    """[abstract sentences, classes]"""
    slots: Array
    """[slots, abstract sentences] from 0 to 1: how well each sentence of the abstract fills each slot."""
    numbers: list[frozenset[str]]
    """Those of each sentence of the abstract."""

    def numbers_for(self, slot: str) -> frozenset[str]:
        wanted = self.slots[SLOTS.index(slot)]
        least = 0.9 * wanted.max() if slot == "main" else _LEAST_SHARE
        return frozenset[str]().union(
            *(self.numbers[i] for i in np.flatnonzero(wanted > max(least, _LEAST_SHARE)))
        )


def align(reading: RoleReading, wording: Wording, abstract: Sequence[str]) -> Alignment:
    texts = abstract[:MOST_SENTENCES]
    terms = terms_of(texts)
    numbers = numbers_of(texts, terms)
    cues, roles = wording.cues.find(terms), wording.of_abstract(texts, terms)
    roles[cues["registration"] | (terms.lengths < 4)] = np.eye(roles.shape[1])[NONE]
    has_number = np.array([bool(own) for own in numbers])

    # Abstracts open their results with who took part, which is design and no finding.
    is_sample = (cues["enrolment"] | cues["baseline"]) & ~cues["statistic"] & ~cues["primary"]
    is_sample &= cues["baseline"] | ~cues["comparison"]
    roles[is_sample, METHOD] += 0.9 * roles[is_sample, FINDING]
    roles[is_sample, FINDING] *= 0.1
    finding = roles[:, FINDING]
    weight = finding * np.where(cues["side"] | cues["harm"], 0.4, 1) * np.where(has_number, 1, 0.6)
    main = weight * 0.5 ** (np.cumsum(weight) - weight) * np.where(cues["primary"] & ~cues["side"], 3, 1)
    main *= finding.max() / (main.max() + 1e-9)
    conclusion = roles[:, CONCLUSION] * np.where(cues["future"], 0.3, 1)
    conclusion = conclusion * 0.7 ** (np.cumsum(conclusion) - conclusion)
    design = (
        roles[:, METHOD] * np.where(cues["enrolment"] | cues["design"], 1, 0.4) * np.where(has_number, 1, 0.6)
    )

    matches = _word_matches(reading, terms) + _NUMBER_WEIGHT * _number_matches(numbers, reading.numbers)
    return Alignment(matches, roles, np.stack([roles[:, AIM], main, finding, conclusion, design]), numbers)


def _word_matches(reading: RoleReading, abstract: Terms) -> Array:
    """The weight of the shared terms, against mostly that of the abstract's sentence."""
    body, weights = reading.analysis.terms, reading.term_weights
    order = body.by_key
    own = look_up(abstract.keys, body.keys[order], order, -1)[abstract.term]
    is_shared = own >= 0
    shared, column = renumbered(own[is_shared])
    wanted = np.zeros((len(abstract.lengths), len(shared)), np.float32)
    wanted[abstract.sentence[is_shared], column] = weights[own[is_shared]]

    column_of = np.full(len(body.keys), -1)
    column_of[shared] = np.arange(len(shared))
    is_held = column_of[body.term] >= 0
    held = np.zeros((len(shared), len(body.lengths)), np.float32)
    held[column_of[body.term[is_held]], body.sentence[is_held]] = 1

    unshared = np.bincount(abstract.sentence[~is_shared], minlength=len(wanted)) * median(weights)
    sizes = np.bincount(body.sentence, weights[body.term], len(body.lengths))
    scale = _RECALL_WEIGHT * (wanted.sum(axis=1) + unshared)[:, None] + (1 - _RECALL_WEIGHT) * sizes
    return np.asarray(wanted @ held / (scale + 5))


def _number_matches(abstract: Sequence[frozenset[str]], body: Sequence[frozenset[str]]) -> Array:
    matches = np.zeros((len(abstract), len(body)))
    everything = frozenset[str]().union(*abstract)
    for index, held in enumerate(body):
        if not everything.isdisjoint(held):
            matches[:, index] = [len(own & held) / (len(own) + 1) for own in abstract]
    return matches

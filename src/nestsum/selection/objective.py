"""What a set of sentences is worth as a summary: its expected ROUGE F-score, less what reads badly."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nestsum.language.dependence import leans_on_previous, may_be_fragment, points_at_figure
from nestsum.model.coverage import MAX_COUNT, Forecast
from nestsum.support.arrays import Array

# Chosen on the validation corpora: see docs/method.md.
LENGTH_SCALE = 0.7
SALIENCE_WEIGHT = 1.0
LEANING_PENALTY = 0.12
FIGURE_PENALTY = 0.05
FRAGMENT_PENALTY = 0.5


class Standing(NamedTuple):
    """Of some summaries. Each is worth `matches / length`."""

    matches: Array
    """[summaries, 1]"""
    length: Array
    """[summaries, 1]"""
    gains: Array
    """[summaries, pool] the matches that each sentence would add. It is -inf for one that is in."""


class Objective:
    def __init__(self, forecast: Forecast, texts: Sequence[str]) -> None:
        members: list[int] = forecast.sentences.tolist()
        self.lengths = forecast.lengths
        self._base_length = LENGTH_SCALE * forecast.reference_length

        # A term that only one sentence holds is worth the same in any company.
        is_shared = np.count_nonzero(forecast.counts, axis=1) > 1
        term, member = np.nonzero(forecast.counts)
        worth = forecast.expected_matches[term, np.minimum(forecast.counts[term, member], MAX_COUNT)]
        alone = np.bincount(member, worth, len(members)) + SALIENCE_WEIGHT * forecast.salience
        self._counts = forecast.counts[is_shared].T.astype(np.float32)
        self._worth = forecast.expected_matches[is_shared].astype(np.float64).ravel()
        self._rows = np.arange(is_shared.sum()) * (MAX_COUNT + 1)
        self._member, self._term = np.nonzero(self._counts)
        self._count = self._counts[self._member, self._term].astype(np.int64)

        penalty = FIGURE_PENALTY * np.array([points_at_figure(texts[index]) for index in members])
        is_fragment = np.array([may_be_fragment(texts[index]) for index in members])
        # Where most are so, as in notes or a transcript, that is how the document is written.
        if is_fragment.mean() < 0.75:
            penalty += FRAGMENT_PENALTY * is_fragment
        self._own = alone * (1 - penalty) - np.bincount(member, worth * is_shared[term], len(members))
        leans = np.array([index > 0 and leans_on_previous(texts[index]) for index in members])
        self._own -= LEANING_PENALTY * alone * leans
        follows = np.diff(members, prepend=-2) == 1
        self.refund = (LEANING_PENALTY * alone * (leans & follows))[1:]
        """[pool - 1] what a sentence and the next, which leans on it, win back by standing together."""

    def standing(self, chosen: Array) -> Standing:
        """`chosen` [summaries, pool] says which sentences each summary has."""
        summaries, size = chosen.shape
        held = np.minimum(chosen @ self._counts, MAX_COUNT).astype(np.int64) + self._rows
        before = held[:, self._term]
        after = np.minimum(before + self._count, self._rows[self._term] + MAX_COUNT)
        places = np.arange(summaries)[:, None] * size + self._member
        shared = np.bincount(places.ravel(), (self._worth[after] - self._worth[before]).ravel(), chosen.size)
        gains = shared.reshape(chosen.shape) + self._own
        gains[:, 1:] += chosen[:, :-1] * self.refund
        gains[:, :-1] += chosen[:, 1:] * self.refund
        gains[chosen] = -np.inf
        matches = self._worth[held].sum(axis=1) + chosen @ self._own
        matches += (chosen[:, :-1] & chosen[:, 1:]) @ self.refund
        return Standing(matches[:, None], (self._base_length + chosen @ self.lengths)[:, None], gains)

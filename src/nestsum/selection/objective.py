"""What a set of sentences is worth as a summary: its expected ROUGE F-score, less what reads badly."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from nestsum.language.dependence import (
    is_invitation,
    leans_on_previous,
    may_be_fragment,
    points_at_figure,
    says_nothing_alone,
)
from nestsum.model.coverage import MAX_COUNT, Forecast
from nestsum.support.arrays import Array

# Chosen on the validation corpora: see docs/method.md.
LENGTH_SCALE = 0.7
SALIENCE_WEIGHT = 1.0
LEANING_PENALTY = 0.12
FIGURE_PENALTY = 0.05
FRAGMENT_PENALTY = 0.5
OPENING_BONUS = 0.15


class Standing(NamedTuple):
    """Of some summaries. Each is worth `matches / length`."""

    matches: Array
    """[summaries, 1]"""
    length: Array
    """[summaries, 1]"""
    gains: Array
    """[summaries, pool] the matches that each sentence would add. It is -inf for one that is in."""


class Objective:
    """With `needs`, a sentence is worth nothing without the one that it needs, nor is a mere label.

    With `has_lead`, the opening sentence is worth more.
    """

    def __init__(
        self,
        forecast: Forecast,
        texts: Sequence[str],
        language: str,
        needs: Mapping[int, int] | None = None,
        *,
        has_lead: bool = False,
    ) -> None:
        self.members: list[int] = forecast.sentences.tolist()
        members = self.members
        self.lengths = forecast.lengths
        self._base_length = LENGTH_SCALE * forecast.reference_length

        # A term that only one sentence holds is worth the same in any company.
        term, member = np.divmod(np.flatnonzero(forecast.counts > 0), len(members))
        is_shared = np.bincount(term, minlength=len(forecast.counts)) > 1
        worth = forecast.expected_matches[term, np.minimum(forecast.counts[term, member], MAX_COUNT)]
        alone = np.bincount(member, worth, len(members)) + SALIENCE_WEIGHT * forecast.salience
        self._counts = forecast.counts[is_shared].T.astype(np.float32)
        self._worth = forecast.expected_matches[is_shared].astype(np.float64).ravel()
        self._rows = np.arange(is_shared.sum()) * (MAX_COUNT + 1)
        self._member, self._term = np.divmod(np.flatnonzero(self._counts > 0), max(len(self._rows), 1))
        self._count = self._counts[self._member, self._term].astype(np.int64)
        self._row_end = self._rows[self._term] + MAX_COUNT

        penalty = FIGURE_PENALTY * np.array([points_at_figure(texts[index], language) for index in members])
        is_fragment = np.array([may_be_fragment(texts[index]) for index in members])
        # Where most are so, as in notes or a transcript, that is how the document is written.
        if is_fragment.mean() < 0.75:
            penalty += FRAGMENT_PENALTY * is_fragment
        if needs is not None:
            own = [texts[index] for index in members]
            is_empty = np.array([says_nothing_alone(text) or is_invitation(text, language) for text in own])
            penalty[is_empty & ~is_empty.all()] = 1
        if has_lead:
            # It introduces the names that later sentences take as known, which ROUGE cannot see.
            opening = [place for place, index in enumerate(members) if index < 3 and not penalty[place]]
            penalty[opening[:1]] -= OPENING_BONUS
        self._own = alone * (1 - penalty) - np.bincount(member, worth * is_shared[term], len(members))

        self.refund = np.zeros((len(members), len(members)))
        """[pool, pool] what an antecedent and a sentence that leans on it win back by standing together."""
        places = {index: place for place, index in enumerate(members)}
        for place, index in enumerate(members):
            if needs and index in needs:
                antecedent, cost = needs[index], alone[place]
            elif index and leans_on_previous(texts[index], language):
                antecedent, cost = index - 1, LEANING_PENALTY * alone[place]
                # A subheading or a "Yeah." explains nothing, and is so short that any refund would buy it.
                if needs is not None and says_nothing_alone(texts[antecedent]):
                    antecedent = -1
            else:
                continue
            self._own[place] -= cost
            if antecedent in places:
                self.refund[places[antecedent], place] = cost
        self.pairs = np.nonzero(self.refund)
        """The antecedents, and the sentences that lean on them."""
        self._either_refund = self.refund + self.refund.T

    def standing(self, chosen: Array) -> Standing:
        """`chosen` [summaries, pool] says which sentences each summary has."""
        (summaries, size), worth = chosen.shape, self._worth.take
        held = np.minimum(chosen @ self._counts, MAX_COUNT).astype(np.int64) + self._rows
        before = held.take(self._term, axis=1)
        after = np.minimum(before + self._count, self._row_end)
        places = np.arange(summaries)[:, None] * size + self._member
        shared = np.bincount(places.ravel(), (worth(after) - worth(before)).ravel(), chosen.size)
        refunds = chosen @ self._either_refund
        gains = shared.reshape(chosen.shape) + self._own + refunds
        gains[chosen] = -np.inf
        matches = worth(held).sum(axis=1) + chosen @ self._own + (refunds * chosen).sum(axis=1) / 2
        return Standing(matches[:, None], (self._base_length + chosen @ self.lengths)[:, None], gains)

    def rises(self, chosen: Array) -> Array:
        """[pool] how much each sentence would raise the worth of the summary that `chosen` [pool] is."""
        (matches,), (length,), (gains,) = self.standing(chosen[None])
        rises: Array = (gains - matches / length * self.lengths) / (length + self.lengths)
        # An antecedent shares in the worth of the sentence that it would let in.
        antecedent, leaning = self.pairs
        freed = rises[leaning] + self.refund[antecedent, leaning] / (length + self.lengths[leaning])
        np.maximum.at(rises, antecedent, (rises[antecedent] + freed) / 2)
        return rises

    def yields(self, chosen: Array) -> Array:
        """[pool] the matches that each sentence would add, for each of its words."""
        gains, costs = self.standing(chosen[None]).gains[0], np.maximum(self.lengths, 1)
        yields: Array = gains / costs
        first, second = self.pairs
        np.maximum.at(yields, first, self.pair_gains(gains) / (costs[first] + costs[second]))
        return yields

    def pair_gains(self, gains: Array) -> Array:
        """[pairs] what an antecedent and the sentence that leans on it add together, from `gains` [pool]."""
        first, second = self.pairs
        return np.asarray(gains[first] + gains[second] + self.refund[first, second])


def with_each_removed(chosen: Array, removable: Array) -> Array:
    """[1 + removable, pool] the summary `chosen`, and then the same without each of those places."""
    summaries = np.tile(chosen, (1 + len(removable), 1))
    summaries[1 + np.arange(len(removable)), removable] = False
    return summaries

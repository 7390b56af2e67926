"""Coverage selection: add the sentence that most raises the summary's expected ROUGE."""

from collections.abc import Sequence

import numpy as np

from nestsum.arrays import Array
from nestsum.scoring.coverage import MAX_COUNT, Forecast
from nestsum.structure.dependence import leans_on_previous, may_be_fragment, points_at_figure

# Chosen on the validation corpora: see docs/method.md.
LENGTH_SCALE = 0.65
SALIENCE_WEIGHT = 3.0
LEANING_DISCOUNT = 0.8
FIGURE_DISCOUNT = 0.9
FRAGMENT_DISCOUNT = 0.5
_RELEVANCE_WEIGHT = 3.0
_MAX_PICKS = 24


def rank_by_coverage(
    forecast: Forecast, texts: Sequence[str], keep: Sequence[int] = (), relevance: Array | None = None
) -> tuple[list[int], int]:
    """The first picks, from `keep` on, and how many were made before a further one stopped helping.

    `relevance` [sentences], from 0 to 1, favours the sentences that answer a query.
    """
    members: list[int] = forecast.sentences.tolist()
    size = len(members)
    term, member = np.nonzero(forecast.counts)
    count = forecast.counts[term, member]
    worth = forecast.expected_matches.ravel()
    row = term * (MAX_COUNT + 1)
    favour = np.array([FIGURE_DISCOUNT if points_at_figure(texts[index]) else 1.0 for index in members])
    is_fragment = np.array([may_be_fragment(texts[index]) for index in members])
    # Where most are so, as in notes or a transcript, that is how the document is written.
    if is_fragment.mean() < 0.75:
        favour[is_fragment] *= FRAGMENT_DISCOUNT
    if relevance is not None:
        favour *= 1 + _RELEVANCE_WEIGHT * relevance[members]
    leans = np.array([index > 0 and leans_on_previous(texts[index]) for index in members])
    follows = np.diff(members, prepend=-2) == 1

    picks: list[int] = []
    is_picked = np.zeros(size, np.bool_)
    owed = np.zeros(size)
    held = np.zeros(len(forecast.counts), np.int64)
    matched, length, natural_length = 0.0, LENGTH_SCALE * forecast.reference_length, 0
    forced = [members.index(index) for index in keep if index in members]
    while len(picks) < min(size, len(forced) + _MAX_PICKS):
        before = held[term]
        added = worth[row + np.minimum(before + count, MAX_COUNT)] - worth[row + before]
        gains = np.bincount(member, added, size) + SALIENCE_WEIGHT * forecast.salience
        if len(picks) < len(forced):
            pick = forced[len(picks)]
        else:
            dangles = leans & ~(follows & np.roll(is_picked, 1))
            cost = matched / length * forecast.lengths
            discounted = gains * favour * np.where(dangles, LEANING_DISCOUNT, 1) + owed
            alone = (discounted - cost) / (length + forecast.lengths)
            # An antecedent shares in the worth of the sentence that it would let in.
            freed = np.where(
                dangles & follows & ~is_picked, (gains * favour - cost) / (length + forecast.lengths), -np.inf
            )
            values = np.where(is_picked, -np.inf, np.maximum(alone, (alone + np.roll(freed, -1)) / 2))
            pick = int(values.argmax())
            if dangles[pick] and follows[pick]:
                owed[pick - 1] = (1 - LEANING_DISCOUNT) * gains[pick]
            if picks and not natural_length and values[pick] <= 0:
                natural_length = len(picks)
        picks.append(pick)
        is_picked[pick] = True
        held = np.minimum(held + forecast.counts[:, pick], MAX_COUNT)
        matched, length = matched + gains[pick], length + forecast.lengths[pick]
    return [members[pick] for pick in picks], natural_length or len(picks)

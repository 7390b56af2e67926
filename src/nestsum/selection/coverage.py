"""Coverage selection: search for the set of sentences that is worth most, and put it in order."""

from collections.abc import Sequence

import numpy as np

from nestsum.selection.objective import Objective, with_each_removed
from nestsum.support.arrays import Array

_MAX_PICKS = 24
# Far above rounding errors, which could otherwise make two sets beat each other for ever.
_LEAST_IMPROVEMENT = 1e-9
# The searches stop on "not better", so that a forecast with NaN ends them too.


def rank_by_coverage(
    objective: Objective, keep: Sequence[int] = (), *, then_by_yield: bool = False
) -> tuple[list[int], int]:
    """The first picks, from `keep` on, and how many sentences the best summary has.

    Past that summary every sentence lowers the worth, and the shortest lowers it least. With
    `then_by_yield`, the one that says most for its length comes next instead.
    """
    members = objective.members
    picks = [members.index(index) for index in keep if index in members]
    most = min(len(members), len(picks) + _MAX_PICKS)
    chosen = np.isin(np.arange(len(members)), picks)
    best = _improved(objective, _grown(objective, chosen, most), chosen, most)
    while len(picks) < most:
        if (waiting := best & ~chosen).any():
            values = np.where(waiting, objective.rises(chosen), -np.inf)
        else:
            values = objective.yields(chosen) if then_by_yield else objective.rises(chosen)
        picks.append(int(values.argmax()))
        chosen[picks[-1]] = True
    return [members[pick] for pick in picks], int(best.sum())


def _grown(objective: Objective, kept: Array, most: int) -> Array:
    """[pool] `kept`, with the best sentence added until none helps. It has from 1 to `most`."""
    chosen = kept.copy()
    while chosen.sum() < most:
        rises = objective.rises(chosen)
        if not rises.max() > 0 and chosen.any():
            break
        chosen[rises.argmax()] = True
    return chosen


def _improved(objective: Objective, chosen: Array, kept: Array, most: int) -> Array:
    """[pool] `chosen`, after additions, removals and exchanges of one sentence, until none helps.

    Growing alone starts with long sentences, which shorter ones may later make needless.
    """
    while True:
        starts = with_each_removed(chosen, np.flatnonzero(chosen & ~kept))
        matches, length, gains = objective.standing(starts)
        sizes = starts.sum(axis=1, keepdims=True)
        added = np.where(sizes < most, (matches + gains) / (length + objective.lengths), -np.inf)
        # The last column adds nothing, and the first row removes nothing.
        worths = np.hstack([added, np.where(sizes > 0, matches / length, -np.inf)])
        start, addition = np.unravel_index(worths.argmax(), worths.shape)
        if not worths[start, addition] >= worths[0, -1] + _LEAST_IMPROVEMENT:
            return chosen
        chosen = starts[start] | (np.arange(len(chosen)) == addition)

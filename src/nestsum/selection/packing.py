"""The set of sentences that is worth most within a limit of words or tokens."""

from collections.abc import Sequence

import numpy as np

from nestsum.selection.objective import Objective, with_each_removed
from nestsum.support.arrays import Array

# Below 1, a long sentence beats two short ones of the same worth for their size.
_SIZE_POWER = 0.9
# A sentence must bring this share of the summary's worth for its size, or the room stays empty.
_LEAST_DENSITY = 0.35
_LEAST_IMPROVEMENT, _MOST_EXCHANGES = 1e-6, 20


def packed(objective: Objective, sizes: Array, limit: int, keep: Sequence[int] = ()) -> list[int]:
    """From `keep` on, the best first. `sizes` [pool] are in the unit of `limit`."""
    members, sizes = objective.members, np.maximum(sizes, 1)
    picks = [members.index(index) for index in keep if index in members]
    kept = np.isin(np.arange(len(members)), picks)
    chosen = kept.copy()
    while (pick := _densest(objective, chosen, sizes, limit)) is not None:
        picks.append(pick)
        chosen[pick] = True
    for _ in range(_MOST_EXCHANGES):
        if (exchange := _best_exchange(objective, chosen, kept, sizes, limit)) is None:
            break
        removed, added = exchange
        picks[picks.index(removed)] = added
        chosen[removed], chosen[added] = False, True
    return [members[pick] for pick in picks]


def _densest(objective: Objective, chosen: Array, sizes: Array, limit: int) -> int | None:
    (matches,), _, (gains,) = objective.standing(chosen[None])
    used = int(sizes[chosen].sum())
    merits = np.where(gains * used >= _LEAST_DENSITY * matches * sizes, gains / sizes**_SIZE_POWER, -np.inf)
    # An antecedent shares in the worth of the sentence that it would let in.
    first, second = objective.pairs
    both = sizes[first] + sizes[second]
    together = objective.pair_gains(gains) / both**_SIZE_POWER
    np.maximum.at(merits, first, np.where(used + both <= limit, together, -np.inf))
    merits[used + sizes > limit] = -np.inf
    return int(merits.argmax()) if merits.max() > _LEAST_IMPROVEMENT else None


def _best_exchange(
    objective: Objective, chosen: Array, kept: Array, sizes: Array, limit: int
) -> tuple[int, int] | None:
    """A sentence to take out and one to put in its place, if that helps."""
    removable = np.flatnonzero(chosen & ~kept)
    starts = with_each_removed(chosen, removable)
    matches, _, gains = objective.standing(starts)
    worths = np.where((starts @ sizes)[:, None] + sizes <= limit, matches + gains, -np.inf)[1:]
    if not worths.max(initial=-np.inf) > matches[0, 0] + _LEAST_IMPROVEMENT:
        return None
    row, added = np.unravel_index(worths.argmax(), worths.shape)
    return int(removable[row]), int(added)

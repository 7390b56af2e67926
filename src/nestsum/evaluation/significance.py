"""Seeded 95% intervals and paired tests over per-document scores."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 10_000
SEED = 0
_DRAWS_AT_ONCE = 250_000


@dataclass(frozen=True, slots=True)
class Interval:
    mean: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Difference(Interval):
    p: float


def mean_interval(scores: ArrayLike) -> Interval:
    """The mean of per-document scores, with its percentile bootstrap interval."""
    return column_intervals(np.asarray(scores, dtype=float)[:, None])[0]


def paired_interval(first: ArrayLike, second: ArrayLike) -> Difference:
    """The mean of `first - second`, scores of the same documents, with its interval and two-sided p."""
    return column_differences(
        np.asarray(first, dtype=float)[:, None], np.asarray(second, dtype=float)[:, None]
    )[0]


def column_intervals(scores: NDArray[np.float64]) -> list[Interval]:
    """`mean_interval` of each column of a (documents, metrics) array."""
    count = len(scores)
    if scores.ndim != 2 or not count:
        raise ValueError("an interval needs one score for each of one or more documents")
    columns = np.ascontiguousarray(scores.T)
    means = [columns.take(picks, axis=1).mean(axis=2) for picks in _draws(count, below=count)]
    lows, highs = np.percentile(np.hstack(means), [2.5, 97.5], axis=1)
    return [Interval(*map(float, row)) for row in zip(scores.mean(axis=0), lows, highs, strict=True)]


def column_differences(first: NDArray[np.float64], second: NDArray[np.float64]) -> list[Difference]:
    """`paired_interval` of each column. The p-value comes from swapping the two systems at random."""
    if first.shape != second.shape:
        raise ValueError(f"a paired test needs the same documents: got {len(first)} and {len(second)} scores")
    differences = first - second
    intervals = column_intervals(differences)
    swapped = np.abs(np.vstack([(2.0 * flips - 1) @ differences for flips in _draws(len(first), below=2)]))
    as_large = (swapped >= np.abs(differences.sum(axis=0)) - 1e-9).sum(axis=0)
    return [
        Difference(interval.mean, interval.low, interval.high, (int(count) + 1) / (RESAMPLES + 1))
        for interval, count in zip(intervals, as_large, strict=True)
    ]


def _draws(documents: int, *, below: int) -> Iterator[NDArray[np.int64]]:
    """A (RESAMPLES, documents) array of random integers, a few rows at a time."""
    # Unlike Generator's, RandomState's stream is the same in every NumPy release.
    random = np.random.RandomState(SEED)
    rows = max(1, _DRAWS_AT_ONCE // documents)
    for done in range(0, RESAMPLES, rows):
        yield random.randint(below, size=(min(rows, RESAMPLES - done), documents), dtype=np.int64)

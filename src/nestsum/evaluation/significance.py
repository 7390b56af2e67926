"""Seeded 95% intervals and paired tests over per-document scores."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000
SEED = 0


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
    # Unlike Generator's, RandomState's stream is the same in every NumPy release.
    random = np.random.RandomState(SEED)
    draws = (np.bincount(random.randint(count, size=count), minlength=count) for _ in range(RESAMPLES))
    lows, highs = np.percentile([weights @ scores / count for weights in draws], [2.5, 97.5], axis=0)
    return [Interval(*map(float, row)) for row in zip(scores.mean(axis=0), lows, highs, strict=True)]


def column_differences(first: NDArray[np.float64], second: NDArray[np.float64]) -> list[Difference]:
    """`paired_interval` of each column. The p-value comes from swapping the two systems at random."""
    if first.shape != second.shape:
        raise ValueError(f"a paired test needs the same documents: got {len(first)} and {len(second)} scores")
    differences = first - second
    intervals = column_intervals(differences)
    random = np.random.RandomState(SEED)
    signs = (2.0 * random.randint(2, size=len(differences)) - 1 for _ in range(RESAMPLES))
    swapped = np.abs([sign @ differences for sign in signs])
    as_large = (swapped >= np.abs(differences.sum(axis=0)) - 1e-9).sum(axis=0)
    return [
        Difference(interval.mean, interval.low, interval.high, (int(count) + 1) / (RESAMPLES + 1))
        for interval, count in zip(intervals, as_large, strict=True)
    ]

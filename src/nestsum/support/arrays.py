"""Array types, and operations on runs of equal values."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = dict[str, Array]
"""A network's inputs for one window, by name, with no batch dimension."""


def run_positions(groups: Array) -> tuple[Array, Array]:
    """For each item of non-decreasing `groups`: its position in its group, and the group's size."""
    sizes = np.bincount(groups)
    starts = np.cumsum(sizes) - sizes
    return np.arange(len(groups)) - starts[groups], sizes[groups]


def columns(values: list[Array | float], rows: int) -> Array:
    """Arrays and constants side by side: [rows, len(values)]."""
    table = np.empty((len(values), rows), np.float32)
    for row, value in zip(table, values, strict=True):
        row[:] = value
    return np.ascontiguousarray(table.T)


def best_first(scores: Array) -> Array:
    """Indices by falling score, the earlier first among equals."""
    return np.argsort(-scores, kind="stable")


def log_scaled(counts: Array | float, most: float = 1000) -> Array:
    """Counts on a log scale, capped so that a book stays within the range of the training documents."""
    # In single precision, NumPy takes eight logs at a time.
    return np.asarray(np.log(np.minimum(counts, most, dtype=np.float32) + 1) / 3)


def median(values: Array) -> float:
    """NumPy's own imports its masked arrays, which slows a cold start."""
    ordered = np.sort(values)
    return float(ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2


def softmax(logits: Array) -> Array:
    """Along the last axis."""
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def row_sums(table: Array, groups: Array, count: int) -> Array:
    """[count, columns] the sum of the rows of each of the non-decreasing `groups`."""
    sums, starts = np.zeros((count, table.shape[1])), np.flatnonzero(np.diff(groups, prepend=-1))
    sums[groups[starts]] = np.add.reduceat(table, starts)
    return sums


def renumbered(numbers: Array) -> tuple[Array, Array]:
    """The distinct `numbers` in order, and each one's place among them. For small ones, it beats a sort."""
    is_used = np.bincount(numbers) > 0
    return np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[numbers]

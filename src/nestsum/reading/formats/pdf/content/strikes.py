"""Finds the words that are struck out, as in a contract that shows its changes."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nestsum.reading.formats.pdf.geometry import Rect, Words

_MAX_STRIKES = 500


def find_struck(edges: NDArray[Any], y: NDArray[Any], size: NDArray[Any], shapes: list[Rect]) -> NDArray[Any]:
    """Which words a thin line runs through. It must begin and end with words, as a chart's lines do not."""
    struck = np.zeros(len(y), bool)
    thin = [shape for shape in shapes if shape.bottom - shape.top < 2.5 < shape.right - shape.left]
    if not thin:
        return struck
    low, high = y - 0.18 * size, y - 0.45 * size
    crossed = {(shape.top + shape.bottom) / 2 for shape in thin[:_MAX_STRIKES]}
    levels = {height: np.flatnonzero((high < height) & (height < low)) for height in crossed}
    for left, top, right, bottom in thin[:_MAX_STRIKES]:
        if len(level := levels[(top + bottom) / 2]):
            (begins, ends), ems = edges[level].T, size[level]
            slack = 0.2 * np.maximum(ems, ends - begins)
            under = (left < begins + slack) & (ends - slack < right)
            if (under & (abs(begins - left) < 0.7 * ems)).any() and (
                under & (abs(ends - right) < 0.7 * ems)
            ).any():
                struck[level[under]] = True
    return struck


def closed_up(live: list[Words], struck: list[Words]) -> list[Words]:
    """The place of struck words is no gap between cells."""
    lefts: dict[float, list[float]] = {}
    for gone in struck:
        lefts.setdefault(gone.y, []).append(gone.left)
    for place, (before, after) in enumerate(pairwise(live) if struck else (), 1):
        if before.y == after.y and any(
            before.right - 1 < left < after.left for left in lefts.get(after.y, ())
        ):
            lead = after.left - before.right - 0.25 * after.style.size
            live[place] = after._replace(lead=lead, spaced=after.text[0] not in ".,;:)")
    return live

"""Finds the upright rules between a table's cells, whose text may be no further apart than words are."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nestsum.reading.formats.pdf.geometry import Rect

_MAX_WALLS = 1000


def find_walled(edges: NDArray[Any], y: NDArray[Any], size: NDArray[Any], shapes: list[Rect]) -> NDArray[Any]:
    """Which words have a rule between them and the word before them on their line."""
    walled = np.zeros(len(y), bool)
    walls = [shape for shape in shapes if shape.right - shape.left < 2.5 and shape.bottom - shape.top > 8]
    if not walls or len(y) < 2:
        return walled
    left, top, right, bottom = np.array(walls[:_MAX_WALLS]).T
    gaps = (edges[1:, 0] - edges[:-1, 1]) / size[1:]
    # A wider gap parts cells by itself.
    near = np.flatnonzero((gaps > 0.15) & (gaps < 1) & (abs(y[1:] - y[:-1]) < size[1:])) + 1
    middle = (left + right) / 2
    for start in range(0, len(near), _MAX_WALLS):
        at = near[start : start + _MAX_WALLS, None]
        between = (edges[at - 1, 1] < middle) & (middle < edges[at, 0])
        walled[at[:, 0]] = (between & (top < y[at] - 0.7 * size[at]) & (y[at] + 0.1 * size[at] < bottom)).any(
            1
        )
    return walled

"""The parser's network: several small ones side by side, whose scores are averaged.

It is written in operators that NumPy and torch share, so the code that trains is the code that runs.
Every weight's first dimension is the member.
"""

from collections.abc import Callable, Mapping
from typing import Any

Tensors = Mapping[str, Any]
"""All of NumPy, or all of torch."""
Dropout = Callable[[Any, float], Any]

SPLIT, NUCLEARITY = 0, slice(1, 4)
"""Columns of the scores. In training, those of the relations follow."""


def _unchanged(values: Any, rate: float) -> Any:
    return values


def edge_states(weights: Tensors, units: Tensors, dropout: Dropout = _unchanged) -> list[Any]:
    """What a unit adds as the first or last of the left or right side: four of [members, units, width]."""
    states = units["cues"] @ weights["unit_cues"] + weights["unit_bias"]
    states = states + dropout(units["vectors"], 0.5) @ weights["narrowing"] @ weights["vectors"]
    for place, words in enumerate(units["openings"].T):
        states = states + dropout(weights["words"][:, words], 0.25) @ weights["openings"][:, place]
    states = dropout(states.clip(min=0), 0.25)
    return [states @ weights["edges"][:, edge] for edge in range(4)]


def split_scores(weights: Tensors, edges: list[Any], splits: Tensors) -> Any:
    """[members, splits, columns]"""
    states = splits["cues"] @ weights["split_cues"] + weights["split_bias"]
    for edge, units in zip(edges, splits["edges"], strict=True):
        states = states + edge[:, units]
    return states.clip(min=0) @ weights["output"] + weights["output_bias"]

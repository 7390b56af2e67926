"""Scores of discourse trees against a treebank's, and the rules that a parser has to beat."""

from collections.abc import Callable, Sequence

import numpy as np

from nestsum.evaluation.significance import RESAMPLES, SEED, Interval
from nestsum.parsing.discourse.tree import Node
from nestsum.parsing.discourse.units import NO_BREAK, Units
from nestsum.support.arrays import Array
from nestsum.support.heads import ROOT


def matching_heads(found: Sequence[int], gold: Sequence[int]) -> int:
    return sum(one == other for one, other in zip(found, gold, strict=True))


def matching_spans(found: Sequence[Node], gold: Sequence[Node], *, with_nuclearity: bool = False) -> int:
    """Inner nodes that cover the same units, the root among them. Binary trees have equally many."""
    spans = [
        {(node.start, node.end, with_nuclearity and node.nuclearity) for node in tree}
        for tree in (found, gold)
    ]
    return len(spans[0] & spans[1])


def share_interval(hits: Array, totals: Array) -> Interval:
    """The percentage over all documents together, with a 95% interval from resampling the documents."""
    picks = np.random.RandomState(SEED).randint(len(hits), size=(RESAMPLES, len(hits)))
    low, high = np.percentile(100 * hits[picks].sum(axis=1) / totals[picks].sum(axis=1), [2.5, 97.5])
    return Interval(100 * float(hits.sum() / totals.sum()), float(low), float(high))


def _previous_sentence(units: Units) -> list[int]:
    return list(range(ROOT, len(units.texts) - 1))


def _previous_in_paragraph(units: Units) -> list[int]:
    return [unit - 1 if strength == NO_BREAK else ROOT for unit, strength in enumerate(units.breaks)]


def _first_of_paragraph(units: Units) -> list[int]:
    place, opens = np.arange(len(units.texts)), units.breaks < NO_BREAK
    heads: list[int] = np.where(opens, ROOT, np.maximum.accumulate(place * opens)).tolist()
    return heads


def _with_headings(rule: Callable[[Units], list[int]]) -> Callable[[Units], list[int]]:
    def heads(units: Units) -> list[int]:
        last, is_heading = len(units.texts) - 1, units.is_heading
        return [
            unit + 1 if is_heading[unit] and unit < last else head for unit, head in enumerate(rule(units))
        ]

    return heads


RULES = {
    "the previous sentence": _previous_sentence,
    "the previous sentence of its paragraph": _with_headings(_previous_in_paragraph),
    "the first sentence of its paragraph": _with_headings(_first_of_paragraph),
}
"""By a sentence's head. In the last two, a paragraph's first is a root, and a heading's is the next unit."""

"""NeRoBERTa's two graphs, as tables of neighbours.

A table's row holds a node and then the nodes that it reads. Nodes are counted from 1, and 0 pads.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nestsum.parsing.syntax import SyntaxTree
from nestsum.support.arrays import Array, Arrays
from nestsum.support.heads import ROOT, ancestors, heads_among

_MARKER = 0


@dataclass(frozen=True)
class _SentenceGraph:
    """Node 0 is the marker, and the words follow."""

    tokens: list[int]
    neighbours: list[list[int]]
    root: int

    def within(self, steps: int) -> list[int]:
        """The nodes that can reach the root in so many layers, the root first."""
        nodes = [self.root]
        for _ in range(steps):
            nodes = list(
                dict.fromkeys([*nodes, *(other for node in nodes for other in self.neighbours[node])])
            )
        return nodes


def first_pieces(tree: SyntaxTree, offsets: Array) -> Array:
    """Each word's first token, or -1 if the encoder did not read it.

    `offsets` [tokens, 2] are a sentence's, with its marker and separator.
    """
    pieces = offsets[1:-1]
    first = np.searchsorted(pieces[:, 1], tree.starts, side="right")
    overlaps = np.append(pieces[:, 0], tree.ends[-1])[first] < tree.ends
    return np.where(overlaps, first + 1, -1)


def syntax_inputs(
    trees: Sequence[SyntaxTree], offsets: Sequence[Array], orders: Sequence[int], layers: int
) -> Arrays:
    """Only the nodes that the roots read: their `word_tokens` in the window, and their neighbours."""
    tokens: list[int] = []
    word_rows: list[list[int]] = []
    root_rows, first_token = [], 0
    for tree, own_offsets in zip(trees, offsets, strict=True):
        graph = _sentence_graph(tree, own_offsets, orders)
        nodes = graph.within(layers if orders else 0)
        numbers = {node: number for number, node in enumerate(nodes, len(tokens) + 1)}
        # The outermost nodes lose neighbours, but nothing that they gather reaches the root.
        rows = [
            [numbers[other] for other in (node, *graph.neighbours[node]) if other in numbers]
            for node in nodes
        ]
        root_rows.append(rows[0])
        word_rows += rows
        tokens += [first_token + graph.tokens[node] for node in nodes]
        first_token += len(own_offsets)
    inputs = {"word_tokens": np.array(tokens, np.int32), "root_neighbours": _table(root_rows)}
    return inputs | {"word_neighbours": _table(word_rows)} if orders and layers > 1 else inputs


def _sentence_graph(tree: SyntaxTree, offsets: Array, orders: Sequence[int]) -> _SentenceGraph:
    """Undirected. A root past the encoder's last token keeps its edges, and has the marker's state."""
    pieces = first_pieces(tree, offsets)
    pieces[tree.root] = max(pieces[tree.root], _MARKER)
    words = np.flatnonzero(pieces >= 0).tolist()
    heads = heads_among(tree.heads, words)
    root = heads.index(ROOT) + 1
    neighbours: list[list[int]] = [[root], *([] for _ in words)]
    neighbours[root].append(_MARKER)
    for word in range(len(words)):
        for ancestor in ancestors(heads, word, orders):
            neighbours[word + 1].append(ancestor + 1)
            neighbours[ancestor + 1].append(word + 1)
    return _SentenceGraph([_MARKER, *pieces[words].tolist()], neighbours, root)


def discourse_inputs(heads: Sequence[int], orders: Sequence[int]) -> Arrays:
    """Directed: a sentence reads its ancestors."""
    rows = [[node + 1 for node in (own, *ancestors(heads, own, orders))] for own in range(len(heads))]
    return {"discourse_neighbours": _table(rows, 1 + len(orders))}


def _table(rows: Sequence[Sequence[int]], least_width: int = 1) -> Array:
    table = np.zeros((len(rows), max(least_width, *map(len, rows))), np.int32)
    for cells, row in zip(table, rows, strict=True):
        cells[: len(row)] = row
    return table

"""Binary RST trees, and their conversion to dependencies."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from nestsum.support.heads import ROOT

Nuclearity = Literal["NS", "SN", "NN"]
NUCLEARITIES: tuple[Nuclearity, ...] = ("NS", "SN", "NN")


class Node(NamedTuple):
    """Units `start` to `end` (exclusive), cut before `split`. N is a nucleus, S a satellite."""

    start: int
    split: int
    end: int
    nuclearity: Nuclearity


def in_preorder(nodes: Sequence[Node]) -> list[Node]:
    return sorted(nodes, key=lambda node: (node.start, -node.end))


def hirao_heads(nodes: Sequence[Node]) -> list[int]:
    """The heads of a tree in pre-order, by the rule of Hirao et al. (2013).

    A satellite depends on the first nuclear unit of its nucleus. A nucleus takes its parent's head,
    so the nuclei of one node share a head, and there may be several roots.
    """
    count = len(nodes) + 1
    first_nucleus = {(unit, unit + 1): unit for unit in range(count)}
    for start, split, end, nuclearity in reversed(nodes):
        first_nucleus[start, end] = first_nucleus[(split, end) if nuclearity == "SN" else (start, split)]
    heads = {(0, count): ROOT}
    for start, split, end, nuclearity in nodes:
        heads[start, split] = first_nucleus[split, end] if nuclearity == "SN" else heads[start, end]
        heads[split, end] = first_nucleus[start, split] if nuclearity == "NS" else heads[start, end]
    return [heads[unit, unit + 1] for unit in range(count)]


def pruned(nodes: Sequence[Node], is_kept: Sequence[bool]) -> list[Node]:
    """The tree of the kept units alone, numbered from 0. A node that loses a child becomes the other."""
    before = list(accumulate(is_kept, initial=0))
    moved = (Node(before[start], before[split], before[end], kind) for start, split, end, kind in nodes)
    return [node for node in moved if node.start < node.split < node.end]

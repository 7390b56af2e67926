"""Dependency trees as lists of heads: each item's parent, by index. Several items may be roots."""

from collections.abc import Iterable, Sequence
from numbers import Integral

from nestsum.errors import InputError

ROOT = -1


def checked_heads(given: object, count: int) -> tuple[int, ...]:
    """A user's discourse tree over `count` sentences."""
    remedy = f"give each sentence the index of its head, from 0 to {count - 1}, or -1 for a root"
    if not isinstance(given, Iterable) or isinstance(given, str | dict):
        raise InputError(f"the discourse heads are not a list: {remedy}")
    heads = list(given)
    if len(heads) != count:
        raise InputError(f"the discourse tree has {len(heads)} heads for {count} sentences: {remedy}")
    for index, head in enumerate(heads):
        if isinstance(head, bool) or not isinstance(head, Integral) or not ROOT <= int(head) < count:
            raise InputError(f"the discourse head of sentence {index} is {head!r:.40}: {remedy}")
    try:
        depths_of(heads)
    except ValueError as error:
        raise InputError(f"sentence {error} is its own ancestor in the discourse tree: {remedy}") from None
    return tuple(map(int, heads))


def depths_of(heads: Sequence[int]) -> list[int]:
    """Each item's distance from its root. Raises ValueError, with an item of the circle, if there is one."""
    unknown, visiting = -1, -2
    depths = [unknown] * len(heads)
    for item in range(len(heads)):
        path = []
        while item != ROOT and depths[item] < 0:
            if depths[item] == visiting:
                raise ValueError(item)
            depths[item] = visiting
            path.append(item)
            item = heads[item]
        for depth, passed in enumerate(reversed(path), 0 if item == ROOT else depths[item] + 1):
            depths[passed] = depth
    return depths


def heads_among(heads: Sequence[int], kept: Sequence[int]) -> list[int]:
    """The tree of the kept items alone, numbered from 0. An orphan goes to its nearest kept ancestor."""
    places = {item: place for place, item in enumerate(kept)} | {ROOT: ROOT}
    result = []
    for item in kept:
        head, passed = heads[item], []
        while head not in places:
            passed.append(head)
            head = heads[head]
        places.update(dict.fromkeys(passed, places[head]))
        result.append(places[head])
    return result


def ancestors(heads: Sequence[int], item: int, orders: Sequence[int]) -> list[int]:
    """The item's n-th ancestor, for each n of `orders` for which it has one."""
    found = []
    for order in range(1, max(orders, default=0) + 1):
        item = heads[item]
        if item == ROOT:
            break
        if order in orders:
            found.append(item)
    return found

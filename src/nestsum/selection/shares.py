"""A budget of words or tokens, shared so that as many sections as it can hold get a sentence."""

from collections.abc import Sequence

from nestsum.language.words import count_words
from nestsum.selection.budget import Budget


def one_from_each(
    sections: Sequence[tuple[int, Sequence[int]]], texts: Sequence[str], budget: Budget, keep: Sequence[int]
) -> list[int]:
    """Each section is its length and its candidates, best first. The longest sections are served first.

    Every section that fits starts with its shortest candidate, and moves to better ones while there is room.
    """
    count = budget.count_tokens or count_words
    room = (budget.tokens or budget.words or 0) - sum(count(texts[index]) for index in keep)
    served = []
    for _, candidates in sorted(sections, key=lambda section: -section[0]):
        sizes = {index: count(texts[index]) for index in candidates}
        shortest = min(sizes, key=sizes.__getitem__)
        if sizes[shortest] <= room:
            room -= sizes[shortest]
            served.append((sizes, shortest))
    picks = []
    for sizes, shortest in served:
        pick = next(index for index, size in sizes.items() if size - sizes[shortest] <= room)
        room -= sizes[pick] - sizes[shortest]
        picks.append(pick)
    return picks

"""Sources that disagree. Their sentences look like repeats, and a reader needs both."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from nestsum.features.questions.entries import Entry
from nestsum.language.answers import NEGATIONS, NUMBER_WORDS
from nestsum.language.words import split_words
from nestsum.selection.ranking import Ranking

_NUMBER = re.compile(rf"\d.*|one|{NUMBER_WORDS}")
_LEAST_SHARED = 0.7
_MOST_CHECKED, _MOST_RIVALS = 30, 2


def is_negated(words: Iterable[str]) -> bool:
    return not NEGATIONS.isdisjoint(words)


def with_rivals(ranking: Ranking, entries: Sequence[Entry]) -> Ranking:
    """Behind each early pick, other sources' sentences that say the same with another number, or deny it."""
    claims = {place: _Claim(entries[place]) for place in ranking.order}
    order: dict[int, None] = {}
    natural_length = 0
    for rank, place in enumerate(ranking.order[:_MOST_CHECKED]):
        if place not in order:
            sides = [place]
            for other in claims[place].disputed_by(claims):
                is_new = other not in order and all(claims[side].disputes(claims[other]) for side in sides)
                if is_new and len(sides) <= _MOST_RIVALS:
                    sides.append(other)
            order |= dict.fromkeys(sides)
        if rank < ranking.natural_length:
            natural_length = len(order)
    natural_length += len(set(ranking.order[_MOST_CHECKED : ranking.natural_length]).difference(order))
    return replace(ranking, order=list(order | dict.fromkeys(ranking.order)), natural_length=natural_length)


class _Claim:
    def __init__(self, entry: Entry) -> None:
        words = split_words(entry.sentence.text)
        numbers = list(filter(_NUMBER.fullmatch, words))
        self._source, self._numbers, self._is_negated = entry.source, numbers, is_negated(words)
        self._subject = set(words).difference(numbers, NEGATIONS)

    def disputed_by(self, claims: Mapping[int, "_Claim"]) -> list[int]:
        return [place for place, other in claims.items() if self.disputes(other)]

    def disputes(self, other: "_Claim") -> bool:
        shared = len(self._subject & other._subject)
        return (
            shared > _LEAST_SHARED * (len(self._subject) + len(other._subject) - shared)
            and self._source != other._source
            and (
                self._is_negated != other._is_negated
                or bool(self._numbers and other._numbers and self._numbers != other._numbers)
            )
        )

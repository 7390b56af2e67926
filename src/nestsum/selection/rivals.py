"""Sources that disagree. Their sentences look like repeats, and a reader needs both."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from nestsum.features.questions.entries import Entry
from nestsum.language.answers import NEGATIONS, NUMBER_WORDS
from nestsum.language.words import split_words
from nestsum.selection.ranking import Ranking

_NUMBER = re.compile(f"one|{NUMBER_WORDS}")
_LEAST_SHARED = 0.7
_MOST_CHECKED, _MOST_RIVALS = 30, 2


def is_negated(words: Iterable[str]) -> bool:
    return not NEGATIONS.isdisjoint(words)


def with_rivals(ranking: Ranking, entries: Sequence[Entry]) -> Ranking:
    """Behind each early pick, other sources' sentences that say the same with another number, or deny it."""
    claims = {place: _Claim(entries[place]) for place in ranking.order}
    negated = [place for place, claim in claims.items() if claim.is_negated]
    order: dict[int, None] = {}
    natural_length = 0
    for rank, place in enumerate(ranking.order[:_MOST_CHECKED]):
        if place not in order:
            sides, claim = [place], claims[place]
            for other in claims if claim.numbers or claim.is_negated else negated:
                is_rival = claim.disputes(claims[other]) and other not in order and len(sides) <= _MOST_RIVALS
                if is_rival and all(claims[side].disputes(claims[other]) for side in sides):
                    sides.append(other)
            order |= dict.fromkeys(sides)
        if rank < ranking.natural_length:
            natural_length = len(order)
    natural_length += len(set(ranking.order[_MOST_CHECKED : ranking.natural_length]).difference(order))
    return replace(ranking, order=list(order | dict.fromkeys(ranking.order)), natural_length=natural_length)


class _Claim:
    def __init__(self, entry: Entry) -> None:
        words = split_words(entry.sentence.text)
        self.source, self.is_negated = entry.source, is_negated(words)
        self.numbers = [word for word in words if word[0].isdigit() or _NUMBER.fullmatch(word)]
        self.subject = set(words).difference(self.numbers, NEGATIONS)

    def disputes(self, other: "_Claim") -> bool:
        numbers_differ = bool(self.numbers and other.numbers and self.numbers != other.numbers)
        if self.source == other.source or not (numbers_differ or self.is_negated != other.is_negated):
            return False
        shared = len(self.subject & other.subject)
        return shared > _LEAST_SHARED * (len(self.subject) + len(other.subject) - shared)

"""Sources that disagree. Their sentences look like repeats, and a reader needs both."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from nestsum.features.questions.entries import Entry
from nestsum.language.answers import NEGATIONS, NUMBER_WORDS
from nestsum.language.stems import stemmer
from nestsum.language.words import split_words, stop_words
from nestsum.selection.ranking import Ranking

_NUMBER = re.compile(f"one|{NUMBER_WORDS}")
_UNIT = re.compile("(second|minute|hour|day|week|month|year)s?")
_MONEY = re.compile(r"[$£€¥₹]\s?\d|\d\s?[$£€]")
_NAME = re.compile(r"(?<=\s)[^\W\d_a-z]\w*")
_LEAST_SHARED = 0.7
_MOST_CHECKED, _MOST_RIVALS = 30, 2


def is_negated(words: Iterable[str]) -> bool:
    return not NEGATIONS.isdisjoint(words)


def with_rivals(ranking: Ranking, entries: Sequence[Entry]) -> Ranking:
    """Behind each early pick, other sources' sentences that deny it, or change a number or a name."""
    claims = {place: _Claim(entries[place]) for place in ranking.order}
    order: dict[int, None] = {}
    natural_length = 0
    for rank, place in enumerate(ranking.order[:_MOST_CHECKED]):
        if place not in order:
            sides, claim = [place], claims[place]
            for other in claims:
                is_rival = claim.disputes(claims[other]) and other not in order and len(sides) <= _MOST_RIVALS
                if is_rival and all(claims[side].disputes(claims[other]) for side in sides):
                    sides.append(other)
            order |= dict.fromkeys(sides)
        if rank < ranking.natural_length:
            natural_length = len(order)
    natural_length += len(set(ranking.order[_MOST_CHECKED : ranking.natural_length]).difference(order))
    return replace(ranking, order=list(order | dict.fromkeys(ranking.order)), natural_length=natural_length)


def other_amounts(query: str, entries: Sequence[Entry], order: Sequence[int], language: str) -> list[int]:
    """Other sources' sentences that give another amount than the best answer, in words of their own.

    The ranker takes one answer to be enough, so beside a close match it rates these near zero.
    """

    def stems(text: str) -> set[str]:
        return set(map(stemmer(language), set(split_words(text)) - stop_words(language)))

    best = entries[order[0]]
    sides, subject = [_Claim(best)], stems(query) & stems(best.sentence.text)
    found: list[int] = []
    for place in order[1:_MOST_CHECKED] if subject and sides[0].measures else ():
        claim = _Claim(entries[place])
        is_other = all(claim.source != side.source and claim.amounts_differ(side) for side in sides)
        is_alike = claim.measures & sides[0].measures and len(found) < _MOST_RIVALS
        if is_other and is_alike and 2 * len(subject & stems(entries[place].sentence.text)) >= len(subject):
            sides.append(claim)
            found.append(place)
    return found


class _Claim:
    def __init__(self, entry: Entry) -> None:
        self._text, words = entry.sentence.text, split_words(entry.sentence.text)
        self.source, self.is_negated = entry.source, is_negated(words)
        places = [place for place, word in enumerate(words) if word[0].isdigit() or _NUMBER.fullmatch(word)]
        self.numbers = [words[place] for place in places]
        self._counted = [word for place in places for word in words[place + 1 : place + 2]]
        units = list(filter(None, map(_UNIT.fullmatch, self._counted)))
        self.units = [unit[1] for unit in units]
        self.subject = set(words).difference(self.numbers, NEGATIONS, (unit[0] for unit in units))

    @property
    def measures(self) -> set[str]:
        """What its numbers count. All spans of time are one measure, as are all prices."""
        counted = {"time" if _UNIT.fullmatch(word) else word for word in self._counted}
        return (counted - stop_words("en")) | ({"money"} if _MONEY.search(self._text) else set())

    def amounts_differ(self, other: "_Claim") -> bool:
        units_differ = bool(self.units and other.units and self.units != other.units)
        return bool(self.numbers and other.numbers and (self.numbers != other.numbers or units_differ))

    def disputes(self, other: "_Claim") -> bool:
        if self.source == other.source:
            return False
        shared, size = len(self.subject & other.subject), len(self.subject)
        if size == len(other.subject) == shared + 1 > 3 and self._names(other) and other._names(self):
            return True
        is_alike = shared > _LEAST_SHARED * (size + len(other.subject) - shared)
        return is_alike and (self.amounts_differ(other) or self.is_negated != other.is_negated)

    def _names(self, other: "_Claim") -> bool:
        """Whether the words that the other lacks are names."""
        names = {name.lower() for name in _NAME.findall(self._text) if name[0].isupper()}
        return self.subject - other.subject <= names

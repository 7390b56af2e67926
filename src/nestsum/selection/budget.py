"""How much of a ranking a summary takes."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields

from nestsum.errors import BudgetError
from nestsum.language.dependence import is_opening, leans_on_previous, says_nothing_alone
from nestsum.language.words import count_words
from nestsum.options import Options
from nestsum.selection.ranking import Ranking

# How far down the ranking to look for sentences that fit the room left. Further on they are filler.
_LOOKAHEAD = 20

Join = Callable[[Sequence[int]], str]
"""From some sentences' positions, in reading order, to the text that the caller will get."""


@dataclass(frozen=True, kw_only=True)
class Budget:
    sentences: int | None = None
    words: int | None = None
    ratio: float | None = None
    tokens: int | None = None
    count_tokens: Callable[[str], int] | None = None

    @classmethod
    def of(cls, options: Options) -> "Budget":
        return cls(**{field.name: getattr(options, field.name) for field in fields(cls)})

    @property
    def bounds_text(self) -> bool:
        return self.words is not None or self.tokens is not None

    @property
    def limit(self) -> int:
        """In words or tokens, if it bounds the text."""
        return self.tokens or self.words or 0

    def size(self, text: str) -> int:
        """In the unit of `limit`."""
        return self.count_tokens(text) if self.tokens and self.count_tokens else count_words(text)

    def sentence_count(self, total: int) -> int | None:
        """The number of sentences asked for, of `total`, if the budget is one of sentences."""
        return self.sentences if self.ratio is None else max(1, int(self.ratio * total + 0.5))

    def take(self, ranking: Ranking, texts: Sequence[str], join: Join, language: str) -> list[int]:
        """The chosen sentences, in the order of the ranking."""
        if self.bounds_text:
            return _fill(ranking, texts, join, self, language)
        return ranking.order[: max(ranking.kept, self.sentence_count(len(texts)) or ranking.natural_length)]


NO_BUDGET = Budget()


def _fill(ranking: Ranking, texts: Sequence[str], join: Join, budget: Budget, language: str) -> list[int]:
    """Every summary is counted whole, as it will be joined: a caller's counter need not add up."""
    limit, unit = budget.limit, "tokens" if budget.tokens else "words"

    def size(indices: Sequence[int]) -> int:
        return budget.size(join(sorted(indices)))

    order, fitting = ranking.order, ranking.kept
    if fitting and (needed := size(order[:fitting])) > limit:
        raise BudgetError(f"the must-keep sentences do not fit in {limit} {unit}: allow at least {needed}")

    # Double, then bisect, to the longest beginning that fits.
    trial = fitting + 1
    while fitting < len(order) and size(order[:trial]) <= limit:
        fitting, trial = trial, min(2 * trial, len(order))
    fitting += bisect_left(range(fitting + 1, trial), True, key=lambda length: size(order[:length]) > limit)

    needs, is_strict = ranking.needs or {}, ranking.needs is not None
    # A lead-in or a question is of no use if what follows it does not fit.
    if is_strict and max(ranking.kept, 1) < fitting < len(order) and is_opening(texts[order[fitting - 1]]):
        fitting -= 1
    chosen = order[:fitting]
    for index in order[fitting + 1 : fitting + 1 + _LOOKAHEAD]:
        if index in needs:
            stands = needs[index] in chosen
        else:
            stands = index - 1 in chosen or not leans_on_previous(texts[index], language)
        stands &= not (is_strict and says_nothing_alone(texts[index]))
        if stands and size([*chosen, index]) <= limit:
            chosen.append(index)
    if chosen or not order:
        return chosen
    sizes = [size([index]) for index in order]
    if min(sizes) > limit:
        raise BudgetError(f"no sentence fits in {limit} {unit}: allow at least {min(sizes)}")
    short = [index for index, own in zip(order, sizes, strict=True) if own <= limit]
    return [next((index for index in short if index not in needs), short[0])]

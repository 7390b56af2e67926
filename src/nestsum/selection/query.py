"""Ranking for a query: the answers first, and where they end."""

import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from nestsum.document import Reason
from nestsum.features.questions.entries import Entry
from nestsum.features.questions.index import Index, search_words
from nestsum.model.loading import Model
from nestsum.model.questions import Verdict, encoder_of, shipped_ranker
from nestsum.selection.facts import with_fact
from nestsum.selection.ranking import Ranking, block_trigrams
from nestsum.selection.rivals import is_negated, other_amounts
from nestsum.settings import SelectionMethod
from nestsum.support.arrays import Array, best_first

# Silencing an answer costs more than passing on a sentence, so these are low.
_LEAST_ANSWERED, _LEAST_SHARE, _LEAST_EVIDENCE = 0.15, 0.15, 0.03
# Past the first few, a guess only buries them.
_MOST_GUESSES, _NO_GUESS = 5, 0.25
_HANDICAP = 1.5
_VALUE = re.compile(r"[\d:=@：]")
_CHECKED_FOR_REPEATS = 60


def rank_answers(
    query: str,
    index: Index,
    model: Model,
    method: SelectionMethod | None,
    keep: Sequence[int] = (),
    barred: Collection[int] = (),
) -> Ranking:
    """The ranking's natural length ends with the last relevant entry. `barred` ones are left out."""
    verdict = shipped_ranker().judge(query, index, encoder_of(model))
    verdict = with_fact(query, index, verdict.handicapped(np.array(list(map(_handicap, index.entries)))))
    relevance = verdict.relevance
    by_score = best_first(verdict.scores + 1e-6 * index.importance).tolist()
    first_of_text = {index.texts[place]: place for place in reversed(by_score) if place not in barred}
    first_of_text |= {index.texts[place]: -1 for place in keep}
    order = [place for place in by_score if first_of_text.get(index.texts[place]) == place]

    is_relevant = _is_relevant(verdict)
    if method == "trigram":
        order = block_trigrams(index.texts, order, keep)
    elif method != "top":
        repeats = set(_repeats(index, [*keep, *order[:_CHECKED_FOR_REPEATS]])).difference(keep)
        is_relevant[list(repeats)] = False
        order.sort(key=repeats.__contains__)
    if order and is_relevant[order[0]]:
        is_relevant[other_amounts(query, index.entries, order, index.language)] = True
    order.sort(key=lambda place: not is_relevant[place])
    return Ranking(
        [*keep, *order], len(keep), len(keep) + int(is_relevant[order].sum()), relevance=relevance.tolist()
    )


def _handicap(entry: Entry) -> float:
    """The body says what the abstract does, more fully. A label with no value only names a subject."""
    if entry.aside is Reason.LABEL and not _VALUE.search(entry.sentence.text):
        return 2 * _HANDICAP
    return _HANDICAP if entry.aside is Reason.ABSTRACT else 0.0


def _is_relevant(verdict: Verdict) -> Array:
    """If there may be an answer: the best entry, and those that are near it and likelier than by lot."""
    best, by_lot = verdict.evidence.max(), 1 / max(len(verdict.evidence), 3)
    # The surer the best one, the nearer the others must be.
    least = min(best, max(_LEAST_SHARE * best, 0.4 * best**2, _LEAST_EVIDENCE, by_lot))
    if len(verdict.evidence) > _MOST_GUESSES:
        least = max(least, min(np.sort(verdict.evidence)[-_MOST_GUESSES], _NO_GUESS))
    return np.asarray((verdict.evidence >= least) & (verdict.answered >= _LEAST_ANSWERED))


def _repeats(index: Index, order: Sequence[int]) -> Iterator[int]:
    """Those that add nothing to an earlier one. Between sources, only the very same words are a repeat."""
    earlier: list[tuple[Entry, list[str], set[str]]] = []
    for place in order:
        entry, words = index.entries[place], search_words(index.texts[place])
        for other, its_words, known in earlier:
            is_within = known.issuperset(words) and is_negated(words) == is_negated(its_words)
            is_told = _overlap(entry, other) or (is_within and _may_restate(entry, other))
            if words == its_words or (entry.source == other.source and is_told):
                yield place
                break
        else:
            earlier.append((entry, words, set(words)))


def _overlap(entry: Entry, other: Entry) -> bool:
    """A sentence in a table's cell is also part of its row."""
    one, two = entry.sentence, other.sentence
    return (entry.aside is None) != (other.aside is None) and max(one.start, two.start) < min(
        one.end, two.end
    )


def _may_restate(entry: Entry, other: Entry) -> bool:
    """Under two headings, such as "Linux" and "Windows", the same words may be two facts."""
    return entry.section == other.section or Reason.ABSTRACT in (entry.aside, other.aside)

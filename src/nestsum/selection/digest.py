"""A digest: sentences from each part of a document, each part read as a document of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import ceil, sqrt

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.language.dependence import leans_on_previous, may_be_fragment, needs_previous
from nestsum.options import Options
from nestsum.selection.books import book_parts, is_book, spread, with_every_tenth
from nestsum.selection.budget import Budget
from nestsum.selection.ranker import Ranker
from nestsum.selection.ranking import Ranking
from nestsum.selection.shares import one_from_each
from nestsum.selection.stretches import Divisions
from nestsum.support.arrays import Array

# How far down a part's ranking to look for a sentence that stands alone, or fits.
_CANDIDATES = 12
_MOST_NAMED = 20


@dataclass(frozen=True)
class Digest:
    scores: Array
    ranking: Ranking
    budget: Budget
    """What is left of the caller's, to take from the ranking."""
    owed: Sequence[tuple[str, range]] = ()
    """The title and the sentences of each section that the caller expects in the summary."""

    def warnings(self, chosen: Sequence[int]) -> list[str]:
        taken = set(chosen)
        titles = [
            f'"{title}"' if title else "untitled text" for title, run in self.owed if taken.isdisjoint(run)
        ]
        if not titles:
            return []
        more = f" and {len(titles) - _MOST_NAMED:,} more" if len(titles) > _MOST_NAMED else ""
        return [f"the budget has no room for {', '.join(titles[:_MOST_NAMED])}{more}: allow more"]


@dataclass(frozen=True)
class _Part:
    run: range
    scores: Array
    order: list[int]
    """Positions in the whole document, best first, without the must-keep sentences."""
    natural_length: int


def digest_of(analysis: Analysis, ranker: Ranker, options: Options, keep: Sequence[int]) -> Digest | None:
    """That of `per_section`, or the one that a book gets by default. Other documents get None."""
    budget = Budget.of(options)
    if options.per_section:
        return _by_section(Divisions(analysis), ranker, budget, keep)
    is_general = options.selection in (None, "balanced")
    if is_general and ranker.model.coverage and is_book(analysis, has_budget=budget != Budget()):
        return _of_book(Divisions(analysis), ranker, budget, keep)
    return None


def _by_section(divisions: Divisions, ranker: Ranker, budget: Budget, keep: Sequence[int]) -> Digest:
    """The ranking's natural length meets a budget of sentences, or a ratio, in every section."""
    texts = divisions.analysis.texts
    parts = _ranked(divisions, divisions.chapters, ranker, keep)
    used = {texts[index] for index in keep}
    queues, unserved, owed = [], [], []
    for part in parts:
        size, kept = len(part.run), sum(index in part.run for index in keep)
        wanted = budget.sentence_count(size) or min(part.natural_length, ceil(sqrt(size) / 2))
        fresh = [index for index in part.order if texts[index] not in used]
        queues.append(fresh[: max(wanted - kept, 0)])
        used.update(texts[index] for index in queues[-1])
        # A section that only repeats earlier ones is owed nothing.
        if fresh and not kept:
            owed.append((divisions.title(part.run), part.run))
            unserved.append((divisions.words(part.run), _candidates(fresh, divisions.analysis)))
    firsts = one_from_each(unserved, texts, budget, keep) if budget.bounds_text else []
    ranking = _ranking(texts, keep, [*firsts, *_in_turns(queues)], parts)
    return Digest(_scores(parts), ranking, budget if budget.bounds_text else Budget(), owed)


def _of_book(divisions: Divisions, ranker: Ranker, budget: Budget, keep: Sequence[int]) -> Digest:
    analysis = divisions.analysis
    parts = _ranked(divisions, book_parts(divisions), ranker, keep)
    used, picks = {analysis.texts[index] for index in keep}, list[int]()
    for part in parts:
        fresh = [index for index in part.order if analysis.texts[index] not in used]
        # The opening says what the whole is for.
        own = _candidates(fresh, analysis)[: 1 if picks else 2]
        picks += own
        used.update(analysis.texts[index] for index in own)
    spares = (
        index
        for index in _in_turns([part.order for part in parts])
        if analysis.texts[index] not in used and _stands_alone(index, analysis)
    )
    picks = spread(with_every_tenth(picks, spares, divisions), divisions)
    return Digest(_scores(parts), _ranking(analysis.texts, keep, picks, parts), budget)


def _ranked(divisions: Divisions, runs: Sequence[range], ranker: Ranker, keep: Sequence[int]) -> list[_Part]:
    parts = []
    for run, own in zip(runs, divisions.analyses(runs), strict=True):
        scores = ranker.model.scorer.score(own)
        ranking = ranker.rank_part(own, scores, [index - run.start for index in keep if index in run])
        order = [run.start + index for index in ranking.order[ranking.kept :]]
        parts.append(_Part(run, scores, order, ranking.natural_length))
    return parts


def _candidates(order: Sequence[int], analysis: Analysis) -> list[int]:
    """The first few that can speak for their part with no other beside them, or else the first."""
    return [index for index in order[:_CANDIDATES] if _stands_alone(index, analysis)] or list(order[:1])


def _stands_alone(index: int, analysis: Analysis) -> bool:
    text = analysis.texts[index]
    return (
        not may_be_fragment(text)
        and not leans_on_previous(text, analysis.language)
        and not needs_previous(text, analysis.language)
    )


def _ranking(texts: Sequence[str], keep: Sequence[int], picks: list[int], parts: Sequence[_Part]) -> Ranking:
    """`keep` and `picks` make the natural length. Then the parts take turns."""
    order, seen, length = list(keep), {texts[index] for index in keep}, len(keep)
    for place, index in enumerate([*picks, *_in_turns([part.order for part in parts])]):
        if texts[index] not in seen:
            seen.add(texts[index])
            order.append(index)
            length += place < len(picks)
    return Ranking(order, len(keep), length)


def _scores(parts: Sequence[_Part]) -> Array:
    return np.concatenate([part.scores for part in parts])


def _in_turns(queues: Sequence[Sequence[int]]) -> list[int]:
    return [index for turn in zip_longest(*queues) for index in turn if index is not None]

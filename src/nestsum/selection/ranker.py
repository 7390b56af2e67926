"""From a model's scores to a ranking, by the method asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.features.layout import GROUP_NAMES
from nestsum.language.dependence import is_invitation, is_opening
from nestsum.model.coverage import Forecast
from nestsum.model.likeness import with_meaning
from nestsum.model.loading import Model, load_model
from nestsum.selection.antecedents import Needs, chain_of, needs_of, with_antecedents
from nestsum.selection.balanced import Balance
from nestsum.selection.budget import NO_BUDGET, Budget
from nestsum.selection.coverage import rank_by_coverage
from nestsum.selection.merits import Merits
from nestsum.selection.objective import Objective
from nestsum.selection.packing import packed
from nestsum.selection.ranking import Ranking, block_trigrams, without_repeats
from nestsum.selection.roles import Paper
from nestsum.settings import SelectionMethod
from nestsum.support.arrays import Array, best_first

# Further must-keep sentences are in the summary, but the picks do not see them: the pool stays small.
_KEPT_POOL = 40
_LARGEST_POOL, _POOL_TO_BUDGET = 150, 3
# The coverage network expects an abstract of the usual length, however short the text is.
_LONGEST_SHARE = 0.4
# Some authors sum up an hour's meeting or a long post in a line, which is too little for a reader.
_SHORTEST_SCALE = 1.7


@dataclass(frozen=True)
class Ranker:
    model: Model
    method: SelectionMethod
    wants_roles: bool = False

    def rank(
        self, analysis: Analysis, scores: Array, keep: Sequence[int] = (), budget: Budget = NO_BUDGET
    ) -> Ranking:
        return self._ranked(self.paper(analysis), scores, keep, budget)

    def rank_part(
        self, analysis: Analysis, scores: Array, keep: Sequence[int] = (), budget: Budget = NO_BUDGET
    ) -> Ranking:
        """For a section, or for several documents as one: those have no aim or conclusion of their own."""
        return self._ranked(Paper(analysis), scores, keep, budget)

    def paper(self, analysis: Analysis) -> Paper:
        """A model without a role network has that of `fast`, if roles are needed."""
        is_needed = self.method == "balanced" or self.wants_roles
        network = self.model.roles or (_fast_model().roles if is_needed else None)
        return Paper(analysis, network.forecast(analysis) if network else None)

    def _ranked(self, paper: Paper, scores: Array, keep: Sequence[int], budget: Budget) -> Ranking:
        analysis = paper.analysis
        order: list[int] = best_first(scores).tolist()
        if (fewest := self.model.selection.min_words) > 1:
            order.sort(key=lambda index: len(analysis.texts[index].split()) < fewest)
        natural_length, has_words = self.model.selection.sentences, len(analysis.terms.tokens) > 0
        needs = needs_of(analysis) if self.method == "balanced" else None
        if self.method == "trigram":
            order = block_trigrams(analysis.texts, order, keep)
        elif self.method == "coverage" and has_words:
            forecast = self._forecast(analysis, scores, keep[:_KEPT_POOL])
            objective = Objective(forecast, analysis.spoken.texts, analysis.language)
            picks, natural_length = rank_by_coverage(objective, keep)
            order = picks + order
        elif needs is not None and has_words:
            order, natural_length = self._balanced(paper, scores, keep, needs, budget)
        order = without_repeats(analysis, order, keep, thin_forms=self.method in ("balanced", "coverage"))
        if self.model.reranker:
            count = budget.sentence_count(len(scores))
            chosen = self.model.reranker.choose(analysis.texts, order, kept=len(keep), count=count)
            order, natural_length = list(dict.fromkeys([*chosen, *order])), len(chosen)
        return Ranking(order, len(keep), natural_length, roles=paper.roles, needs=needs)

    def _balanced(
        self, paper: Paper, scores: Array, keep: Sequence[int], needs: Needs, budget: Budget
    ) -> tuple[list[int], int]:
        analysis = paper.analysis
        texts, language = analysis.spoken.texts, analysis.language
        picks: list[int] = []
        if paper.forecast:
            picks, length, rest = self._by_roles(paper.merits, scores, keep, needs)
        if len(picks) <= len(keep):
            rest = best_first(scores).tolist()
            picks, length = self._by_coverage(analysis, scores, keep, needs, budget)
        invitations = [
            index for index in picks if index not in keep and is_invitation(texts[index], language)
        ]
        worth_reading = [index for index in picks[:length] if index not in invitations]
        # The length may fall between a lead-in and what it leads to.
        while worth_reading and worth_reading[-1] not in keep and is_opening(texts[worth_reading[-1]]):
            worth_reading.pop()
        order = [index for index in (*picks, *rest) if index not in invitations] + invitations
        length = len(with_antecedents(worth_reading or order[:1], needs, keep))
        return with_antecedents(order, needs, keep), length

    def _by_roles(
        self, merits: Merits, scores: Array, keep: Sequence[int], needs: Needs
    ) -> tuple[list[int], int, list[int]]:
        """The first picks, how many are worth reading, and the order of all sentences after those."""
        roles, balance = merits.forecast, Balance(merits, needs)
        forecast = self._forecast(roles.reading.analysis, scores, [*keep[:_KEPT_POOL], *balance.candidates()])
        encoder = self.model.coverage and self.model.coverage.pooler.encoder
        if encoder and forecast.vectors is not None:
            by_meaning = with_meaning(roles, forecast.sentences, forecast.vectors, encoder)
            balance = Balance(Merits(by_meaning), needs)
        picks, length = balance.rank(forecast, keep)
        return picks, min(length, max(3, len(scores) // 4)), balance.rest()

    def _by_coverage(
        self, analysis: Analysis, scores: Array, keep: Sequence[int], needs: Needs, budget: Budget
    ) -> tuple[list[int], int]:
        """The first picks, and how many are worth reading."""
        texts, best = analysis.spoken.texts, best_first(scores)[:_LARGEST_POOL].tolist()
        sizes = np.cumsum([budget.size(analysis.texts[index]) for index in best if budget.bounds_text])
        # The network's own pool is too small to fill a large budget.
        best = best[: max(_KEPT_POOL, int(np.searchsorted(sizes, _POOL_TO_BUDGET * budget.limit)))]
        antecedents = [other for index in best for other in chain_of(index, needs)[-2:]]
        forecast = self._forecast(analysis, scores, [*keep[:_KEPT_POOL], *best[_KEPT_POOL:], *antecedents])
        words = len(analysis.terms.tokens)
        wanted = max(forecast.reference_length, _SHORTEST_SCALE * words**0.5)
        forecast = replace(forecast, reference_length=min(wanted, _LONGEST_SHARE * words))
        # An introduction opens with background.
        has_lead = bool(analysis.layout.class_group[0] != GROUP_NAMES.index("introduction"))
        objective = Objective(forecast, texts, analysis.language, needs, has_lead=has_lead)
        picks, length = rank_by_coverage(objective, keep, then_by_yield=True)
        if budget.bounds_text:
            sizes = np.array([budget.size(analysis.texts[index]) for index in objective.members])
            picks = list(dict.fromkeys([*packed(objective, sizes, budget.limit, keep), *picks]))
        return picks, min(max(length, 2), (len(texts) + 1) // 2)

    def _forecast(self, analysis: Analysis, scores: Array, extra: Sequence[int]) -> Forecast:
        if self.model.coverage:
            return self.model.coverage.forecast(analysis, scores, extra)
        # The network knows only the scale of `fast`'s scorer, so it gets those scores, in this model's order.
        fast = _fast_model()
        assert fast.coverage
        rescaled = np.empty(len(scores))
        rescaled[best_first(scores)] = np.sort(fast.scorer.score(analysis))[::-1]
        return fast.coverage.forecast(analysis, rescaled, extra)


@cache
def _fast_model() -> Model:
    return load_model("fast")

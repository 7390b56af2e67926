"""From a model's scores to a ranking, by the method asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.model.coverage import Forecast
from nestsum.model.loading import Model, load_model
from nestsum.selection.coverage import rank_by_coverage
from nestsum.selection.query import relevance_to
from nestsum.selection.ranking import Ranking, block_trigrams, without_repeats
from nestsum.settings import SelectionMethod
from nestsum.support.arrays import Array, best_first

_SCORE_WEIGHT_IN_QUERY = 0.4
_QUERY_POOL = 20
# Further must-keep sentences are in the summary, but the picks do not see them: the pool stays small.
_KEPT_POOL = 40


@dataclass(frozen=True)
class Ranker:
    model: Model
    method: SelectionMethod
    query: str | None = None

    def rank(
        self, analysis: Analysis, scores: Array, keep: Sequence[int] = (), count: int | None = None
    ) -> Ranking:
        """`count` is the number of sentences asked for, which only a re-ranker needs to know."""
        relevance = None if self.query is None else relevance_to(self.query, analysis)
        steered = scores if relevance is None else relevance + _SCORE_WEIGHT_IN_QUERY * scores / scores.max()
        order: list[int] = best_first(steered).tolist()
        if (fewest := self.model.selection.min_words) > 1:
            order.sort(key=lambda index: len(analysis.texts[index].split()) < fewest)
        natural_length = self.model.selection.sentences
        if self.method == "trigram":
            order = block_trigrams(analysis.texts, order, keep)
        elif self.method == "coverage" and len(analysis.terms.tokens):
            extra = [*keep[:_KEPT_POOL], *([] if relevance is None else order[:_QUERY_POOL])]
            forecast = self._forecast(analysis, scores, extra)
            picks, natural_length = rank_by_coverage(forecast, analysis.texts, keep, relevance)
            order = picks + order
        order = without_repeats(analysis, order, keep, thin_forms=self.method == "coverage")
        # A re-ranker looks for the document's gist, which would undo a query.
        if self.model.reranker and self.query is None:
            chosen = self.model.reranker.choose(analysis.texts, order, kept=len(keep), count=count)
            order, natural_length = list(dict.fromkeys([*chosen, *order])), len(chosen)
        return Ranking(order, len(keep), natural_length)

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

"""From a model's scores to a ranking, by the method asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.model.coverage import Forecast
from nestsum.model.loading import Model, load_model
from nestsum.selection.coverage import rank_by_coverage
from nestsum.selection.ranking import Ranking, block_trigrams, without_repeats
from nestsum.settings import SelectionMethod
from nestsum.support.arrays import Array, best_first

# Further must-keep sentences are in the summary, but the picks do not see them: the pool stays small.
_KEPT_POOL = 40


@dataclass(frozen=True)
class Ranker:
    model: Model
    method: SelectionMethod

    def rank(
        self, analysis: Analysis, scores: Array, keep: Sequence[int] = (), count: int | None = None
    ) -> Ranking:
        """`count` is the number of sentences asked for, which only a re-ranker needs to know."""
        order: list[int] = best_first(scores).tolist()
        if (fewest := self.model.selection.min_words) > 1:
            order.sort(key=lambda index: len(analysis.texts[index].split()) < fewest)
        natural_length = self.model.selection.sentences
        if self.method == "trigram":
            order = block_trigrams(analysis.texts, order, keep)
        elif self.method == "coverage" and len(analysis.terms.tokens):
            forecast = self._forecast(analysis, scores, keep[:_KEPT_POOL])
            picks, natural_length = rank_by_coverage(forecast, analysis.texts, keep)
            order = picks + order
        order = without_repeats(analysis, order, keep, thin_forms=self.method == "coverage")
        if self.model.reranker:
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

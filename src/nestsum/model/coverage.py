"""The coverage network's forecast of the author's summary."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nestsum.encoders.session import Session, sigmoid
from nestsum.features.analysis import Analysis
from nestsum.features.pool import THRESHOLDS, Pooler
from nestsum.support.arrays import Array

MAX_COUNT = 30
# Turns the chances at the thresholds into their running sum over every count from 0 to MAX_COUNT.
_TO_EXPECTED = np.array(
    [
        np.cumsum([0, *np.interp(np.arange(1, MAX_COUNT + 1), (*THRESHOLDS, MAX_COUNT), (*unit, 0))])
        for unit in np.eye(len(THRESHOLDS))
    ],
    np.float32,
)


@dataclass(frozen=True)
class Forecast:
    sentences: Array
    """The pool: indices in the document, in reading order."""
    lengths: Array
    """[pool] in words."""
    salience: Array
    """[pool] a second opinion on each sentence's score."""
    counts: Array
    """[terms, pool]"""
    expected_matches: Array
    """[terms, MAX_COUNT + 1] how many the author's summary would match, if ours held a term so often."""
    reference_length: float
    vectors: Array | None = None
    """[pool, width] a pretrained encoder's, if the network reads one."""


@dataclass(frozen=True)
class CoverageModel:
    pooler: Pooler
    session: Session

    def forecast(self, analysis: Analysis, scores: Array, extra: Sequence[int] = ()) -> Forecast:
        pool = self.pooler.pool(analysis, scores, extra)
        outputs = self.session.run(pool.inputs)
        return Forecast(
            sentences=pool.sentences,
            lengths=analysis.lexical(self.pooler.lexicon).terms.lengths[pool.sentences],
            salience=sigmoid(outputs["logits"]),
            counts=pool.counts,
            expected_matches=sigmoid(outputs["term_logits"]) @ _TO_EXPECTED,
            reference_length=float(np.exp(outputs["log_length"])) * self.pooler.config.length_scale,
            vectors=pool.inputs.get("vectors"),
        )

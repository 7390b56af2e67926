"""What a network should give for each sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nestsum.evaluation.oracle import Oracle
from nestsum.features.analysis import Analysis
from nestsum.features.terms import Terms, terms_of
from nestsum.settings import LabelConfig
from nestsum.support.arrays import Array

_LENGTH_SMOOTHING = 8


@dataclass(frozen=True)
class Reference:
    """The summary that a document's targets come from. No input may depend on it."""

    sentences: list[str]
    terms: Terms
    marked: Sequence[int] = ()
    """Where there is no summary: the indices of the sentences that people marked."""

    def terms_beside(self, analysis: Analysis) -> Terms:
        """With the same stems as `analysis.terms`."""
        return terms_of(self.sentences, analysis.language)


def sentence_labels(analysis: Analysis, reference: Reference, config: LabelConfig) -> Array:
    """Hard: whether the oracle picks a sentence. Soft: half that, plus its bigram precision."""
    terms = analysis.terms
    labels = np.zeros(len(terms.lengths), np.float32)
    if not reference.sentences:
        labels[list(reference.marked)] = config.marked
        return labels
    oracle = Oracle(terms, reference.terms_beside(analysis))
    for first_rank in range(config.oracles):
        labels[oracle.greedy(max_sentences=config.max_sentences, first_rank=first_rank)] += 1 / config.oracles
    if config.kind == "soft":
        labels = labels / 2 + oracle.overlaps()[:, 1] / (terms.lengths + _LENGTH_SMOOTHING)
    return labels.clip(0, 1).astype(np.float32)

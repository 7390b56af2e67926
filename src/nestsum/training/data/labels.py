"""What a network should give for each sentence."""

from dataclasses import dataclass

import numpy as np

from nestsum.evaluation.oracle import Oracle
from nestsum.features.terms import Terms
from nestsum.settings import LabelConfig
from nestsum.support.arrays import Array

_LENGTH_SMOOTHING = 8


@dataclass(frozen=True)
class Reference:
    """The summary that a document's targets come from. No input may depend on it."""

    sentences: list[str]
    terms: Terms


def sentence_labels(terms: Terms, reference: Terms, config: LabelConfig) -> Array:
    """Hard: whether the oracle picks a sentence. Soft: half that, plus its bigram precision."""
    oracle = Oracle(terms, reference)
    labels = np.zeros(len(terms.lengths), np.float32)
    for first_rank in range(config.oracles):
        labels[oracle.greedy(max_sentences=config.max_sentences, first_rank=first_rank)] += 1 / config.oracles
    if config.kind == "soft":
        labels = labels / 2 + oracle.overlaps()[:, 1] / (terms.lengths + _LENGTH_SMOOTHING)
    return labels.clip(0, 1).astype(np.float32)

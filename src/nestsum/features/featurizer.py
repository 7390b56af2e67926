"""A document as the scoring network's inputs: the one path for training and inference."""

from dataclasses import dataclass

import numpy as np

from nestsum.arrays import Arrays
from nestsum.config import Config
from nestsum.features.analysis import Analysis
from nestsum.features.lexicon import Lexicon


@dataclass(frozen=True)
class Window:
    """A run of sentences that the network reads at once."""

    sentences: slice
    inputs: Arrays


@dataclass(frozen=True)
class Featurizer:
    config: Config
    lexicon: Lexicon | None

    def windows(self, analysis: Analysis) -> list[Window]:
        layout = analysis.layout
        count = len(analysis.texts)
        inputs = {
            "mask": np.ones(count, np.bool_),
            "position": np.arange(count, dtype=np.int32),
            "hierarchy": layout.hierarchical_position().astype(np.int32),
            "title_class": layout.title_class.astype(np.int32),
        }
        if self.lexicon:
            inputs |= analysis.lexical(self.lexicon).inputs
        return [
            Window(sentences, {name: array[sentences] for name, array in inputs.items()})
            for sentences in layout.windows(self.config.head.window)
        ]

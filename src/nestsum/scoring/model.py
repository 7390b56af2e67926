"""The models that give each sentence a score from 0 to 1."""

import zipfile
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Protocol

import numpy as np

from nestsum.arrays import Array
from nestsum.config import Config, SelectionConfig
from nestsum.errors import RESTORE_MODEL, ModelError
from nestsum.features.analysis import Analysis
from nestsum.features.featurizer import Featurizer
from nestsum.features.lexicon import Lexicon
from nestsum.features.pool import Pooler
from nestsum.runtime.encoder import OnnxEncoder
from nestsum.runtime.session import Session, sigmoid
from nestsum.scoring.coverage import CoverageModel
from nestsum.scoring.folder import COVERAGE, LEXICON, SCORER, find_folder, read_manifest


class SentenceScorer(Protocol):
    def score(self, analysis: Analysis) -> Array:
        """[sentences]"""


@dataclass(frozen=True)
class Model:
    name: str
    fingerprint: str
    selection: SelectionConfig
    scorer: SentenceScorer
    coverage: CoverageModel | None = None


class LeadScorer:
    """The first sentences. As in the papers, those of five tokens or fewer come last."""

    def score(self, analysis: Analysis) -> Array:
        is_short = [len(text.split()) <= 5 for text in analysis.texts]
        count = len(is_short)
        scores = np.empty(count)
        scores[np.argsort(is_short, kind="stable")] = np.arange(count, 0, -1) / count
        return scores


@dataclass(frozen=True)
class NetworkScorer:
    featurizer: Featurizer
    session: Session

    def score(self, analysis: Analysis) -> Array:
        scores = np.zeros(len(analysis.texts))
        for window in self.featurizer.windows(analysis):
            scores[window.sentences] = sigmoid(self.session.run(window.inputs)["logits"])
        return scores


def load_model(model: str | PathLike[str], *, threads: int | None = None) -> Model:
    """A shipped model by its name, or the model in a folder. `threads` bounds a pretrained encoder's."""
    if model == "lead":
        return Model("lead", "lead", SelectionConfig(), LeadScorer())
    folder = find_folder(model)
    manifest = read_manifest(folder)
    config = manifest.config
    scorer = load_scorer(folder, config, threads=threads)
    coverage = None
    if config.coverage and scorer.featurizer.lexicon:
        encoder = OnnxEncoder(config.coverage.encoder, threads=threads) if config.coverage.encoder else None
        pooler = Pooler(config.coverage.pool, scorer.featurizer.lexicon, encoder)
        coverage = CoverageModel(pooler, Session(folder / COVERAGE))
    return Model(config.name, manifest.fingerprint, config.selection, scorer, coverage)


def load_scorer(folder: Path, config: Config, *, threads: int | None = None) -> NetworkScorer:
    try:
        lexicon = Lexicon.load(folder / LEXICON) if config.lexical else None
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        raise ModelError(f"{folder}: {LEXICON} is missing or damaged: {RESTORE_MODEL}") from None
    return NetworkScorer(Featurizer(config, lexicon), Session(folder / SCORER))

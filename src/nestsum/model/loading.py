"""The models that give each sentence a score from 0 to 1."""

import zipfile
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import msgspec
import numpy as np

from nestsum.encoders.sentence_encoder import OnnxEncoder
from nestsum.encoders.session import Session, sigmoid
from nestsum.errors import RESTORE_MODEL, ModelError
from nestsum.features.analysis import Analysis
from nestsum.features.featurizer import Featurizer
from nestsum.features.lexicon import Lexicon
from nestsum.features.pool import Pooler
from nestsum.features.roles.role_inputs import RoleFeatures
from nestsum.features.roles.wording import Wording
from nestsum.model.coverage import CoverageModel
from nestsum.model.folder import (
    COVERAGE,
    FIRST_STAGE,
    LEXICON,
    ROLES,
    SCORER,
    WORDING,
    find_folder,
    read_manifest,
)
from nestsum.model.roles import RoleModel
from nestsum.settings import Config, LexicalConfig, RoleConfig, SelectionConfig
from nestsum.support.arrays import Array

if TYPE_CHECKING:
    from nestsum.encoders.passage_encoder import Runner
    from nestsum.model.reranker import Reranker


class SentenceScorer(Protocol):
    def score(self, analysis: Analysis) -> Array:
        """[sentences]. Only a sentence that the model did not read has exactly 0."""


@dataclass(frozen=True)
class Model:
    name: str
    fingerprint: str
    selection: SelectionConfig
    scorer: SentenceScorer
    coverage: CoverageModel | None = None
    reranker: "Reranker | None" = None
    roles: RoleModel | None = None

    @property
    def reads_discourse(self) -> bool:
        trees = self.scorer.featurizer.trees if isinstance(self.scorer, NetworkScorer) else None
        return bool(trees and trees.discourse)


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
    session: "Runner"

    def score(self, analysis: Analysis) -> Array:
        # A sentence that is too short for the encoder comes last, and needs no warning.
        scores = self.featurizer.too_short(analysis) * np.finfo(np.float64).eps
        for window in self.featurizer.windows(analysis):
            scores[window.sentences] = sigmoid(self.session.run(window.inputs)["logits"])
        return scores


def load_model(model: str | PathLike[str], *, threads: int | None = None) -> Model:
    """A shipped model by its name, or the model in a folder, or `MODEL+FOLDER` for one and a re-ranker.

    `threads` bounds a pretrained encoder's.
    """
    if model == "lead":
        return Model("lead", "lead", SelectionConfig(), LeadScorer())
    if isinstance(model, str) and (stages := stages_of(model)):
        return _reranked(load_model(stages[0], threads=threads), find_folder(stages[1]), threads)
    folder = find_folder(model)
    manifest = read_manifest(folder)
    config = manifest.config
    if config.reranker:
        first = "lead" if config.reranker.after == "lead" else folder / FIRST_STAGE
        return _reranked(load_model(first, threads=threads), folder, threads)
    scorer = load_scorer(folder, config, threads=threads)
    coverage = roles = None
    if config.coverage and config.lexical and scorer.featurizer.lexicon:
        encoder = OnnxEncoder(config.coverage.encoder, threads=threads) if config.coverage.encoder else None
        pooler = Pooler(config.coverage, config.lexical, scorer.featurizer.lexicon, encoder)
        coverage = CoverageModel(pooler, Session(folder / COVERAGE))
        if config.roles:
            features = role_features(folder, config.roles, config.lexical, scorer.featurizer.lexicon)
            roles = RoleModel(features, Session(folder / ROLES))
    return Model(config.name, manifest.fingerprint, config.selection, scorer, coverage, roles=roles)


def role_features(folder: Path, config: RoleConfig, lexical: LexicalConfig, lexicon: Lexicon) -> RoleFeatures:
    return RoleFeatures(Wording.load(folder / WORDING), config.features, lexicon, lexical.features)


def stages_of(model: str) -> tuple[str, str] | None:
    """The two sides of the + that has a folder after it. A folder's own name may hold a + too."""
    cuts = [] if Path(model).is_dir() else [place for place, mark in enumerate(model) if mark == "+"]
    sides = [(model[:cut], model[cut + 1 :]) for cut in cuts if 0 < cut < len(model) - 1]
    return next((pair for pair in sides if Path(pair[1]).is_dir()), None)


def _reranked(first: Model, folder: Path, threads: int | None) -> Model:
    from nestsum.model.encoder_loading import load_encoder
    from nestsum.model.reranker import Reranker

    manifest = read_manifest(folder)
    config = manifest.config
    if not config.reranker:
        raise ModelError(
            f"{folder}: not a re-ranker: after the +, give a folder that `matchsum` was trained into"
        )
    return replace(
        with_method(first, config),
        name=f"{first.name}+{config.name}",
        fingerprint=f"{first.fingerprint}+{manifest.fingerprint}",
        reranker=Reranker(config.reranker, *load_encoder(folder, config.reranker.encoder, threads=threads)),
    )


def with_method(model: Model, config: Config) -> Model:
    """A first stage ranks by its re-ranker's selection method, as it did in training."""
    return replace(model, selection=msgspec.structs.replace(model.selection, method=config.selection.method))


def load_scorer(folder: Path, config: Config, *, threads: int | None = None) -> NetworkScorer:
    try:
        lexicon = Lexicon.load(folder / LEXICON) if config.lexical else None
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        raise ModelError(f"{folder}: {LEXICON} is missing or damaged: {RESTORE_MODEL}") from None
    encoded = trees = None
    if config.sentence_encoder or config.encoder or config.trees:
        # The default model starts without these.
        from nestsum.model.encoder_loading import load_features, load_trees, syntax_parser

        if config.trees:
            syntax_parser()  # If its extra is missing, nothing should be downloaded first.
        encoded = load_features(folder, config, threads=threads)
        trees = load_trees(config, encoded, threads=threads)
    return NetworkScorer(Featurizer(config, lexicon, encoded, trees), Session(folder / SCORER))

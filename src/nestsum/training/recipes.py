"""For each network: how it is built, what it learns from, and how it is exported."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec
import numpy as np
import torch
from torch import nn

from nestsum.evaluation.rouge import rouge
from nestsum.features.analysis import Analysis
from nestsum.features.candidates import candidates, matching_inputs
from nestsum.features.lexicon import Lexicon
from nestsum.model.folder import COVERAGE, ENCODER, SCORER
from nestsum.model.loading import Model, with_method
from nestsum.selection.ranker import Ranker
from nestsum.settings import Config, CoverageConfig, LexicalConfig, RerankerConfig, ScheduleConfig
from nestsum.support.arrays import Arrays
from nestsum.training.cache.store import Examples
from nestsum.training.checkpoints import CHECKPOINTS, load_best
from nestsum.training.data.labels import Reference
from nestsum.training.data.preparing import Source
from nestsum.training.export import export, export_checked, samples_of
from nestsum.training.initial_weights import load_initial_weights
from nestsum.training.loop import Loss
from nestsum.training.nn.coverage import Coverage, Paired, coverage_loss
from nestsum.training.nn.finetuning import FineTuned
from nestsum.training.nn.matcher import Matcher, matching_loss
from nestsum.training.nn.scorer import Scorer, scorer_loss
from nestsum.training.pretrained import Pretrained
from nestsum.training.sources import coverage_source, scorer_source


@dataclass(frozen=True, kw_only=True)
class Recipe:
    name: str
    file: str
    """The last file that `export` writes: once it is there, the network is done."""
    build: Callable[[], nn.Module]
    loss: Loss
    schedule: ScheduleConfig
    source: Source | Callable[[], tuple[Examples, Examples]]
    """How the run's corpora make examples, or what gives those of training and of validation."""
    training_source: Source | None = None
    """If the training examples are made in another way than those of validation."""
    export: Callable[[nn.Module, Examples, Path], None]
    """A trained network, examples to check it on, and the folder to write to."""


def scorer_recipe(config: Config, lexicon: Lexicon | None, out: Path, device: torch.device) -> Recipe:
    encoder, structure = config.encoder, config.structure
    pretrained = Pretrained(encoder, structure, device) if encoder else None
    alone = config.sentence_encoder.width if config.sentence_encoder else None
    width = pretrained.settings.hidden_size if pretrained else alone

    def build() -> nn.Module:
        scorer = Scorer(config, lexicon, encoder_width=width)
        load_initial_weights(scorer, SCORER, config, lexicon)
        if pretrained and pretrained.config.finetune:
            return FineTuned(pretrained.load(), scorer, pooling=pretrained.config.pooling)
        return scorer

    def export_scorer(network: nn.Module, examples: Examples, folder: Path) -> None:
        samples = samples_of(examples)
        if pretrained and isinstance(network, FineTuned):
            pretrained.export(folder, network.encoder)
            with torch.no_grad():
                samples = [network.head_inputs(sample) for sample in samples]
            network = network.scorer
        elif pretrained and not pretrained.config.onnx_file and not (out / ENCODER).exists():
            pretrained.export(out)
        if structure.encodes_titles:
            # A dimension of size 1 would be fixed for ever, and a corpus may have no titles.
            samples[-1]["title_vectors"] = samples[-1]["title_vectors"].repeat(1, 2, 1)
        export_checked(network, samples, folder / SCORER)

    return Recipe(
        name="scorer",
        file=SCORER,
        build=build,
        loss=scorer_loss,
        schedule=config.schedule,
        source=scorer_source(config, lexicon, out, device),
        export=export_scorer,
    )


def coverage_recipe(
    config: Config,
    lexical: LexicalConfig,
    coverage: CoverageConfig,
    lexicon: Lexicon,
    out: Path,
    folds: Sequence[Path],
) -> Recipe:
    """`folds` has, for each fold, the folder of a scorer that never saw it."""

    def build() -> nn.Module:
        network = Coverage(coverage, lexical, lexicon)
        finished = None
        if coverage.start_from:
            finished = Coverage(msgspec.structs.replace(coverage, encoder=None), lexical, lexicon)
            for one in (finished, network):
                load_best(Path(coverage.start_from, CHECKPOINTS, "coverage"), one)
        load_initial_weights(network, COVERAGE, config, lexicon)
        return Paired(finished, network) if finished else network

    return Recipe(
        name="coverage",
        file=COVERAGE,
        build=build,
        loss=coverage_loss,
        schedule=coverage.schedule,
        source=coverage_source(config, lexicon, [out]),
        training_source=coverage_source(config, lexicon, folds) if folds else None,
        export=lambda network, examples, folder: export(network, examples, folder / COVERAGE),
    )


def reranker_recipe(config: Config, reranker: RerankerConfig, first: Model, device: torch.device) -> Recipe:
    pretrained = Pretrained(reranker.encoder, config.structure, device)
    tokenizer = pretrained.tokenizer()
    ranker = Ranker(with_method(first, config), config.selection.method)

    def make(analysis: Analysis, target: Reference) -> list[Arrays]:
        texts, reference = analysis.texts, target.sentences
        if not reference:
            return []
        order = ranker.rank(analysis, first.scorer.score(analysis)).order
        summaries = [[texts[index] for index in subset] for subset in candidates(order, reranker.sizes)]
        summaries.sort(key=lambda summary: -sum(rouge(summary, reference, analysis.language)[:3]))
        mask = np.ones(len(summaries), np.bool_)
        return [matching_inputs(tokenizer, texts, [reference, *summaries]) | {"mask": mask}]

    def export_encoder(network: nn.Module, _: Examples, folder: Path) -> None:
        assert isinstance(network, Matcher)
        pretrained.export(folder, network.encoder)

    settings = ["reranker", first.fingerprint, ranker.model.selection, reranker.encoder, reranker.sizes]
    return Recipe(
        name="reranker",
        file=ENCODER,
        build=lambda: Matcher(pretrained.load(), pooling=reranker.encoder.pooling),
        loss=partial(matching_loss, margin=reranker.margin),
        schedule=config.schedule,
        source=Source([make], settings),
        export=export_encoder,
    )

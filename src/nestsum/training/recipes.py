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
from nestsum.features.encoded import EncodedFeatures, PassageFeatures, SentenceFeatures
from nestsum.features.featurizer import Featurizer
from nestsum.features.lexicon import Lexicon
from nestsum.features.pool import Pooler
from nestsum.model.encoder_loading import load_encoder, load_trees
from nestsum.model.folder import COVERAGE, ENCODER, LEXICON, SCORER, file_digest
from nestsum.model.loading import Model, load_scorer, with_method
from nestsum.parsing.discourse.parser import SHIPPED_PARSER
from nestsum.selection.ranker import Ranker
from nestsum.settings import Config, CoverageConfig, LexicalConfig, RerankerConfig, ScheduleConfig
from nestsum.support.arrays import Arrays
from nestsum.training.cache.store import Examples
from nestsum.training.cache.vectors import CachedEncoder, CachedPassageEncoder, with_cached_syntax
from nestsum.training.checkpoints import CHECKPOINTS, load_best
from nestsum.training.data.examples import Source, coverage_maker, scorer_maker
from nestsum.training.data.labels import Reference
from nestsum.training.export import export, export_checked, samples_of
from nestsum.training.initial_weights import load_initial_weights
from nestsum.training.loop import Loss
from nestsum.training.nn.coverage import Coverage, Paired, coverage_loss
from nestsum.training.nn.finetuning import FineTuned
from nestsum.training.nn.matcher import Matcher, matching_loss
from nestsum.training.nn.scorer import Scorer, scorer_loss
from nestsum.training.pretrained import Pretrained


@dataclass(frozen=True, kw_only=True)
class Recipe:
    name: str
    file: str
    """The last file that `export` writes: once it is there, the network is done."""
    build: Callable[[], nn.Module]
    loss: Loss
    schedule: ScheduleConfig
    source: Source
    training_source: Source | None = None
    """If the training examples are made in another way than those of validation."""
    export: Callable[[nn.Module, Examples, Path], None]
    """A trained network, examples to check it on, and the folder to write to."""


def scorer_features(config: Config, device: torch.device) -> tuple[EncodedFeatures | None, int | None]:
    """What the encoder gives in training, and its width."""
    threads = torch.get_num_threads()
    if config.sentence_encoder:
        encoder = CachedEncoder(config.sentence_encoder, threads=threads)
        return SentenceFeatures(encoder), config.sentence_encoder.width
    if not config.encoder:
        return None, None
    pretrained = Pretrained(config.encoder, config.structure, device)
    width = pretrained.settings.hidden_size
    if config.encoder.onnx_file:
        pretrained.check_published()
        tokenizer, published = load_encoder(Path(), config.encoder, threads=threads)
        return PassageFeatures(
            config.encoder, tokenizer, CachedPassageEncoder(published.runner, config.encoder)
        ), width
    frozen = None if config.encoder.finetune else CachedPassageEncoder(pretrained, config.encoder)
    return PassageFeatures(config.encoder, pretrained.tokenizer(), frozen), width


def scorer_recipe(config: Config, lexicon: Lexicon | None, out: Path, device: torch.device) -> Recipe:
    encoded, width = scorer_features(config, device)
    trees = with_cached_syntax(load_trees(config, encoded, threads=torch.get_num_threads()))
    encoder, structure = config.encoder, config.structure
    pretrained = Pretrained(encoder, structure, device) if encoder and not encoder.onnx_file else None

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
        elif pretrained and not (out / ENCODER).exists():
            pretrained.export(out)
        if structure.encodes_titles:
            # A dimension of size 1 would be fixed for ever, and a corpus may have no titles.
            samples[-1]["title_vectors"] = samples[-1]["title_vectors"].repeat(1, 2, 1)
        export_checked(network, samples, folder / SCORER)

    settings: list[object] = [
        SCORER,
        config.lexical and [file_digest(out / LEXICON), config.lexical.features],
        config.head.window,
        config.labels,
    ]
    if encoded:
        classes = structure.title_classes if structure.titles == "classified" else None
        settings += [config.sentence_encoder, encoder, structure.encodes_titles, classes]
    if trees:
        graphs = trees.config.syntax_orders, trees.config.discourse_orders, trees.config.layers
        settings += [*graphs, trees.syntax.version, trees.discourse and file_digest(SHIPPED_PARSER)]
    return Recipe(
        name="scorer",
        file=SCORER,
        build=build,
        loss=scorer_loss,
        schedule=config.schedule,
        source=Source([scorer_maker(Featurizer(config, lexicon, encoded, trees), config.labels)], settings),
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
    encoder = CachedEncoder(coverage.encoder, threads=torch.get_num_threads()) if coverage.encoder else None

    def build() -> nn.Module:
        network = Coverage(coverage, lexical, lexicon)
        finished = None
        if coverage.start_from:
            finished = Coverage(msgspec.structs.replace(coverage, encoder=None), lexical, lexicon)
            for one in (finished, network):
                load_best(Path(coverage.start_from, CHECKPOINTS, "coverage"), one)
        load_initial_weights(network, COVERAGE, config, lexicon)
        return Paired(finished, network) if finished else network

    def source_of(scorers: Sequence[Path]) -> Source:
        pooler = Pooler(coverage, lexical, lexicon, encoder)
        makers = [coverage_maker(load_scorer(folder, config), pooler, config.labels) for folder in scorers]
        digests = [file_digest(folder / SCORER) for folder in scorers]
        states = coverage.encoder and [coverage.encoder, "word states"]
        names = [lexical.features, coverage.features, coverage.term_features]
        return Source(makers, [COVERAGE, *digests, coverage.pool, names, states, config.labels])

    return Recipe(
        name="coverage",
        file=COVERAGE,
        build=build,
        loss=coverage_loss,
        schedule=coverage.schedule,
        source=source_of([out]),
        training_source=source_of(folds) if folds else None,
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

"""How the scorer's and the coverage network's examples are made, and what they depend on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch

from nestsum.features.encoded import EncodedFeatures, PassageFeatures, SentenceFeatures
from nestsum.features.featurizer import Featurizer
from nestsum.features.lexicon import Lexicon
from nestsum.features.pool import Pooler
from nestsum.model.encoder_loading import load_encoder, load_trees
from nestsum.model.folder import COVERAGE, LEXICON, SCORER, file_digest
from nestsum.model.loading import load_scorer
from nestsum.parsing.discourse.parser import SHIPPED_PARSER
from nestsum.settings import Config
from nestsum.training.cache.keyed import keyed
from nestsum.training.cache.parses import with_cached_parses
from nestsum.training.cache.vectors import CachedEncoder, CachedPassageEncoder
from nestsum.training.data.examples import coverage_maker, scorer_maker
from nestsum.training.data.preparing import Source
from nestsum.training.pretrained import Pretrained


def training_featurizer(config: Config, lexicon: Lexicon | None, device: torch.device) -> Featurizer:
    """Its frozen encoder runs on `device` if torch runs it, and whatever is costly is cached."""
    encoded = _encoded_features(config, device)
    trees = with_cached_parses(load_trees(config, encoded, threads=torch.get_num_threads()))
    return Featurizer(config, lexicon, encoded, trees)


def _encoded_features(config: Config, device: torch.device) -> EncodedFeatures | None:
    threads = torch.get_num_threads()
    if config.sentence_encoder:
        return SentenceFeatures(CachedEncoder(config.sentence_encoder, threads=threads))
    if not (encoder := config.encoder):
        return None
    pretrained = Pretrained(encoder, config.structure, device)
    if encoder.onnx_file:
        pretrained.check_published()
        tokenizer, published = load_encoder(Path(), encoder, threads=threads)
        return PassageFeatures(encoder, tokenizer, CachedPassageEncoder(published.runner, encoder))
    frozen = None if encoder.finetune else CachedPassageEncoder(pretrained, encoder)
    return PassageFeatures(encoder, pretrained.tokenizer(), frozen)


def scorer_source(config: Config, lexicon: Lexicon | None, out: Path, device: torch.device) -> Source:
    featurizer, encoder, structure = (
        training_featurizer(config, lexicon, device),
        config.encoder,
        config.structure,
    )
    settings: list[object] = [
        SCORER,
        config.lexical and [file_digest(out / LEXICON), config.lexical.features],
        config.head.window,
        config.labels,
    ]
    if featurizer.encoded:
        classes = structure.title_classes if structure.titles == "classified" else None
        settings += [config.sentence_encoder, encoder, structure.encodes_titles, classes]
    if trees := featurizer.trees:
        graphs = trees.config.syntax_orders, trees.config.discourse_orders, trees.config.layers
        settings += [*graphs, trees.syntax.version, trees.discourse and file_digest(SHIPPED_PARSER)]
    encoded, completed = keyed(featurizer.encoded)
    # One process keeps a GPU busy, and several would each hold the encoder there.
    uses_device = encoder and not (encoder.finetune or encoder.onnx_file) and device.type != "cpu"
    return Source(
        [scorer_maker(replace(featurizer, encoded=encoded), config.labels)],
        settings,
        remade=None if uses_device else partial(scorer_source, config, lexicon, out, torch.device("cpu")),
        completed=completed,
    )


def coverage_source(config: Config, lexicon: Lexicon, scorers: Sequence[Path]) -> Source:
    """`scorers` has a model folder for each fold."""
    coverage, lexical = config.coverage, config.lexical
    assert coverage and lexical
    encoder = CachedEncoder(coverage.encoder, threads=torch.get_num_threads()) if coverage.encoder else None
    pooler = Pooler(coverage, lexical, lexicon, encoder)
    digests = [file_digest(folder / SCORER) for folder in scorers]
    names = [lexical.features, coverage.features, coverage.term_features]
    return Source(
        [coverage_maker(load_scorer(folder, config), pooler, config.labels) for folder in scorers],
        [COVERAGE, *digests, coverage.pool, names, coverage.encoder, config.labels],
        remade=partial(coverage_source, config, lexicon, scorers),
    )

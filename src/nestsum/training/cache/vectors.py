"""A frozen encoder's vectors, kept on disk and shared by every run that uses them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from nestsum.encoders.passage_encoder import PassageEncoder, Pooling, Runner
from nestsum.encoders.sentence_encoder import OnnxEncoder
from nestsum.features.encoded import PassageFeatures, SentenceFeatures
from nestsum.model.loading import Model, NetworkScorer
from nestsum.settings import EncoderConfig, OnnxEncoderConfig
from nestsum.support.arrays import Array, Arrays
from nestsum.training.cache.parses import with_cached_parses
from nestsum.training.cache.results import Table


def _encoded(sentences: Sequence[str]) -> list[bytes]:
    return [sentence.encode() for sentence in sentences]


class CachedEncoder:
    def __init__(self, config: OnnxEncoderConfig, *, threads: int | None = None) -> None:
        self._config = config
        self._encoder = OnnxEncoder(config, threads=threads)
        self.table = Table(config)

    def encode(self, sentences: Sequence[str]) -> Array:
        return np.array(
            self.table.arrays(
                _encoded(sentences), lambda new: self._encoder.encode([sentences[place] for place in new])
            )
        )

    def token_counts(self, sentences: Sequence[str]) -> Array:
        return self._encoder.token_counts(sentences)

    def token_states(self, sentences: Sequence[str]) -> list[Array]:
        flat = self._states.arrays(
            _encoded(sentences), lambda new: self._encoder.token_states([sentences[place] for place in new])
        )
        return [states.reshape(-1, self._config.width) for states in flat]

    def token_offsets(self, sentences: Sequence[str]) -> list[Array]:
        return self._encoder.token_offsets(sentences)

    @cached_property
    def _states(self) -> Table:
        return Table([self._config, "token states"])


class CachedPassageEncoder(PassageEncoder):
    def __init__(self, runner: Runner, config: EncoderConfig) -> None:
        super().__init__(runner)
        # The other settings only choose the tokens, so presets that read more or fewer share the rest.
        self.table = Table(
            [config.name, config.revision, config.onnx_file, config.segments, config.attention_window]
        )

    def pass_vectors(self, inputs: Arrays, pooling: Pooling) -> Array:
        compute = super().pass_vectors
        (flat,) = self.table.arrays([pass_source(inputs, pooling)], lambda _: [compute(inputs, pooling)])
        return flat.reshape(len(inputs["markers"]), -1)


def pass_source(inputs: Arrays, pooling: Pooling) -> bytes:
    return pooling.encode() + inputs["input_ids"].tobytes()


def with_cached_vectors(model: Model, *, threads: int | None = None) -> Model:
    """The same model, for documents that training has encoded or will. It serves one thread only."""
    if not isinstance(model.scorer, NetworkScorer):
        return model
    featurizer = model.scorer.featurizer
    encoded = featurizer.encoded
    if featurizer.config.sentence_encoder:
        encoded = SentenceFeatures(CachedEncoder(featurizer.config.sentence_encoder, threads=threads))
    elif isinstance(encoded, PassageFeatures) and encoded.encoder and not encoded.config.finetune:
        encoded = replace(encoded, encoder=CachedPassageEncoder(encoded.encoder.runner, encoded.config))
    featurizer = replace(featurizer, encoded=encoded, trees=with_cached_parses(featurizer.trees))
    coverage, settings = model.coverage, featurizer.config.coverage
    if coverage and settings and settings.encoder:
        pooler = replace(coverage.pooler, encoder=CachedEncoder(settings.encoder, threads=threads))
        coverage = replace(coverage, pooler=pooler)
    return replace(model, scorer=replace(model.scorer, featurizer=featurizer), coverage=coverage)

"""A frozen encoder's vectors and spaCy's trees, kept on disk and shared by every run that uses them."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import msgspec
import numpy as np

from nestsum.encoders.passage_encoder import PassageEncoder, Pooling, Runner
from nestsum.encoders.sentence_encoder import OnnxEncoder
from nestsum.features.encoded import PassageFeatures, SentenceFeatures
from nestsum.features.trees import TreeFeatures
from nestsum.model.loading import Model, NetworkScorer
from nestsum.parsing.syntax import SyntaxTree, SyntaxTrees
from nestsum.settings import EncoderConfig, OnnxEncoderConfig
from nestsum.support.arrays import Array, Arrays
from nestsum.training.cache.creation import open_database


class _Table:
    """Results by what they were computed from."""

    def __init__(self, settings: object) -> None:
        name = hashlib.sha256(msgspec.json.encode(settings)).hexdigest()[:24]
        schema = "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)"
        self._db = open_database("vectors", name, schema)

    def blobs(self, sources: Sequence[bytes], compute: Callable[[list[int]], Iterable[bytes]]) -> list[bytes]:
        """One for each source. `compute` is given the places of those that are new."""
        keys = [hashlib.blake2b(source, digest_size=16).digest() for source in sources]
        query = "SELECT key, vector FROM vectors WHERE key = ?"
        known = dict(row for key in keys for row in self._db.execute(query, (key,)))
        if missing := {key: place for place, key in enumerate(keys) if key not in known}:
            fresh = dict(zip(missing, compute(list(missing.values())), strict=True))
            with self._db:
                self._db.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", fresh.items())
            known |= fresh
        return [known[key] for key in keys]

    def arrays(
        self, sources: Sequence[bytes], compute: Callable[[list[int]], Iterable[Array]]
    ) -> list[Array]:
        """Flat, and kept in half precision."""
        blobs = self.blobs(sources, lambda new: (row.astype(np.float16).tobytes() for row in compute(new)))
        return [np.frombuffer(blob, np.float16).astype(np.float32) for blob in blobs]


def _encoded(sentences: Sequence[str]) -> list[bytes]:
    return [sentence.encode() for sentence in sentences]


class CachedEncoder:
    def __init__(self, config: OnnxEncoderConfig, *, threads: int | None = None) -> None:
        self._config = config
        self._encoder = OnnxEncoder(config, threads=threads)
        self._table = _Table(config)

    def encode(self, sentences: Sequence[str]) -> Array:
        return np.array(
            self._table.arrays(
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
    def _states(self) -> _Table:
        return _Table([self._config, "token states"])


class CachedSyntax:
    def __init__(self, parser: SyntaxTrees) -> None:
        self._parser, self.version = parser, parser.version
        self._table = _Table(parser.version)

    def parse(self, sentences: Sequence[str]) -> list[SyntaxTree]:
        blobs = self._table.blobs(
            _encoded(sentences),
            lambda new: map(msgspec.msgpack.encode, self._parser.parse([sentences[place] for place in new])),
        )
        return [msgspec.msgpack.decode(blob, type=SyntaxTree) for blob in blobs]


class CachedPassageEncoder(PassageEncoder):
    def __init__(self, runner: Runner, config: EncoderConfig) -> None:
        super().__init__(runner)
        self._table = _Table(msgspec.structs.replace(config, max_tokens=None))

    def pass_vectors(self, inputs: Arrays, pooling: Pooling) -> Array:
        compute = super().pass_vectors
        source = pooling.encode() + inputs["input_ids"].tobytes()
        (flat,) = self._table.arrays([source], lambda _: [compute(inputs, pooling)])
        return flat.reshape(len(inputs["markers"]), -1)


def with_cached_syntax(trees: TreeFeatures | None) -> TreeFeatures | None:
    return trees and replace(trees, syntax=CachedSyntax(trees.syntax))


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
    featurizer = replace(featurizer, encoded=encoded, trees=with_cached_syntax(featurizer.trees))
    coverage, settings = model.coverage, featurizer.config.coverage
    if coverage and settings and settings.encoder:
        pooler = replace(coverage.pooler, encoder=CachedEncoder(settings.encoder, threads=threads))
        coverage = replace(coverage, pooler=pooler)
    return replace(model, scorer=replace(model.scorer, featurizer=featurizer), coverage=coverage)

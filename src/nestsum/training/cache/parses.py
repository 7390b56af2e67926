"""Syntax and discourse trees, kept on disk and shared by every run that uses them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from nestsum.encoders.sentence_encoder import SentenceVectors
from nestsum.features.trees import TreeFeatures
from nestsum.model.folder import file_digest
from nestsum.parsing.discourse.parser import SHIPPED_PARSER, DiscourseParser
from nestsum.parsing.discourse.tree import Node
from nestsum.parsing.discourse.units import Units
from nestsum.parsing.syntax import SyntaxTree, SyntaxTrees
from nestsum.support.arrays import Array
from nestsum.training.cache.results import Table


class CachedSyntax:
    def __init__(self, parser: SyntaxTrees) -> None:
        self._parser, self.version = parser, parser.version
        self._table = Table(parser.version)

    def parse(self, sentences: Sequence[str]) -> list[SyntaxTree]:
        blobs = self._table.blobs(
            [sentence.encode() for sentence in sentences],
            lambda new: map(msgspec.msgpack.encode, self._parser.parse([sentences[place] for place in new])),
        )
        return [msgspec.msgpack.decode(blob, type=SyntaxTree) for blob in blobs]


@dataclass(frozen=True)
class CachedDiscourse(DiscourseParser):
    """The shipped parser. A tree that is found needs none of its encoder's vectors."""

    def parse(self, units: Units, encoder: SentenceVectors, vectors: Array | None = None) -> list[Node]:
        parse = super().parse
        source = msgspec.msgpack.encode([units.texts, units.breaks.tolist()])
        (blob,) = self._table.blobs(
            [source], lambda _: [msgspec.msgpack.encode(parse(units, encoder, vectors))]
        )
        return msgspec.msgpack.decode(blob, type=list[Node])

    @cached_property
    def _table(self) -> Table:
        return Table(["discourse", file_digest(SHIPPED_PARSER)])


def with_cached_parses(trees: TreeFeatures | None) -> TreeFeatures | None:
    if not trees:
        return None
    if discourse := trees.discourse:
        discourse = replace(
            discourse, parser=CachedDiscourse(discourse.parser.weights, discourse.parser.vocabulary)
        )
    return replace(trees, syntax=CachedSyntax(trees.syntax), discourse=discourse)

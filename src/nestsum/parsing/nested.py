"""A whole document's nested tree: its discourse tree, and the syntax tree of each sentence."""

from dataclasses import dataclass
from functools import cached_property

from nestsum.document import Document
from nestsum.encoders.sentence_encoder import OnnxEncoder
from nestsum.parsing.discourse.parser import PARSER_ENCODER, DiscourseParser
from nestsum.parsing.discourse.tree import Node, hirao_heads
from nestsum.parsing.discourse.units import units_of
from nestsum.parsing.syntax import SyntaxParser, SyntaxTree


@dataclass(frozen=True)
class Discourse:
    heads: list[int]
    nodes: list[Node] | None
    """None for a user's own tree, of which only the heads are kept."""


class Parsers:
    """Each is loaded when it is first needed."""

    def discourse(self, document: Document) -> Discourse:
        if document.discourse is not None:
            return Discourse(list(document.discourse), None)
        parser, encoder = self._discourse
        nodes = parser.parse(units_of(document), encoder)
        return Discourse(hirao_heads(nodes), nodes)

    def syntax(self, document: Document) -> list[SyntaxTree]:
        return self._syntax.parse([sentence.text for sentence in document.sentences])

    @cached_property
    def _discourse(self) -> tuple[DiscourseParser, OnnxEncoder]:
        return DiscourseParser.load(), OnnxEncoder(PARSER_ENCODER)

    @cached_property
    def _syntax(self) -> SyntaxParser:
        return SyntaxParser()

"""What the nested tree gives the network: the words around each root, and the two graphs."""

from dataclasses import dataclass

from nestsum.encoders.sentence_encoder import SentenceVectors
from nestsum.features.analysis import Analysis
from nestsum.features.encoded import TokenReading
from nestsum.features.graphs import discourse_inputs, syntax_inputs
from nestsum.parsing.discourse.parser import PARSER_ENCODER, DiscourseParser
from nestsum.parsing.discourse.tree import hirao_heads
from nestsum.parsing.syntax import SyntaxTrees
from nestsum.settings import Config, TreeConfig
from nestsum.support.arrays import Arrays
from nestsum.support.heads import heads_among


@dataclass(frozen=True)
class DiscourseFeatures:
    parser: DiscourseParser
    encoder: SentenceVectors
    """The parser's own."""

    def heads(self, analysis: Analysis, sentences: slice, reading: TokenReading, config: Config) -> list[int]:
        """The tree of one window: a part of the user's, or else the parser's."""
        document = analysis.document
        if document.discourse is not None:
            return heads_among(document.discourse, [own.index for own in document.sentences[sentences]])
        parsed = sentences
        if config.encoder and config.encoder.max_tokens:
            # As in the paper, a document is parsed before it is cut.
            parsed = slice(sentences.start, min(sentences.start + config.head.window, len(analysis.texts)))
        vectors = reading.inputs["vectors"] if config.sentence_encoder == PARSER_ENCODER else None
        nodes = self.parser.parse(analysis.units.around(parsed), self.encoder, vectors)
        return heads_among(hirao_heads(nodes), range(sentences.stop - sentences.start))


@dataclass(frozen=True)
class TreeFeatures:
    config: TreeConfig
    syntax: SyntaxTrees
    discourse: DiscourseFeatures | None

    def inputs(self, analysis: Analysis, sentences: slice, reading: TokenReading, model: Config) -> Arrays:
        trees = self.syntax.parse(analysis.texts[sentences])
        inputs = syntax_inputs(trees, reading.offsets, self.config.syntax_orders, self.config.layers)
        if self.discourse:
            heads = self.discourse.heads(analysis, sentences, reading, model)
            inputs |= discourse_inputs(heads, self.config.discourse_orders)
        if reading.states is not None:
            inputs["word_states"] = reading.states[inputs.pop("word_tokens")]
        return reading.inputs | inputs

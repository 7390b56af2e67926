"""The pretrained encoder that a model runs on: a published one, or the one in its folder."""

from functools import cache
from pathlib import Path

from nestsum.encoders.hub import fetch
from nestsum.encoders.passage_encoder import PassageEncoder
from nestsum.encoders.sentence_encoder import OnnxEncoder
from nestsum.encoders.session import Session
from nestsum.encoders.tokens import MarkerTokenizer
from nestsum.features.encoded import EncodedFeatures, PassageFeatures, SentenceFeatures
from nestsum.features.trees import DiscourseFeatures, TreeFeatures
from nestsum.model.folder import ENCODER, TOKENIZER
from nestsum.parsing.discourse.parser import PARSER_ENCODER, DiscourseParser
from nestsum.parsing.syntax import SyntaxParser
from nestsum.settings import Config, EncoderConfig


def load_features(folder: Path, config: Config, *, threads: int | None) -> EncodedFeatures | None:
    if config.sentence_encoder:
        return SentenceFeatures(OnnxEncoder(config.sentence_encoder, threads=threads))
    if config.encoder:
        return PassageFeatures(config.encoder, *load_encoder(folder, config.encoder, threads=threads))
    return None


def load_trees(
    config: Config, encoded: EncodedFeatures | None, *, threads: int | None
) -> TreeFeatures | None:
    """The discourse parser shares the model's encoder, if that is the one it was trained on."""
    if not config.trees:
        return None
    syntax, discourse = syntax_parser(), None
    if config.trees.discourse_orders:
        if isinstance(encoded, SentenceFeatures) and config.sentence_encoder == PARSER_ENCODER:
            encoder = encoded.encoder
        else:
            encoder = OnnxEncoder(PARSER_ENCODER, threads=threads)
        discourse = DiscourseFeatures(DiscourseParser.load(), encoder)
    return TreeFeatures(config.trees, syntax, discourse)


@cache
def syntax_parser() -> SyntaxParser:
    return SyntaxParser()


def load_encoder(
    folder: Path, config: EncoderConfig, *, threads: int | None
) -> tuple[MarkerTokenizer, PassageEncoder]:
    tokenizer, network = folder / TOKENIZER, folder / ENCODER
    if config.onnx_file:
        tokenizer, network = (
            fetch(config.name, file, config.revision) for file in (TOKENIZER, config.onnx_file)
        )
    session = Session(network, threads=threads, is_large=True)
    return MarkerTokenizer(tokenizer, config), PassageEncoder(session)

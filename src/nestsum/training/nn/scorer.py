"""The one network that every preset configures: sentence vectors, structure, Transformer, score."""

from collections.abc import Mapping
from functools import partial

from torch import Tensor, nn
from torch.nn import functional

from nestsum.features.lexicon import Lexicon
from nestsum.settings import Config
from nestsum.training.nn.graphs import TreeEncoder
from nestsum.training.nn.lexical import LexicalEncoder
from nestsum.training.nn.projections import SentenceVectors, TitleVectors
from nestsum.training.nn.structure import StructureEmbedding
from nestsum.training.nn.transformer import Transformer


class Scorer(nn.Module):
    def __init__(self, config: Config, lexicon: Lexicon | None, *, encoder_width: int | None = None) -> None:
        super().__init__()
        head = config.head
        self.width = head.width
        # Each maps the inputs to [batch, sentences, width]; their vectors are summed.
        self.encoders = nn.ModuleDict()
        if config.lexical and lexicon:
            self.encoders["lexical"] = LexicalEncoder(
                features=len(config.lexical.features),
                word_rows=lexicon.word_rows,
                word_width=config.lexical.word_width,
                width=head.width,
            )
        if encoder_width:
            narrowed = partial(
                SentenceVectors, encoder_width=encoder_width, width=head.width, dropout=head.vector_dropout
            )
            if not config.trees or config.trees.add_sentence_vector:
                self.encoders["pretrained"] = narrowed()
            if config.trees:
                self.encoders["trees"] = TreeEncoder(
                    config.trees, project=narrowed().project, width=head.width, dropout=head.dropout
                )
            if config.structure.encodes_titles:
                self.encoders["titles"] = TitleVectors(
                    encoder_width=encoder_width, width=head.width, pooling=config.structure.title_pooling
                )
        self.structure = StructureEmbedding(config.structure, width=head.width, dropout=head.dropout)
        self.transformer = Transformer(
            width=head.width,
            layers=head.layers,
            heads=head.heads,
            feed_forward=head.feed_forward,
            dropout=head.dropout,
        )
        self.output = nn.Linear(head.width, 1)
        nn.init.constant_(self.output.bias, -2.5)  # Few sentences are chosen.

    def forward(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """-> `logits` [batch, sentences]"""
        mask = inputs["mask"]
        sentences = self.output.weight.new_zeros((*mask.shape, self.width))
        for encoder in self.encoders.values():
            sentences = sentences + encoder(inputs)
        states = self.transformer(self.structure(sentences, inputs), mask)
        return {"logits": self.output(states).squeeze(-1)}


def scorer_loss(outputs: Mapping[str, Tensor], batch: Mapping[str, Tensor]) -> Tensor:
    """Binary cross-entropy, summed over the sentences."""
    return functional.binary_cross_entropy_with_logits(
        outputs["logits"].float(), batch["labels"], batch["mask"].float(), reduction="sum"
    )

"""The coverage network: what the author's summary would hold, and how long it would be."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from nestsum.features.layout import CLASS_NAMES
from nestsum.features.lexical import OPENING_WORDS
from nestsum.features.lexicon import PADDING, Lexicon
from nestsum.features.pool import THRESHOLDS
from nestsum.settings import CoverageConfig, LexicalConfig
from nestsum.training.nn.graphs import rows_at
from nestsum.training.nn.positions import small_embedding
from nestsum.training.nn.scorer import scorer_loss
from nestsum.training.nn.transformer import Transformer

_WORD_WIDTH, _BIGRAM_WIDTH, _STATE_WIDTH = 12, 4, 32
_SENTENCE_LOSS_WEIGHT, _LENGTH_LOSS_WEIGHT = 2.0, 20.0


def _zero_linear(inputs: int, outputs: int) -> nn.Linear:
    """It starts at zero, so that it does not upset a finished network that it is added to."""
    layer = nn.Linear(inputs, outputs)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


class _VectorInput(nn.Module):
    """An encoder's vectors, with their cosines to the rest of the pool."""

    def __init__(self, encoder_width: int, width: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.2)
        self.project = _zero_linear(encoder_width + 3, width)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """vectors [batch, sentences, encoder width] -> [batch, sentences, width]"""
        unit = functional.normalize(vectors, dim=-1)
        cosine = unit @ unit.transpose(1, 2)
        others = cosine * (cosine < 0.999)
        cosines = [others.sum(dim=2) / mask.sum(dim=1, keepdim=True), others.amax(dim=2), others[..., 0]]
        projected: Tensor = self.project(
            torch.cat([self.dropout(4 * unit), 4 * torch.stack(cosines, -1)], -1)
        )
        return projected


class _StateInput(nn.Module):
    """An encoder's states of each term's two words."""

    def __init__(self, encoder_width: int, width: int) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.Linear(encoder_width, _STATE_WIDTH), nn.GELU(), nn.Dropout(0.2))
        self.project = _zero_linear(2 * _STATE_WIDTH, width)

    def forward(self, states: Tensor, parts: Tensor) -> Tensor:
        """states [batch, words, encoder width], parts [batch, terms, 2] -> [batch, terms, width]"""
        words = self.narrow(8 * functional.normalize(states, dim=-1))
        projected: Tensor = self.project(rows_at(words, parts.long()).flatten(2))
        return projected


class Coverage(nn.Module):
    """Terms are pooled into their sentences, which attend to each other and are pooled back into terms."""

    def __init__(self, config: CoverageConfig, lexical: LexicalConfig, lexicon: Lexicon) -> None:
        super().__init__()
        width, features = config.width, len(lexical.features) + len(config.features)
        self.words = small_embedding(lexicon.word_rows, _WORD_WIDTH, padding_row=PADDING)
        self.bigrams = small_embedding(len(lexicon.idf), _BIGRAM_WIDTH, padding_row=PADDING)
        self.term_input = nn.Linear(len(config.term_features) + 2 * _WORD_WIDTH + _BIGRAM_WIDTH, width)
        self.sentence_input = nn.Sequential(
            nn.Linear(features + OPENING_WORDS * _WORD_WIDTH + width, 2 * width),
            nn.GELU(),
            nn.Linear(2 * width, width),
        )
        self.title_classes = small_embedding(len(CLASS_NAMES), width)
        self.vectors = _VectorInput(config.encoder.width, width) if config.encoder else None
        self.states = _StateInput(config.encoder.width, width) if config.encoder else None
        self.word_dropout = nn.Dropout(config.word_dropout)
        self.transformer = Transformer(width=width, layers=2, heads=4, feed_forward=2 * width, dropout=0.05)
        self.message = nn.Linear(width, width + 1)
        self.context = nn.Linear(width, width)
        self.term_hidden = nn.Linear(width, width)
        self.term_output = nn.Sequential(
            nn.ReLU(), nn.Linear(width, width // 2), nn.ReLU(), nn.Linear(width // 2, len(THRESHOLDS))
        )
        self.sentence_output = nn.Linear(width, 1)
        self.length_output = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, 1))

    def forward(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """-> `term_logits` [batch, terms, thresholds], `logits` [batch, sentences], `log_length` [batch]"""
        mask, holds = inputs["mask"], inputs["holds"].float()
        term_parts = [
            inputs["term_features"],
            self._some_dropped(self.words(inputs["term_words"])).flatten(2),
            self._some_dropped(self.bigrams(inputs["term_bigram"])),
        ]
        terms = self.term_input(torch.cat(term_parts, dim=-1))
        if self.states is not None:
            terms = terms + self.states(inputs["word_states"], inputs["term_parts"])
        terms = terms.relu()

        sentence_parts = [
            inputs["features"],
            self.words(inputs["opening_words"]).flatten(2),
            holds.transpose(1, 2) @ terms / (holds.sum(dim=1)[..., None] + 4),
        ]
        sentences = self.sentence_input(torch.cat(sentence_parts, dim=-1))
        if self.vectors is not None:
            sentences = sentences + self.vectors(inputs["vectors"], mask)
        sentences = self.transformer(sentences + self.title_classes(inputs["title_class"]), mask)
        document = (sentences * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)

        # Each term gets a weighted mean of the states of the sentences that contain it.
        messages = self.message(sentences)
        weights = holds * messages[:, None, :, -1].clamp(-8, 8).exp()
        pooled = (weights / (weights.sum(dim=2, keepdim=True) + 1e-6)) @ messages[..., :-1]
        terms = self.term_hidden(terms) + pooled + self.context(document)[:, None]
        return {
            "term_logits": self.term_output(terms) - 3,
            "logits": self.sentence_output(sentences).squeeze(-1) - 2,
            "log_length": self.length_output(document).squeeze(-1) + 4.5,
        }

    def _some_dropped(self, vectors: Tensor) -> Tensor:
        kept: Tensor = self.word_dropout(torch.ones_like(vectors[..., :1]))
        return vectors * kept


class Paired(nn.Module):
    """A finished network and a copy of it that learns on, averaged."""

    def __init__(self, finished: Coverage, new: Coverage) -> None:
        super().__init__()
        self.finished, self.new = finished.requires_grad_(False), new

    def forward(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        outputs: dict[str, Tensor] = self.new(inputs)
        if self.training:
            return outputs
        return {name: (output + outputs[name]) / 2 for name, output in self.finished(inputs).items()}


def coverage_loss(outputs: Mapping[str, Tensor], batch: Mapping[str, Tensor]) -> Tensor:
    """The losses of the terms, the sentences and the length, summed over the documents."""
    reached = batch["term_counts"][..., None] >= batch["term_counts"].new_tensor(THRESHOLDS)
    is_term = batch["term_words"][..., :1] != PADDING
    terms = functional.binary_cross_entropy_with_logits(
        outputs["term_logits"].float(), reached.float(), is_term.float(), reduction="sum"
    )
    length = functional.smooth_l1_loss(
        outputs["log_length"].float(), batch["log_length"][:, 0], reduction="sum", beta=0.2
    )
    return terms + _SENTENCE_LOSS_WEIGHT * scorer_loss(outputs, batch) + _LENGTH_LOSS_WEIGHT * length

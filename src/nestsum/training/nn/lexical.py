"""A sentence's vector from its lexical features and words."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from nestsum.features.lexical import OPENING_WORDS
from nestsum.features.lexicon import PADDING
from nestsum.training.nn.positions import small_embedding


class LexicalEncoder(nn.Module):
    def __init__(self, *, features: int, word_rows: int, word_width: int, width: int) -> None:
        super().__init__()
        self.words = small_embedding(word_rows, word_width, padding_row=PADDING)
        self.project = nn.Sequential(
            nn.Linear(features + (OPENING_WORDS + 2) * word_width, 2 * width),
            nn.GELU(),
            nn.Linear(2 * width, width),
            nn.LayerNorm(width),
        )

    def forward(self, inputs: Mapping[str, Tensor]) -> Tensor:
        """-> [batch, sentences, width]"""
        parts = [
            inputs["features"],
            self.words(inputs["words"][..., :OPENING_WORDS]).flatten(2),
            self._bag(inputs["words"]),
            self._bag(inputs["title_words"]),
        ]
        vectors: Tensor = self.project(torch.cat(parts, dim=-1))
        return vectors

    def _bag(self, rows: Tensor) -> Tensor:
        """[batch, sentences, words] -> [batch, sentences, word_width]"""
        total: Tensor = self.words(rows).sum(dim=2)
        return total / ((rows != PADDING).sum(dim=2, keepdim=True) + 1).sqrt()

"""The inter-sentence Transformer, with the norm before each block, as in BERTSUMEXT."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class TransformerLayer(nn.Module):
    def __init__(self, *, width: int, heads: int, feed_forward: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.attention_norm = nn.LayerNorm(width)
        self.query_key_value = nn.Linear(width, 3 * width)
        self.attention_output = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, feed_forward), nn.GELU(), nn.Linear(feed_forward, width)
        )
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """states [batch, sentences, width], mask [batch, sentences] -> [batch, sentences, width]"""
        projected = self.query_key_value(self.attention_norm(states)).unflatten(-1, (3, self.heads, -1))
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind(0)
        # An exported network reads one example, which has no padding to mask.
        allowed = None if torch.compiler.is_exporting() else mask[:, None, None, :]
        attended = functional.scaled_dot_product_attention(query, key, value, allowed)
        states = states + self.dropout(self.attention_output(attended.transpose(1, 2).flatten(2)))
        output: Tensor = states + self.dropout(self.feed_forward(states))
        return output


class Transformer(nn.Module):
    def __init__(self, *, width: int, layers: int, heads: int, feed_forward: int, dropout: float) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            TransformerLayer(width=width, heads=heads, feed_forward=feed_forward, dropout=dropout)
            for _ in range(layers)
        )
        self.norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """states [batch, sentences, width], mask [batch, sentences] -> [batch, sentences, width]"""
        for layer in self.layers:
            states = layer(states, mask)
        output: Tensor = self.norm(states)
        return output

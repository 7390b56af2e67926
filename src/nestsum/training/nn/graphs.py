"""NeRoBERTa's graph encoders, and the root word as its sentence's vector."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from nestsum.settings import TreeConfig

_LEAKY_SLOPE = 0.2


def rows_at(states: Tensor, places: Tensor) -> Tensor:
    """states [batch, nodes, width], places [batch, ...] -> [batch, ..., width]"""
    batch = torch.arange(states.shape[0], device=states.device).view(-1, *[1] * (places.ndim - 1))
    return functional.embedding(places + batch * states.shape[1], states.flatten(0, 1))


class GraphAttention(nn.Module):
    """Equations 1 to 6. Each head is as wide as the layer."""

    def __init__(self, *, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.feed_forward = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width))
        self.input_norm = nn.LayerNorm(width)
        # Equation 3 is linear in n_i and n_j before its LeakyReLU, so W_n and F fold into these.
        self.reader_score = nn.Linear(width, heads)
        self.neighbour_score = nn.Linear(width, heads, bias=False)
        self.values = nn.Parameter(torch.randn(heads, width, width) * width**-0.5)
        self.merge = nn.Linear(heads * width, width)
        self.output_norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, neighbours: Tensor) -> Tensor:
        """states [batch, nodes, width], neighbours [batch, readers, most] -> [batch, readers, width]

        A row of `neighbours` is a reader and then the others that it reads, from 1, padded with 0.
        """
        nodes = self.input_norm(self.dropout(self.feed_forward(states)) + states)
        read = rows_at(nodes, _places(neighbours))
        readers = read[:, :, 0]
        scores = self.reader_score(readers)[:, :, None] + self.neighbour_score(read)
        scores = functional.leaky_relu(scores, _LEAKY_SLOPE).masked_fill(neighbours[..., None] == 0, -1e4)
        # Summing before W_a gives the same, and costs one product a reader, not one an edge.
        sums = scores.transpose(2, 3).softmax(dim=3) @ read
        heads = torch.einsum("brhw,hwv->brhv", sums, self.values).tanh()
        output: Tensor = self.output_norm(self.dropout(self.merge(heads.flatten(2)).relu()) + readers)
        return output


class TreeEncoder(nn.Module):
    """With neither graph, a sentence's vector is its root word's state."""

    def __init__(self, config: TreeConfig, *, project: nn.Module, width: int, dropout: float) -> None:
        super().__init__()
        self.project = project
        self.syntax, self.discourse = (
            nn.ModuleList(
                GraphAttention(width=width, heads=config.heads, dropout=dropout)
                for _ in range(config.layers if orders else 0)
            )
            for orders in (config.syntax_orders, config.discourse_orders)
        )
        graphs = bool(self.syntax) + bool(self.discourse)
        self.join = nn.Sequential(nn.Linear(graphs * width, width), nn.ReLU()) if graphs else nn.Identity()

    def forward(self, inputs: Mapping[str, Tensor]) -> Tensor:
        """-> [batch, sentences, width]"""
        words = self.project(inputs["word_states"])
        roots = rows_at(words, _places(inputs["root_neighbours"][..., 0]))
        # Only the roots are read from the last layer, so it is computed for them alone.
        for left, layer in zip(range(len(self.syntax), 0, -1), self.syntax, strict=True):
            words = layer(words, inputs["word_neighbours" if left > 1 else "root_neighbours"])
        for layer in self.discourse:
            roots = layer(roots, inputs["discourse_neighbours"])
        encoded = [states for states, graph in ((words, self.syntax), (roots, self.discourse)) if graph]
        sentences: Tensor = self.join(torch.cat(encoded or [roots], dim=-1))
        return sentences


def _places(numbers: Tensor) -> Tensor:
    return (numbers.long() - 1).clamp(min=0)

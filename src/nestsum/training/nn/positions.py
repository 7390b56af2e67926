"""Linear and hierarchical positions: HiStruct+'s equations 2 to 6."""

from typing import Literal

import torch
from torch import Tensor, nn

Method = Literal["learned", "sinusoidal"]
Combination = Literal["sum", "mean", "concat"]


def small_embedding(rows: int, width: int, *, padding_row: int | None = None) -> nn.Embedding:
    """A table that starts near zero, so that a row which training seldom sees does no harm."""
    table = nn.Embedding(rows, width, padding_idx=padding_row)
    with torch.no_grad():
        table.weight.mul_(0.02)
    return table


class PositionEmbedding(nn.Module):
    def __init__(self, *, method: Method, positions: int, width: int) -> None:
        super().__init__()
        self.last = positions - 1
        if method == "learned":
            self.table = small_embedding(positions, width)
        else:
            column = torch.arange(width)
            angles = torch.arange(positions)[:, None] / 10_000 ** ((column - column % 2) / width)
            self.table = nn.Embedding(positions, width).requires_grad_(False)
            self.table.weight.copy_(torch.where(column % 2 == 0, angles.sin(), angles.cos()))

    def forward(self, positions: Tensor) -> Tensor:
        """[...] -> [..., width]"""
        embedded: Tensor = self.table(positions.clamp(max=self.last))
        return embedded


class HierarchicalPositionEmbedding(nn.Module):
    """One position embedding for each level of the hierarchy, combined."""

    def __init__(
        self, *, method: Method, combine: Combination, levels: int, positions: int, width: int
    ) -> None:
        super().__init__()
        self.combine = combine
        widths = [width] * levels
        if combine == "concat":
            # Even widths keep each sine beside its cosine. The last level takes what is left over.
            share = width // levels // 2 * 2
            widths = [share] * (levels - 1) + [width - share * (levels - 1)]
        self.levels = nn.ModuleList(
            PositionEmbedding(method=method, positions=positions, width=w) for w in widths
        )

    def forward(self, positions: Tensor) -> Tensor:
        """[..., levels] -> [..., width]"""
        parts = [embedding(positions[..., level]) for level, embedding in enumerate(self.levels)]
        if self.combine == "concat":
            return torch.cat(parts, dim=-1)
        total: Tensor = sum(parts[1:], parts[0])
        return total / len(parts) if self.combine == "mean" else total

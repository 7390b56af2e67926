"""A pretrained encoder's vectors at the head's width. One as wide as the encoder takes them as they are."""

from collections.abc import Mapping
from typing import Literal

from torch import Tensor, nn


class SentenceVectors(nn.Module):
    def __init__(self, *, encoder_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Dropout(dropout))
        if width != encoder_width:
            self.project.extend([nn.Linear(encoder_width, width), nn.LayerNorm(width)])

    def forward(self, inputs: Mapping[str, Tensor]) -> Tensor:
        """-> [batch, sentences, width]"""
        vectors: Tensor = self.project(inputs["vectors"])
        return vectors


class TitleVectors(nn.Module):
    """HiStruct+'s section title embedding. It is zero for a sentence under no title."""

    def __init__(self, *, encoder_width: int, width: int, pooling: Literal["sum", "mean"]) -> None:
        super().__init__()
        self.normalizes = pooling == "mean"
        self.project = (
            nn.Identity() if width == encoder_width else nn.Linear(encoder_width, width, bias=False)
        )

    def forward(self, inputs: Mapping[str, Tensor]) -> Tensor:
        """-> [batch, sentences, width]"""
        titles, index = inputs["title_vectors"], inputs["title_index"].long()[..., None]
        if self.normalizes:
            titles = titles * (titles.square().mean(dim=-1, keepdim=True) + 1e-6).rsqrt()
        projected: Tensor = self.project(titles)
        return projected.gather(1, index.expand(-1, -1, projected.shape[-1])) * (index > 0)

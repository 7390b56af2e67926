"""What HiStruct+ adds to a sentence's vector: its positions and its section's title."""

from collections.abc import Mapping

from torch import Tensor, nn

from nestsum.features.layout import CLASS_NAMES
from nestsum.settings import StructureConfig
from nestsum.training.nn.positions import HierarchicalPositionEmbedding, PositionEmbedding, small_embedding


class StructureEmbedding(nn.Module):
    def __init__(self, config: StructureConfig, *, width: int, dropout: float) -> None:
        super().__init__()
        # Each table is keyed by the name of the input that it reads.
        self.positions = nn.ModuleDict()
        if config.linear_position:
            self.positions["position"] = PositionEmbedding(
                method=config.linear_method, positions=config.positions, width=width
            )
        if config.hierarchical_position != "none":
            self.positions["hierarchy"] = HierarchicalPositionEmbedding(
                method=config.hierarchical_position,
                combine=config.combine,
                levels=2,
                positions=config.positions,
                width=width,
            )
        self.norm = nn.Sequential(nn.LayerNorm(width), nn.Dropout(dropout)) if self.positions else None
        self.title_classes = (
            small_embedding(len(CLASS_NAMES), width) if config.titles == "class_table" else None
        )

    def forward(self, sentences: Tensor, inputs: Mapping[str, Tensor]) -> Tensor:
        """sentences [batch, sentences, width] -> the same shape"""
        if self.norm is not None:
            sentences = sentences + self.norm(
                sum(table(inputs[name]) for name, table in self.positions.items())
            )
        if self.title_classes is not None:
            sentences = sentences + self.title_classes(inputs["title_class"])
        return sentences

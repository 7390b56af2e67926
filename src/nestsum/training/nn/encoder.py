"""A pretrained BERT, RoBERTa or Longformer, with the longer inputs and extra embeddings of the papers."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from nestsum.settings import EncoderConfig, StructureConfig
from nestsum.training.nn.longformer import longformer_states
from nestsum.training.nn.positions import HierarchicalPositionEmbedding


class TokenEncoder(nn.Module):
    """`model` is a transformers model without its pooler. Its embedding tables are extended in place."""

    def __init__(self, model: Any, config: EncoderConfig, structure: StructureConfig) -> None:
        super().__init__()
        self.model = model
        self.width: int = model.config.hidden_size
        self.is_longformer: bool = model.config.model_type == "longformer"
        padding_row = model.embeddings.position_embeddings.padding_idx
        self.first_position: int = 0 if padding_row is None else padding_row + 1
        self._extend_tables(config)
        self.token_positions = None
        if structure.token_position and structure.hierarchical_position != "none":
            self.token_positions = HierarchicalPositionEmbedding(
                method=structure.hierarchical_position,
                combine=structure.combine,
                levels=3,
                positions=structure.positions,
                width=self.width,
            )
        if not config.finetune:
            self.requires_grad_(False)
        self.eval()

    @torch.no_grad()
    def _extend_tables(self, config: EncoderConfig) -> None:
        embeddings, settings = self.model.embeddings, self.model.config
        # A frozen encoder's new rows are never saved, so they must be drawn the same each time.
        random = torch.Generator().manual_seed(0)

        def drawn(rows: int) -> Tensor:
            return torch.randn(rows, self.width, generator=random) * float(settings.initializer_range)

        table = embeddings.position_embeddings.weight
        own = table[self.first_position :]
        if (missing := config.window_tokens - len(own)) > 0:
            copied = own[torch.arange(missing) % len(own)]
            extra = copied if config.extra_positions == "copied" else drawn(missing)
            embeddings.position_embeddings.weight = nn.Parameter(torch.cat([table, extra]))
        if config.segments and len(embeddings.token_type_embeddings.weight) < 2:
            embeddings.token_type_embeddings.weight = nn.Parameter(drawn(2))

    def forward(self, inputs: Mapping[str, Tensor], *, is_one_pass: bool = False) -> dict[str, Tensor]:
        """`input_ids` [passes, tokens] and the rest -> `last_hidden_state` [passes, tokens, width]"""
        ids = inputs["input_ids"]
        embedded = self.model.embeddings.word_embeddings(ids)
        if self.token_positions is not None:
            embedded = embedded + self.token_positions(inputs["token_hierarchy"])
        positions = torch.arange(ids.shape[1], device=ids.device) + self.first_position
        arguments = {
            "inputs_embeds": embedded,
            "position_ids": positions.expand(ids.shape),
            "token_type_ids": inputs["token_type_ids"],
        }
        if is_one_pass or torch.compiler.is_exporting():
            # An exported or frozen encoder takes one pass at a time, so nothing is padded.
            if self.is_longformer:
                states = self.model.embeddings(**arguments)
                return {"last_hidden_state": longformer_states(self.model, states, inputs["markers"])}
        else:
            arguments["attention_mask"] = inputs["attention_mask"]
            if self.is_longformer:
                # Padding in `markers` is 0, where a marker always stands.
                arguments["global_attention_mask"] = torch.zeros_like(ids).scatter(1, inputs["markers"], 1)
        return {"last_hidden_state": self.model(**arguments).last_hidden_state}

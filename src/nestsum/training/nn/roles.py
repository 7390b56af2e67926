"""The role network: each sentence's role, the best one for each slot, and whether this is a paper."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from nestsum.features.layout import CLASS_NAMES
from nestsum.features.lexicon import PADDING
from nestsum.features.roles.alignment import SLOTS
from nestsum.features.roles.role_inputs import OPENING_WORDS
from nestsum.features.roles.wording import CLASSES
from nestsum.settings import RoleConfig
from nestsum.training.nn.positions import small_embedding

_SLOT_WEIGHT, _PAPER_WEIGHT, _MARK_WEIGHT = 12.0, 10.0, 3.0


class _Context(nn.Module):
    """A sentence reads its neighbours, and the document's strongest states."""

    def __init__(self, width: int, reach: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.near = nn.Conv1d(width, width, 3, padding=reach, dilation=reach)
        self.whole = nn.Linear(2 * width, width)
        self.output = nn.Sequential(nn.GELU(), nn.Dropout(0.1), nn.Linear(width, width))

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        """states [batch, sentences, width], mask [batch, sentences, 1] -> [batch, sentences, width]"""
        normal = self.norm(states) * mask
        near = self.near(normal.transpose(1, 2)).transpose(1, 2)
        changed: Tensor = states + self.output(near + self.whole(_pooled(normal, mask))[:, None])
        return changed


def _pooled(states: Tensor, mask: Tensor) -> Tensor:
    return torch.cat(
        [(states * mask).sum(dim=1) / mask.sum(dim=1), (states.relu() * mask).amax(dim=1) / 2], -1
    )


class Roles(nn.Module):
    def __init__(self, config: RoleConfig, *, rows: int, features: int) -> None:
        super().__init__()
        width, word_width = config.width, config.word_width
        self.words = small_embedding(rows, word_width, padding_row=PADDING)
        self.word_dropout = nn.Dropout(config.word_dropout)
        self.title_classes = small_embedding(len(CLASS_NAMES), word_width)
        self.project = nn.Sequential(
            nn.Linear(features + (OPENING_WORDS + 3) * word_width, 2 * width),
            nn.GELU(),
            nn.Linear(2 * width, width),
        )
        self.contexts = nn.ModuleList(_Context(width, reach) for reach in (1, 2))
        self.norm = nn.LayerNorm(width)
        self.sentence_output = nn.Linear(width, len(CLASSES) + len(SLOTS) + 2)
        self.document_output = nn.Linear(2 * width, len(SLOTS) + 1)

    def forward(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """-> logits: `role`, `slot`, `key` and `marked` by sentence; `no_slot` and `paper` by document"""
        mask = inputs["mask"][..., None].float()
        parts = [
            inputs["features"],
            self.words(inputs["opening_words"]).flatten(2),
            self._bag(inputs["terms"]),
            self._bag(inputs["heading_words"]),
            self.title_classes(inputs["title_class"]),
        ]
        states = self.project(torch.cat(parts, dim=-1))
        for context in self.contexts:
            states = context(states, mask)
        states = self.norm(states)
        role, slot, key, marked = self.sentence_output(states).split([len(CLASSES), len(SLOTS), 1, 1], -1)
        document = self.document_output(_pooled(states, mask))
        return {
            "role_logits": role,
            "slot_logits": 2 * slot,
            "key_logits": key.squeeze(-1) - 2,
            "marked_logits": marked.squeeze(-1) - 2,
            "no_slot_logits": 2 * document[:, 1:],
            "paper_logit": document[:, 0],
        }

    def _bag(self, rows: Tensor) -> Tensor:
        """[batch, sentences, terms] -> [batch, sentences, word_width]"""
        is_term = (rows != PADDING).float()
        if self.training:
            # The same sum, without a vector for each term in memory.
            kept = self.word_dropout(is_term).flatten(0, 1)
            total = functional.embedding_bag(
                rows.flatten(0, 1),
                self.words.weight,
                mode="sum",
                per_sample_weights=kept,
                padding_idx=PADDING,
            ).reshape(*rows.shape[:2], -1)
        else:
            total = self.words(rows).sum(dim=2)
        bag: Tensor = total / (is_term.sum(dim=2, keepdim=True) + 1).sqrt()
        return bag


def role_loss(outputs: Mapping[str, Tensor], batch: Mapping[str, Tensor]) -> Tensor:
    """Summed over the sentences and the documents."""
    mask, is_paper = batch["mask"].float(), batch["is_paper"]

    def binary(logits: Tensor, targets: Tensor, weights: Tensor | None = None) -> Tensor:
        return functional.binary_cross_entropy_with_logits(logits.float(), targets, weights, reduction="sum")

    roles = -(batch["roles"] * outputs["role_logits"].float().log_softmax(dim=-1)).sum(dim=-1)
    # A slot's sentences compete with each other, and with the chance that there is none.
    rivals = outputs["slot_logits"].float().masked_fill(~batch["mask"][..., None], -1e4)
    chances = torch.cat([rivals, outputs["no_slot_logits"].float()[:, None]], dim=1).log_softmax(dim=1)
    targets = torch.cat([batch["slots"], 1 - batch["slots"].sum(dim=1, keepdim=True)], dim=1).clamp(min=0)
    slots = -(targets * chances).sum(dim=(1, 2))[:, None] * batch["has_slots"]
    return (
        (roles * mask * batch["role_weight"] * (0.1 + 0.9 * is_paper)).sum()
        + _SLOT_WEIGHT * slots.sum()
        + binary(outputs["key_logits"], batch["key"], mask * batch["has_slots"])
        + _MARK_WEIGHT * binary(outputs["marked_logits"], batch["marked"], mask * batch["has_marks"])
        + _PAPER_WEIGHT * binary(outputs["paper_logit"], is_paper[:, 0])
    )

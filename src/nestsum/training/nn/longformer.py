"""Longformer's layers in a form that exports. Its own attention branches on the values of its mask.

They also take far less memory, so a frozen encoder is run by them. Fine-tuning uses the library's code,
and an export is kept only if it agrees with that.
"""

from typing import Any

import torch
from torch import Tensor


def longformer_states(model: Any, states: Tensor, markers: Tensor) -> Tensor:
    """Embedded tokens [1, tokens, width], and those with global attention [1, markers] -> the last states."""
    for layer in model.encoder.layer:
        attended = _attend(layer.attention.self, states[0], markers[0])
        states = layer.attention.output(attended[None], states)
        states = layer.output(layer.intermediate(states), states)
    return states


def _attend(attention: Any, states: Tensor, markers: Tensor) -> Tensor:
    """states [tokens, width] -> the same shape"""
    count, reach, device = states.shape[0], attention.one_sided_attn_window_size, states.device

    def heads(projection: Any, rows: Tensor = states) -> tuple[Tensor, ...]:
        """-> for each head, [rows, head width]"""
        projected: Tensor = projection(rows)
        return torch.unflatten(projected, -1, (attention.num_heads, -1)).unbind(1)

    # A block of `reach` queries finds its neighbours in itself and the block on each side.
    starts = torch.arange(0, count + 2 * reach, reach, device=device)[
        :, None
    ]  # Spare blocks keep this size free.
    own, around = torch.arange(reach, device=device), torch.arange(-reach, 2 * reach, device=device)
    asking, near = (starts + own).clamp(max=count - 1), starts + around
    rows = near.clamp(0, count - 1)
    is_local = torch.ones(count, device=device).index_fill(0, markers, 0) > 0
    unseen = ~(((own[:, None] - around).abs() <= reach) & ((near == rows) & is_local[rows])[:, None])
    scale, places = attention.head_dim**-0.5, torch.arange(count, device=device)

    # One head at a time: at 15,000 tokens, each copy of all twelve's scores would take 1.5 GB.
    attended, of_markers = [], []
    for query, key, value in zip(*map(heads, (attention.query, attention.key, attention.value)), strict=True):
        queries = query[asking] * scale
        local_scores = (queries @ key[rows].transpose(-1, -2)).masked_fill(unseen, -1e9)
        weights = torch.cat([local_scores, queries @ key[markers].T], dim=-1).softmax(dim=-1)
        blocks = weights[..., : 3 * reach] @ value[rows] + weights[..., 3 * reach :] @ value[markers]
        attended.append(blocks.flatten(0, 1)[places])

    # A marker attends to every token, through weights of its own.
    marker_queries = heads(attention.query_global, states[markers])
    for query, key, value in zip(
        marker_queries, heads(attention.key_global), heads(attention.value_global), strict=True
    ):
        of_markers.append((query @ key.T * scale).softmax(dim=-1) @ value)
    return torch.cat(attended, dim=-1).index_put((markers,), torch.cat(of_markers, dim=-1))

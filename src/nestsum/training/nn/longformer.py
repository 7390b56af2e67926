"""Longformer's layers in a form that exports. Its own attention branches on the values of its mask.

Training uses the library's code, and an export is kept only if it agrees with that.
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
    count, reach, scale = states.shape[0], attention.one_sided_attn_window_size, attention.head_dim**-0.5

    def heads(projection: Any, rows: Tensor = states) -> Tensor:
        """-> [heads, rows, head width]"""
        projected: Tensor = projection(rows)
        return torch.unflatten(projected, -1, (attention.num_heads, -1)).transpose(0, 1)

    query, key, value = heads(attention.query) * scale, heads(attention.key), heads(attention.value)

    # A block of `reach` queries finds its neighbours in itself and the block on each side.
    starts = torch.arange(0, count + 2 * reach, reach)[:, None]  # Spare blocks keep this size free.
    asking, near = starts + torch.arange(reach), starts + torch.arange(-reach, 2 * reach)
    is_local = torch.ones(count).index_fill(0, markers, 0) > 0
    within = (torch.arange(reach)[:, None] - torch.arange(-reach, 2 * reach)).abs() <= reach
    rows = near.clamp(0, count - 1)
    seen = within & ((near == rows) & is_local[rows])[:, None]
    queries = query[:, asking.clamp(max=count - 1)]
    local_scores = (queries @ key[:, rows].transpose(-1, -2)).masked_fill(~seen, -1e9)
    marker_scores = queries @ key[:, None, markers].transpose(-1, -2)
    weights = torch.cat([local_scores, marker_scores], dim=-1).softmax(dim=-1)
    blocks = weights[..., : 3 * reach] @ value[:, rows] + weights[..., 3 * reach :] @ value[:, None, markers]
    attended = blocks.flatten(1, 2)[:, torch.arange(count)]

    # A marker attends to every token, through weights of its own.
    scores = heads(attention.query_global, states[markers]) @ heads(attention.key_global).transpose(-1, -2)
    of_markers = (scores * scale).softmax(dim=-1) @ heads(attention.value_global)
    return attended.transpose(0, 1).flatten(1).index_put((markers,), of_markers.transpose(0, 1).flatten(1))

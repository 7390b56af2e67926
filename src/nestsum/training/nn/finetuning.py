"""An encoder trained together with the scorer. They are exported apart, and then run as a frozen one does."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from nestsum.encoders.passage_encoder import Pooling
from nestsum.features.encoded import TITLE_PREFIX
from nestsum.training.nn.encoder import TokenEncoder
from nestsum.training.nn.graphs import rows_at
from nestsum.training.nn.scorer import Scorer

_TOKEN_INPUTS = ("token_ids", "token_segment", "token_hierarchy", "pass_lengths")


class FineTuned(nn.Module):
    def __init__(self, encoder: TokenEncoder, scorer: Scorer, *, pooling: Pooling) -> None:
        super().__init__()
        self.encoder, self.scorer, self.pooling = encoder, scorer, pooling

    def forward(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        outputs: dict[str, Tensor] = self.scorer(self.head_inputs(inputs))
        return outputs

    def head_inputs(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """The inputs with vectors in place of tokens, as the features give them after training."""
        head = dict(inputs)
        tokens = {name: head.pop(name) for name in _TOKEN_INPUTS}
        states = token_states(self.encoder, tokens)
        head["vectors"] = pooled(states, tokens, self.pooling)
        if "word_tokens" in head:
            head["word_states"] = rows_at(states, head.pop("word_tokens").long())
        if "title_index" in head:
            titles = {name: head.pop(TITLE_PREFIX + name) for name in _TOKEN_INPUTS}
            head["title_vectors"] = pooled(token_states(self.encoder, titles), titles, "sum")
        return head


def token_states(encoder: TokenEncoder, tokens: Mapping[str, Tensor]) -> Tensor:
    """A batch of `Tokens.inputs` -> [batch, tokens, width]. Masks come from lengths, never from ids."""
    pass_lengths = tokens["pass_lengths"].long()
    is_token, lengths = _is_token(tokens), pass_lengths[pass_lengths > 0]
    mask = torch.arange(int(lengths.max()), device=lengths.device) < lengths[:, None]

    def by_pass(name: str) -> Tensor:
        return pad_sequence(
            list(torch.split(tokens[name][is_token].long(), lengths.tolist())), batch_first=True
        )

    hierarchy = by_pass("token_hierarchy")
    markers = [row.nonzero()[:, 0] for row in (hierarchy[..., 2] == 0) & mask]
    inputs = {
        "input_ids": by_pass("token_ids"),
        "attention_mask": mask.long(),
        "token_type_ids": by_pass("token_segment"),
        "token_hierarchy": hierarchy,
        "markers": pad_sequence(markers, batch_first=True),
    }
    states = encoder(inputs)["last_hidden_state"][mask]
    return pad_sequence(list(states.split(pass_lengths.sum(dim=1).tolist())), batch_first=True)


def pooled(states: Tensor, tokens: Mapping[str, Tensor], pooling: Pooling) -> Tensor:
    """states [batch, tokens, width] -> [batch, sentences, width], zero for padding."""
    is_token = _is_token(tokens)
    is_marker = is_token & (tokens["token_hierarchy"][..., 2] == 0)
    sentence = (is_marker.cumsum(dim=1) - 1)[..., None]
    weights = (is_marker if pooling == "marker" else is_token)[..., None].float()

    def summed(values: Tensor) -> Tensor:
        zeros = values.new_zeros(len(values), int(sentence.max()) + 1, values.shape[-1])
        return zeros.scatter_add(1, sentence.expand_as(values), values)

    sums = summed(states * weights)
    return sums / summed(weights).clamp(min=1) if pooling == "mean" else sums


def _is_token(tokens: Mapping[str, Tensor]) -> Tensor:
    ids = tokens["token_ids"]
    return torch.arange(ids.shape[1], device=ids.device) < tokens["pass_lengths"].sum(dim=1, keepdim=True)

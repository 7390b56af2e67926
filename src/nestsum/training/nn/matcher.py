"""MatchSum (Zhong et al., 2020): a summary is as good as its vector is close to the document's."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from nestsum.encoders.passage_encoder import Pooling
from nestsum.training.nn.encoder import TokenEncoder
from nestsum.training.nn.finetuning import pooled, token_states


class Matcher(nn.Module):
    def __init__(self, encoder: TokenEncoder, *, pooling: Pooling) -> None:
        super().__init__()
        self.encoder, self.pooling = encoder, pooling

    def forward(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """The tokens of a document, then of its summaries -> `cosines` [batch, summaries]"""
        vectors = pooled(token_states(self.encoder, inputs), inputs, self.pooling)
        return {"cosines": functional.cosine_similarity(vectors[:, :1], vectors[:, 1:], dim=-1)}


def matching_loss(outputs: Mapping[str, Tensor], batch: Mapping[str, Tensor], *, margin: float) -> Tensor:
    """The author's summary comes first, then the candidates by falling ROUGE.

    A candidate's loss is how far it passes the author's summary, and how far it falls short of
    trailing each better candidate by `margin` a place. These are summed.
    """
    cosines, mask = outputs["cosines"].float(), batch["mask"]
    reference, candidates = cosines[:, :1], cosines[:, 1:]
    place = torch.arange(candidates.shape[1], device=cosines.device)
    behind = place[None, :] - place[:, None]
    pairs = (candidates[:, None, :] - candidates[:, :, None] + margin * behind).relu() * (behind > 0)
    return (((candidates - reference).relu() + pairs.sum(dim=1)) * mask).sum()

"""A trained network as a model that runs in torch, on the training device, with no export."""

from dataclasses import dataclass, replace

import torch
from accelerate import Accelerator
from torch import nn

from nestsum.encoders.passage_encoder import PassageEncoder
from nestsum.model.loading import Model, NetworkScorer, with_method
from nestsum.model.reranker import Reranker
from nestsum.settings import Config
from nestsum.support.arrays import Arrays
from nestsum.training.data.batches import collate
from nestsum.training.nn.matcher import Matcher
from nestsum.training.pretrained import Pretrained
from nestsum.training.sources import training_featurizer


@dataclass(frozen=True)
class _Runner:
    network: nn.Module
    accelerator: Accelerator

    @torch.no_grad()
    def run(self, inputs: Arrays) -> Arrays:
        with self.accelerator.autocast():
            outputs = self.network(collate([inputs], self.accelerator.device))
        return {name: output[0].float().cpu().numpy() for name, output in outputs.items()}


def on_device(
    network: nn.Module, config: Config, accelerator: Accelerator, *, fingerprint: str, first: Model | None
) -> Model:
    """It has whatever weights are later loaded into `network`. A re-ranker follows `first`."""
    network.to(accelerator.device).eval()
    if config.reranker and first and isinstance(network, Matcher):
        tokenizer = Pretrained(config.reranker.encoder, config.structure, accelerator.device).tokenizer()
        encoder = PassageEncoder(_Runner(network.encoder, accelerator))
        return replace(with_method(first, config), reranker=Reranker(config.reranker, tokenizer, encoder))
    scorer = NetworkScorer(
        training_featurizer(config, None, accelerator.device), _Runner(network, accelerator)
    )
    return Model(config.name, fingerprint, config.selection, scorer)

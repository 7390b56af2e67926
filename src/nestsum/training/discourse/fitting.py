"""Fits the parser to choose each gold node's split and nuclearity, given its span."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from nestsum.encoders.sentence_encoder import SentenceVectors
from nestsum.parsing.discourse.cues import OPENING_WORDS, Cues, words_of
from nestsum.parsing.discourse.network import NUCLEARITY, SPLIT, edge_states, split_scores
from nestsum.parsing.discourse.parser import DiscourseParser
from nestsum.parsing.discourse.tree import NUCLEARITIES
from nestsum.parsing.discourse.units import Units
from nestsum.support.arrays import Array, run_positions
from nestsum.training.discourse.treebank import Annotated
from nestsum.training.progress import Progress

_WIDTH, _NARROW = 64, 8
_LEARNING_RATE, _WARMUP_STEPS, _WEIGHT_DECAY = 4e-3, 50, 0.5
_LEAST_DOCUMENTS_OF_A_WORD = 5
# The relation is not kept, but learning it too guards against overfitting a small treebank.
_RELATION_WEIGHT = 0.5
# Some corpora and files have no paragraphs or headings.
_FLATTENED_SHARE = 0.15


@dataclass(frozen=True)
class _Example:
    units: dict[str, Tensor]
    splits: dict[str, Tensor]
    node_of_split: Tensor
    gold_splits: Tensor
    nuclearities: Tensor
    relations: Tensor


def fit_parser(
    documents: Sequence[Annotated],
    encoder: SentenceVectors,
    progress: Progress,
    *,
    members: int = 5,
    epochs: int = 25,
    seed: int = 0,
) -> DiscourseParser:
    documents = [document for document in documents if document.tree]
    vocabulary = _vocabulary(documents)
    relations = sorted({relation for document in documents for relation in document.relations})
    examples = []
    for document in documents:
        vectors = encoder.encode(document.units.texts)
        forms = (document.units, document.units.flattened())
        examples.append([_example(document, units, vectors, vocabulary, relations) for units in forms])
        progress.update("Preparing the treebank", len(examples), len(documents))

    torch.manual_seed(seed)
    random = np.random.RandomState(seed)
    weights = _initial_weights(examples[0][0], members, len(vocabulary) + 1, len(relations))
    optimizer = torch.optim.AdamW(weights.values(), weight_decay=_WEIGHT_DECAY, fused=True)
    nodes_a_step = sum(len(document.tree) for document in documents) / len(documents)
    order = np.concatenate([random.permutation(len(examples)) for _ in range(epochs)])
    for step, index in enumerate(order, 1):
        optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(step / _WARMUP_STEPS, 1 - step / len(order))
        example = examples[index][int(random.rand() < _FLATTENED_SHARE)]
        torch.autograd.backward(_loss(weights, example) / nodes_a_step)
        nn.utils.clip_grad_norm_(weights.values(), 2 * members**0.5)
        optimizer.step()
        optimizer.zero_grad()
        progress.update("Training the parser", step, len(order))

    arrays = {name: weight.detach().numpy() for name, weight in weights.items()}
    kept = {name: arrays[name][..., : NUCLEARITY.stop] for name in ("output", "output_bias")}
    return DiscourseParser(arrays | kept, vocabulary)


def _vocabulary(documents: Sequence[Annotated]) -> dict[str, int]:
    counts = Counter(
        word
        for document in documents
        for word in {word for text in document.units.texts for word in words_of(text)[:OPENING_WORDS]}
    )
    words = sorted(word for word, count in counts.items() if count >= _LEAST_DOCUMENTS_OF_A_WORD)
    return {word: row for row, word in enumerate(words, 1)}


def _example(
    document: Annotated, units: Units, vectors: Array, vocabulary: dict[str, int], relations: list[str]
) -> _Example:
    cues = Cues(units, vectors, vocabulary)
    start, gold, end = np.array([node[:3] for node in document.tree]).T
    node = np.repeat(np.arange(len(start)), end - start - 1)
    split = start[node] + 1 + run_positions(node)[0]
    return _Example(
        {name: torch.from_numpy(array) for name, array in cues.units.items()},
        {name: torch.from_numpy(array) for name, array in cues.splits(start[node], split, end[node]).items()},
        torch.from_numpy(node),
        torch.from_numpy(np.flatnonzero(split == gold[node])),
        torch.tensor([NUCLEARITIES.index(gold_node.nuclearity) for gold_node in document.tree]),
        torch.tensor([relations.index(relation) for relation in document.relations]),
    )


def _initial_weights(example: _Example, members: int, words: int, relations: int) -> dict[str, Tensor]:
    outputs = NUCLEARITY.stop + relations
    shapes = {
        "unit_cues": (example.units["cues"].shape[1], _WIDTH),
        "narrowing": (example.units["vectors"].shape[1], _NARROW),
        "vectors": (_NARROW, _WIDTH),
        "words": (words, _NARROW),
        "openings": (OPENING_WORDS, _NARROW, _WIDTH),
        "edges": (4, _WIDTH, _WIDTH),
        "split_cues": (example.splits["cues"].shape[1], _WIDTH),
        "output": (_WIDTH, outputs),
        "unit_bias": (1, _WIDTH),
        "split_bias": (1, _WIDTH),
        "output_bias": (1, outputs),
    }
    return {
        name: nn.Parameter(torch.randn(members, *shape) * (3 * max(shape[-2], _WIDTH)) ** -0.5)
        for name, shape in shapes.items()
    }


def _loss(weights: dict[str, Tensor], example: _Example) -> Tensor:
    """Summed over the nodes and the members, each of which learns by itself."""
    edges = edge_states(weights, example.units, functional.dropout)
    scores: Tensor = split_scores(weights, edges, example.splits)
    gold = scores[:, example.gold_splits]
    odds = scores[..., SPLIT].clamp(-30, 30).exp()
    totals = odds.new_zeros(gold.shape[:2]).index_add(1, example.node_of_split, odds)
    nodes = torch.arange(len(example.gold_splits))
    return -(
        (odds[:, example.gold_splits] / totals).log()
        + gold[..., NUCLEARITY].log_softmax(-1)[:, nodes, example.nuclearities]
        + _RELATION_WEIGHT * gold[..., NUCLEARITY.stop :].log_softmax(-1)[:, nodes, example.relations]
    ).sum()

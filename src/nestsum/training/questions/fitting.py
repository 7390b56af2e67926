"""Cases as examples, and the loop that fits the network to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from nestsum.features.questions.matches import match
from nestsum.features.questions.meaning import TokenStates, read_new, some_entries, with_meaning
from nestsum.support.arrays import Array, Arrays
from nestsum.training.questions.cases import Case
from nestsum.training.questions.network import QuestionNetwork

_HARD, _RANDOM, _FORCED = 28, 9, 3
_BATCH = 48
_NOWHERE = -1e4


@dataclass(frozen=True)
class Example:
    group: str
    inputs: Arrays
    labels: Array
    """[entries] whether each is evidence."""
    counts: Array
    """[entries] for how many of the document's entries each stands."""
    query: str
    texts: list[str]
    headings: list[str]

    def some(self, places: Array) -> "Example":
        texts, headings = ([own[place] for place in places] for own in (self.texts, self.headings))
        inputs = some_entries(self.inputs, places)
        return Example(
            self.group, inputs, self.labels[places], self.counts[places], self.query, texts, headings
        )


def example_of(case: Case) -> Example | None:
    """With all the entries, best first by the rough score."""
    if (matched := match(case.query, case.index, case.index.size)) is None:
        return None
    rows, inputs = matched
    texts = [case.index.texts[row] for row in rows]
    headings = [" ".join(case.index.entries[row].section) for row in rows]
    labels = np.isin(rows, list(case.evidence))
    return Example(case.group, inputs, labels, np.ones(len(rows), np.float32), case.query, texts, headings)


def thinned(example: Example, chance: np.random.Generator) -> Example:
    """The likeliest entries and some evidence, then a few that stand for all the rest."""
    later = np.arange(_HARD, len(example.labels))
    forced = chance.permutation(later[example.labels[later]])[:_FORCED]
    rest = chance.permutation(np.setdiff1d(later, forced))
    kept = example.some(np.concatenate([np.arange(len(example.labels) - len(later)), forced, rest[:_RANDOM]]))
    if len(rest):
        kept.counts[_HARD + len(forced) :] = max(len(rest) / _RANDOM, 1)
    return kept


def encoded(examples: Sequence[Example], encoder: TokenStates) -> Iterator[Example]:
    """Each with the encoder's columns. Neighbouring examples share a document, and so most of their texts."""
    states: dict[str, Array] = {}
    for start in range(0, len(examples), 200):
        some = examples[start : start + 200]
        texts = [text for example in some for text in (example.query, *example.texts, *example.headings)]
        if len(states) > 40_000:
            states.clear()
        states |= read_new(texts, encoder, states)
        for each in some:
            yield replace(
                each, inputs=with_meaning(each.inputs, each.query, each.texts, each.headings, states)
            )


def fit(
    examples: Sequence[Example],
    network: QuestionNetwork | None = None,
    *,
    epochs: int = 8,
    rate: float = 6e-3,
) -> QuestionNetwork:
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    widths = (examples[0].inputs[name].shape[-1] for name in ("pairs", "words", "entries", "query"))
    network = network or QuestionNetwork(*widths)
    # Batches of like sizes waste little on padding. Several add up to a step, so that it sees many kinds.
    shuffled = [examples[place] for place in chance.permutation(len(examples))]
    shuffled.sort(key=lambda example: (len(example.labels) // 14, len(example.inputs["words"]) // 2))
    batches = [_collated(shuffled[start : start + _BATCH]) for start in range(0, len(shuffled), _BATCH)]
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rate, epochs * len(batches) // 2 + 1, pct_start=0.1
    )
    network.train()
    for step, place in enumerate(
        np.concatenate([chance.permutation(len(batches)) for _ in range(epochs)]), 1
    ):
        _loss(network(batches[place]), batches[place]).backward()  # type: ignore[no-untyped-call]
        if step % 2 == 0:
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
    return network.eval()


def _collated(examples: Sequence[Example]) -> dict[str, Tensor]:
    def padded(arrays: Iterator[Array], value: float = 0) -> Tensor:
        return pad_sequence([torch.tensor(array) for array in arrays], batch_first=True, padding_value=value)

    batch = {name: padded(each.inputs[name] for each in examples) for name in ("words", "entries", "query")}
    sizes = (len(examples), batch["entries"].shape[1], batch["words"].shape[1])
    pairs = np.zeros((*sizes, examples[0].inputs["pairs"].shape[2]), np.float32)
    for room, each in zip(pairs, examples, strict=True):
        room[: len(each.labels), : len(each.inputs["words"])] = each.inputs["pairs"]
    return batch | {
        "pairs": torch.from_numpy(pairs),
        "word_mask": padded(np.ones(len(each.inputs["words"]), bool) for each in examples),
        "labels": padded(each.labels for each in examples),
        "log_counts": padded((np.log(each.counts) for each in examples), _NOWHERE),
    }


def _loss(outputs: dict[str, Tensor], batch: dict[str, Tensor]) -> Tensor:
    """Some evidence should come first; and the two logits should be true chances."""
    labels, counts = batch["labels"], batch["log_counts"].exp()
    is_answered = labels.any(dim=1)
    scores = outputs["scores"] + batch["log_counts"]
    ranking = scores.logsumexp(dim=1) - scores.masked_fill(~labels, _NOWHERE).logsumexp(dim=1)
    each = functional.binary_cross_entropy_with_logits(outputs["evidence"], labels.float(), reduction="none")
    # A question with pages of evidence must not outweigh one with a sentence.
    evidence = (each * counts).sum(dim=1) / (labels * counts).sum(dim=1).clamp(min=1)
    answered = functional.binary_cross_entropy_with_logits(outputs["answered"][:, 0], is_answered.float())
    return ((ranking + 0.2 * evidence) * is_answered).mean() + answered

"""Which examples make each batch, and a batch as tensors."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
import torch
from torch import Tensor

from nestsum.settings import ScheduleConfig
from nestsum.support.arrays import Arrays
from nestsum.training.cache.store import Examples

# Examples are sorted by size within runs of this many, so that a batch needs little padding.
_RUN = 256


def epoch_batches(examples: Examples, schedule: ScheduleConfig, seed: Sequence[int]) -> list[list[int]]:
    sizes = {"sentences": examples.sizes, "tokens": examples.tokens, "windows": examples.lengths}[
        schedule.batch_unit
    ]
    random = np.random.RandomState(list(seed))
    order = random.permutation(len(sizes))
    batches: list[list[int]] = []
    for start in range(0, len(order), _RUN):
        batches.append([])
        for index in sorted(order[start : start + _RUN].tolist(), key=lambda index: int(sizes[index])):
            unit = 1 if schedule.batch_unit == "windows" else sizes[index]
            if batches[-1] and (len(batches[-1]) + 1) * unit > schedule.batch_size:
                batches.append([])
            batches[-1].append(index)
    return [batches[place] for place in random.permutation(len(batches))]


def endless_batches(examples: Examples, schedule: ScheduleConfig, seed: int) -> Iterator[list[int]]:
    for epoch in count():
        yield from epoch_batches(examples, schedule, (seed, epoch))


def collate(examples: Sequence[Arrays], device: torch.device | str = "cpu") -> dict[str, Tensor]:
    """Stack the examples, padding every dimension with zeros."""
    batch = {}
    for name, first in examples[0].items():
        shape = np.max([example[name].shape for example in examples], axis=0)
        padded = np.zeros((len(examples), *shape), first.dtype)
        for row, example in zip(padded, examples, strict=True):
            row[tuple(map(slice, example[name].shape))] = example[name]
        tensor = torch.from_numpy(padded).to(device)
        batch[name] = tensor.float() if tensor.is_floating_point() else tensor
    return batch

"""The time and the disk that a table will take, from a few documents and updates of each row."""

import time
from dataclasses import dataclass, field, replace
from itertools import islice
from math import ceil
from random import randrange

import torch

from nestsum.support.arrays import Arrays
from nestsum.training.cache.store import cache_key
from nestsum.training.data.batches import collate, epoch_batches
from nestsum.training.data.examples import Split
from nestsum.training.data.preparing import Source, worker_count
from nestsum.training.progress import Silent
from nestsum.training.recipes import Recipe
from nestsum.training.run import Run

_SAMPLE, _TIMED_DOCUMENTS, _TIMED_BATCHES = 24, 4, 3
_FORWARD_SHARE = 1 / 3
# The latest checkpoint has the weights and AdamW's two moments.
_COPIES_IN_LATEST = 3


@dataclass
class Estimate:
    """Rows are added in order. What an earlier one puts in the cache is counted once."""

    test_documents: int
    preparing: float = 0
    training: float = 0
    scoring: float = 0
    cache_bytes: float = 0
    out_bytes: float = 0
    _counted: set[str] = field(default_factory=set)
    # Other documents each time, since an earlier estimate has left its own in the cache.
    _start: int = field(default_factory=lambda: randrange(_SAMPLE, 1_000))

    def add(self, run: Run, recipe: Recipe, source: Source, checkpoints: int) -> None:
        corpus, schedule, accelerator = run.training.corpora[0], recipe.schedule, run.accelerator
        train, val = (sum(one.used for one in split.corpora) for split in (run.training, run.validation))
        jobs = list(islice(run.training.jobs(corpus, self._start % corpus.used), _TIMED_DOCUMENTS))
        seconds = []
        for job in jobs:
            started = time.monotonic()
            source.examples(job)
            seconds.append(time.monotonic() - started)
        # The first document also loads the encoder.
        a_document = sum(seconds[1:] or seconds) / len(seconds[1:] or seconds)
        sample = replace(corpus, limit=min(corpus.used, _SAMPLE), weight=1)
        examples = Split([sample]).examples(source, Silent())
        stored = examples.lengths.sum() / sample.used
        if self._is_new(source.settings):
            self.preparing += (train + val) * a_document / (worker_count() if source.remade else 1)
            self.cache_bytes += (train + val) * stored
        encoder = run.config.encoder or run.config.sentence_encoder
        if encoder and source.completed and self._is_new(encoder):
            whole = sum(_bytes(examples[index]) for index in range(len(examples))) / sample.used
            self.cache_bytes += (train + val + self.test_documents) * max(whole - stored, 0)

        network = recipe.build().to(accelerator.device).train()
        batches = sorted(epoch_batches(examples, schedule, (0,)), key=len, reverse=True)
        timed = [batches[0], *batches[:: ceil(len(batches) / _TIMED_BATCHES)]]
        seconds = []
        for indices in timed:
            started = time.monotonic()
            batch = collate([examples[index] for index in indices], accelerator.device)
            with accelerator.autocast():
                loss = recipe.loss(network(batch), batch)
            torch.autograd.backward(loss)
            loss.item()  # It waits for the device.
            seconds.append(time.monotonic() - started)
        a_batch = sum(seconds[1:]) / len(seconds[1:])
        learning = a_batch * len(batches) / sample.used
        processes = accelerator.num_processes
        per_step = schedule.accumulate * processes
        steps = schedule.steps or schedule.epochs * train * len(batches) / sample.used / per_step
        self.training += steps * schedule.accumulate * a_batch
        self.training += ceil(steps / schedule.validate_every) * val * learning * _FORWARD_SHARE / processes
        self.scoring += self.test_documents * (a_document + checkpoints * learning * _FORWARD_SHARE)
        weights = sum(weight.nbytes for weight in network.parameters() if weight.requires_grad)
        self.out_bytes += weights * (schedule.keep_checkpoints + _COPIES_IN_LATEST)

    def __str__(self) -> str:
        parts = {"preparing": self.preparing, "training": self.training, "scoring": self.scoring}
        times = ", ".join(f"{_duration(seconds)} {name}" for name, seconds in parts.items())
        return (
            f"About {_duration(sum(parts.values()))} on this machine: {times}. "
            f"About {self.cache_bytes / 1e9:,.1f} GB in the cache, "
            f"and {self.out_bytes / 1e9:,.1f} GB in --out."
        )

    def _is_new(self, settings: object) -> bool:
        is_new = cache_key(settings) not in self._counted
        self._counted.add(cache_key(settings))
        return is_new


def _bytes(example: Arrays) -> int:
    return sum(array.nbytes for array in example.values())


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"

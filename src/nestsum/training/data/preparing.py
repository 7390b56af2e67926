"""Making examples in order, on all cores once the work has proved long enough to pay for them."""

import multiprocessing
import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from itertools import islice
from threading import Thread
from typing import NamedTuple

import torch

from nestsum.document import Document
from nestsum.errors import ModelError, OptionError
from nestsum.features.analysis import Analysis
from nestsum.support.arrays import Arrays
from nestsum.support.cores import core_count
from nestsum.training.data.labels import Reference

Maker = Callable[[Analysis, Reference], list[Arrays]]
"""From a blinded document and its reference to examples: a network's inputs with its targets."""

# A worker takes seconds to load torch and the parsers, and holds about 0.5 GB.
TRIAL_SECONDS, LEAST_SECONDS_LEFT = 10.0, 60.0
_MOST_WORKERS = 32
_JOBS_AT_ONCE = 8


@dataclass(frozen=True)
class Source:
    """How a network's examples are made."""

    makers: Sequence[Maker]
    """One for each fold. A corpus deals its documents out to the folds in turn."""
    settings: object
    """All that the makers depend on: examples made under the same are reused."""
    remade: "Callable[[], Source] | None" = None
    """Makes the same source in another process, and so can be pickled."""
    completed: Callable[[Arrays], Arrays] | None = None
    """Adds to a stored example what is kept elsewhere."""

    def examples(self, job: "Job") -> list[Arrays]:
        make = self.makers[job.number % len(self.makers)]
        return [example for document in job.documents for example in make(Analysis(document), job.reference)]


class Job(NamedTuple):
    number: int
    documents: Sequence[Document]
    """A blinded document, and its altered copies."""
    reference: Reference


def worker_count() -> int:
    given = os.environ.get("NESTSUM_PROCESSES") or str(min(core_count(), _MOST_WORKERS))
    if not given.isdecimal() or not int(given):
        raise OptionError(f"NESTSUM_PROCESSES is {given!r}: give a whole number, 1 or more")
    return int(given)


def prepared(source: Source, jobs: Iterator[Job], count: int) -> Iterator[list[Arrays]]:
    """The examples of each of `count` jobs."""
    started, workers = time.monotonic(), worker_count()
    for done, job in enumerate(jobs, 1):
        yield source.examples(job)
        spent = time.monotonic() - started
        is_long = spent >= TRIAL_SECONDS and spent / done * (count - done) > LEAST_SECONDS_LEFT
        if is_long and source.remade and workers > 1:
            yield from _in_workers(source.remade, jobs, workers)


def _in_workers(remade: Callable[[], Source], jobs: Iterator[Job], workers: int) -> Iterator[list[Arrays]]:
    # A fork would share the parent's threads' locks, its SQLite connections and its CUDA context.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start, (remade,))
    waiting: deque[Future[list[list[Arrays]]]] = deque()
    try:
        for some in iter(lambda: list(islice(jobs, _JOBS_AT_ONCE)), []):
            waiting.append(pool.submit(_work, some))
            if len(waiting) > 2 * workers:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    except BrokenProcessPool:
        raise ModelError(
            f"one of {workers} processes that prepare examples died, perhaps for lack of memory: "
            "set NESTSUM_PROCESSES to fewer, and give the same command again"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


_sources: list[Source] = []
"""In a worker, its one source."""


def _start(remade: Callable[[], Source]) -> None:
    Thread(target=_end_with_parent, daemon=True).start()
    torch.set_num_threads(1)
    _sources.append(remade())


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(jobs: Sequence[Job]) -> list[list[Arrays]]:
    return [_sources[0].examples(job) for job in jobs]

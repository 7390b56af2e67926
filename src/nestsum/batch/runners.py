"""Where a job's tasks run. `cluster` has the other runner."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from nestsum.workers.processes import Pool
from nestsum.workers.tasks import Outcome, Task


class Runner(Protocol):
    @property
    def workers(self) -> int: ...

    def submit(self, task: Task) -> Future[Outcome]: ...

    def outcome(self, task: Task, future: Future[Outcome]) -> Outcome: ...


@dataclass(frozen=True)
class _LocalRunner:
    workers: int
    pool: Pool
    threads: ThreadPoolExecutor

    def submit(self, task: Task) -> Future[Outcome]:
        return self.threads.submit(self.pool.run, task)

    def outcome(self, task: Task, future: Future[Outcome]) -> Outcome:
        return future.result()


@contextmanager
def local_runner(workers: int) -> Iterator[Runner]:
    # The pool closes first, which frees the threads.
    with ThreadPoolExecutor(workers) as threads, Pool() as pool:
        yield _LocalRunner(workers, pool, threads)

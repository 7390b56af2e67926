"""Feeds documents to the workers, a few at a time, and writes each row as it comes."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from queue import SimpleQueue
from typing import Protocol

from nestsum.batch.finding import Item
from nestsum.batch.ledger import Key, Ledger, Row
from nestsum.errors import InputError, ModelError
from nestsum.options import OFFERED, Options
from nestsum.workers.processes import Pool
from nestsum.workers.tasks import Failure, Fault, ModelChoice, Outcome, Record, Task

# Enough that no worker waits while rows are written.
_TASKS_A_WORKER = 8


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


@dataclass(frozen=True)
class Step:
    """One document is dealt with. `failure` is there only if it failed in this run."""

    is_new: bool
    failed: bool
    failure: Failure | None = None


@dataclass(frozen=True)
class Job:
    model: ModelChoice
    options: Options
    timeout: float

    @property
    def settings(self) -> dict[str, str]:
        """The flags that shape the rows. A model is known by its weights, wherever its folder lies."""
        flags = {
            option.flags[0]: "" if value is True else repr(value)
            for option in OFFERED.values()
            if (value := getattr(self.options, option.name)) != option.default
        }
        weights = self.model.fingerprint
        return {"--model": weights if weights == "lead" else f"of weights {weights}", **flags}

    def run(self, items: Iterable[Item], ledger: Ledger, runner: Runner) -> Iterator[Step]:
        options = replace(self.options, format="json")
        pending = _PendingTasks(ledger, runner)
        for item in items:
            source = item.source
            key = ledger.key(item.path, item.number, source.line if isinstance(source, Record) else b"")
            if key in pending.tasks:
                yield Step(is_new=False, failed=False)
            elif entry := ledger.find(key):
                if entry.has_changed and not entry.failed:
                    raise InputError(
                        f"{item.path}, line {item.number}: the record has changed since it was summarized: "
                        "delete its row to have it done again, or give another --out"
                    )
                yield Step(is_new=False, failed=entry.failed)
            elif isinstance(source, Failure):
                yield from pending.write([(key, source)])
            else:
                pending.add(key, Task((source,), self.model, options, self.timeout))
            while pending.has_finished or len(pending.tasks) >= _TASKS_A_WORKER * runner.workers:
                yield from pending.write_finished()
        while pending.tasks:
            yield from pending.write_finished()


class _PendingTasks:
    """The tasks that are with the workers."""

    def __init__(self, ledger: Ledger, runner: Runner) -> None:
        self._ledger, self._runner = ledger, runner
        self._finished: SimpleQueue[tuple[Key, Future[Outcome]]] = SimpleQueue()
        self.tasks: dict[Key, Task] = {}

    @property
    def has_finished(self) -> bool:
        return not self._finished.empty()

    def add(self, key: Key, task: Task) -> None:
        self.tasks[key] = task
        self._runner.submit(task).add_done_callback(lambda future: self._finished.put((key, future)))

    def write_finished(self) -> list[Step]:
        """Wait for a task, and write the rows of all that have finished."""
        finished = [self._finished.get()]
        while self.has_finished:
            finished.append(self._finished.get())
        return self.write([(key, self._runner.outcome(self.tasks.pop(key), done)) for key, done in finished])

    def write(self, outcomes: list[tuple[Key, Outcome]]) -> list[Step]:
        rows, steps = [], []
        for key, outcome in outcomes:
            if isinstance(outcome, str):
                rows.append(Row(key, outcome, failed=False))
                steps.append(Step(is_new=True, failed=False))
            elif outcome.fault is Fault.MODEL:
                raise ModelError(outcome.message)
            else:
                rows.append(Row(key, outcome.row, failed=True))
                steps.append(Step(is_new=True, failed=True, failure=outcome))
        self._ledger.append(rows)
        return steps

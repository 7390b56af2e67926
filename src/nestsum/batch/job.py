"""Feeds documents to the workers, a few at a time, and writes each row as it comes."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from queue import SimpleQueue

from nestsum.batch.finding import Found, Skipped, documents_in
from nestsum.batch.identity import Key, content_digest
from nestsum.batch.ledger import Ledger, Row
from nestsum.batch.runners import Runner
from nestsum.errors import ModelError
from nestsum.options import Options
from nestsum.workers.tasks import (
    Failure,
    Fault,
    ModelChoice,
    Outcome,
    Product,
    Record,
    Task,
    formatted_summary,
)

# Enough that no worker waits while rows are written.
_TASKS_A_WORKER = 8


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
    retry_failed: bool = False
    product: Product = formatted_summary

    def run(self, files: Iterable[Found], ledger: Ledger, runner: Runner) -> Iterator[Step | Skipped]:
        options = replace(self.options, format="json")
        pending = _PendingTasks(ledger, runner)
        for found in files:
            if isinstance(found, Skipped):
                yield found
                continue
            name = found.id if isinstance(found, Failure) else found.name
            if not (place := ledger.visit(name)):
                continue
            source = None
            for source in documents_in(found):
                key = Key(place, source.number if isinstance(source, Record) else 0, content_digest(source))
                if (failed := ledger.take(name, key, retry_failed=self.retry_failed)) is not None:
                    yield Step(is_new=False, failed=failed)
                elif isinstance(source, Failure):
                    yield from pending.write([(key, source)])
                else:
                    pending.add(key, Task((source,), self.model, options, self.timeout, self.product))
                while pending.has_finished or len(pending.tasks) >= _TASKS_A_WORKER * runner.workers:
                    yield from pending.write_finished()
            if not isinstance(source, Failure):
                ledger.leave(place)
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
            assert not isinstance(outcome, bytes)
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

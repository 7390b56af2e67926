"""A pool of worker processes that survives any of them.

The standard library's pools cannot stop one task, and break as a whole when a process dies. Nor can
a Dask worker, which is a daemon, start one.
"""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Lock, Timer
from typing import Self

from nestsum.errors import ModelError
from nestsum.workers.tasks import Failure, Fault, ModelChoice, Outcome, Task

# A first load may download an encoder.
_LOAD_SECONDS = 1800
_ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}


class _Worker:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            # -P: a script in the working folder must not be imported in place of a library.
            [sys.executable, "-P", "-m", "nestsum.workers.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD,
            # Ctrl-C is for the parent alone, and a kill takes along what the worker started, such as pandoc.
            start_new_session=True,
        )
        self._models: set[ModelChoice] = set()
        self.timed_out = self._is_spent = False

    @property
    def is_alive(self) -> bool:
        return not self._is_spent and self._process.poll() is None

    @property
    def ending(self) -> str:
        code = self._process.returncode
        return (signal.strsignal(-code) or f"signal {-code}").lower() if code < 0 else f"exit code {code}"

    def load(self, model: ModelChoice) -> Outcome | None:
        outcome = "" if model in self._models else self.ask(model, _LOAD_SECONDS)
        if outcome == "":
            self._models.add(model)
        return outcome

    def ask(self, request: Task | ModelChoice, timeout: float) -> Outcome | None:
        """The answer, or None if the process ended without one."""
        assert self._process.stdin and self._process.stdout
        timer = Timer(timeout, self._time_out)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            answer: tuple[Outcome, bool] = pickle.load(self._process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.close()
            return None
        finally:
            timer.cancel()
        outcome, is_bloated = answer
        if is_bloated:
            self.kill()
        return outcome

    def _time_out(self) -> None:
        self.timed_out = True
        self.kill()

    def kill(self) -> None:
        self._is_spent = True
        if sys.platform == "win32":
            self._process.kill()
        elif self._process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()


class Cancellation:
    """Lets another thread stop a `Pool.run`, before or after it has begun, by ending its process."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._worker: _Worker | None = None
        self.is_cancelled = False

    def cancel(self) -> None:
        with self._lock:
            self.is_cancelled = True
            if self._worker:
                self._worker.kill()

    def _attach(self, worker: _Worker | None) -> bool:
        with self._lock:
            self._worker = worker
            return not self.is_cancelled


class Pool:
    """Call `run` from as many threads as there should be processes: each call has one to itself."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def prepare(self, model: ModelChoice, count: int) -> None:
        """Start `count` processes with the model loaded, so that no document waits for that."""
        workers = [self._take() for _ in range(count)]
        try:
            for worker in workers:
                outcome = worker.load(model)
                if not isinstance(outcome, str | bytes):
                    raise ModelError((outcome or _not_started(model, worker)).message)
        finally:
            for worker in workers:
                self._give_back(worker)

    def run(self, task: Task, cancel: Cancellation | None = None) -> Outcome:
        cancel = cancel or Cancellation()
        # A process may die of another's greed for memory, so a document is blamed only the second time.
        for _ in range(2):
            worker = self._take()
            try:
                loading = worker.load(task.model) if cancel._attach(worker) else None
                outcome = worker.ask(task, task.timeout) if loading == "" else loading
            finally:
                # A late cancel must not reach the worker's next task.
                cancel._attach(None)
                self._give_back(worker)
            if outcome is not None:
                return outcome
            if cancel.is_cancelled:
                return task.failure(Fault.CANCELLED, "it was cancelled")
            if worker.timed_out:
                break
        if loading is None:
            return _not_started(task.model, worker)
        if worker.timed_out:
            cause = f"it was not done in {task.timeout:g} s: split it into parts, or raise --timeout"
        else:
            cause = (
                f"it crashed the process that read it ({worker.ending}): "
                "it may be damaged or too large, so save it again or split it"
            )
        return task.failure(Fault.ACCIDENT, cause)

    def close(self) -> None:
        """End every process. A `run` in progress raises, or returns a failure that means nothing."""
        with self._lock:
            self._is_closed = True
            for worker in self._busy:
                worker.kill()
            while self._idle:
                self._idle.pop().close()

    def _take(self) -> _Worker:
        with self._lock:
            if self._is_closed:
                raise RuntimeError("the pool is closed")
            while self._idle and not self._idle[-1].is_alive:
                self._idle.pop().close()
            worker = self._idle.pop() if self._idle else _Worker()
            self._busy.add(worker)
            return worker

    def _give_back(self, worker: _Worker) -> None:
        with self._lock:
            self._busy.remove(worker)
            if worker.is_alive and not self._is_closed:
                self._idle.append(worker)
            else:
                worker.close()


def _not_started(model: ModelChoice, worker: _Worker) -> Failure:
    cause = (
        f"a worker process ended while loading it ({worker.ending}): free some memory, or use fewer workers"
    )
    return Failure(Fault.MODEL, "", f"{model.location}: {cause}")

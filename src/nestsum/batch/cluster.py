"""Runs a job's tasks on a Dask cluster."""

import logging
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from nestsum.batch.runners import Runner
from nestsum.errors import InputError, NestsumError, OptionError
from nestsum.reading.paths import file_bytes
from nestsum.support.extras import require_extra
from nestsum.workers.processes import Pool
from nestsum.workers.tasks import Fault, File, Outcome, SharedFile, Source, Task

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5

# Used on Dask's workers only. Its processes end when theirs does.
_pool = Pool()


def summarize_on_worker(task: Task) -> Outcome:
    """In a process of its own: a crash would cost Dask the whole worker, and it cannot stop a hang."""
    return _pool.run(task)


@contextmanager
def cluster_runner(address: str, warn: Callable[[str], None]) -> Iterator[Runner]:
    require_extra("cluster", "--scheduler")
    import distributed

    # What goes wrong is told in one line of our own.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", "Sending large graph")
    connect: Any = distributed.Client
    wrong = OptionError(f"--scheduler is {address!r}: give an address such as tcp://127.0.0.1:8786")
    # Given no address, Dask would start a cluster of its own.
    if not address.strip():
        raise wrong
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError, RuntimeError):
        raise wrong from None
    except OSError:
        raise NestsumError(
            f"{address}: no Dask scheduler answers there: check the address that `dask scheduler` printed"
        ) from None
    with client:
        if not client.nthreads():
            warn(f"{address}: the cluster has no workers yet, so the job waits for one")
        yield _ClusterRunner(client, address)


class _ClusterRunner:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._executor = client.get_executor(pure=False)
        self._threads, self._counted_at = 0, float("-inf")

    @property
    def workers(self) -> int:
        """A cluster may grow and shrink while the job runs."""
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            with self._explaining():
                self._threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
        return max(self._threads, 1)

    def submit(self, task: Task) -> Future[Outcome]:
        try:
            task = replace(task, sources=tuple(map(_with_content, task.sources)))
        except InputError as error:
            refused: Future[Outcome] = Future()
            refused.set_result(task.failure(Fault.INPUT, str(error)))
            return refused
        with self._explaining():
            return cast("Future[Outcome]", self._executor.submit(summarize_on_worker, task))

    def outcome(self, task: Task, future: Future[Outcome]) -> Outcome:
        from distributed import KilledWorker

        with self._explaining():
            try:
                return future.result()
            except KilledWorker:
                cause = "every worker that took it died: give the workers more memory, and use --retry-failed"
                return task.failure(Fault.ACCIDENT, cause)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Whatever a remote machine raised.
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                cause = "the scheduler was lost: when it is back, run the same command to resume"
            else:
                detail = f"{type(error).__name__}: {error}".splitlines()[0][:200]
                cause = f"the cluster cannot run the job ({detail}): install the same nestsum on all of it"
            raise NestsumError(f"{self._address}: {cause}") from error


def _with_content(source: Source) -> Source:
    """The workers need not share a file system with this machine."""
    if not isinstance(source, File):
        return source
    data = file_bytes(Path(source.name))
    if source.may_include:
        return SharedFile(source.name, data, str(Path.cwd()))
    return File(source.name, data)

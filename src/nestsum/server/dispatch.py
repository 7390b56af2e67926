"""The queue in front of the worker processes."""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from fastapi import HTTPException

from nestsum.server.offer import Settings
from nestsum.workers.processes import Cancellation, Pool
from nestsum.workers.tasks import Outcome, Task

_LONGEST_RETRY_SECONDS = 60
_SMOOTHING = 0.1
# Uploads wait in memory. Together they may be this many times the largest that is allowed.
_MOST_FULL_UPLOADS = 8
# An abandoned task may finish within this, which costs less than starting another worker.
_GRACE_SECONDS = 0.5


class Dispatcher:
    """Used only from the event loop, so its counts need no lock."""

    def __init__(self, settings: Settings, pool: Pool) -> None:
        self._settings, self._pool = settings, pool
        self._threads = ThreadPoolExecutor(settings.workers)
        self._free_workers = asyncio.Semaphore(settings.workers)
        self._most_bytes = max(_MOST_FULL_UPLOADS, settings.workers) * settings.max_upload_bytes
        self._admitted = self._bytes = 0
        self._usual_seconds = 0.0

    @contextmanager
    def place(self) -> Iterator[Callable[[int], None]]:
        """Held from before the upload to the answer. It gives the function that counts the upload's bytes."""
        own_bytes = 0

        def hold(size: int) -> None:
            nonlocal own_bytes
            if self._bytes + size > self._most_bytes:
                raise self._busy()
            own_bytes += size
            self._bytes += size

        if self._admitted >= self._settings.workers + self._settings.queue:
            raise self._busy()
        self._admitted += 1
        try:
            yield hold
        finally:
            self._admitted -= 1
            self._bytes -= own_bytes

    def _busy(self) -> HTTPException:
        wait = math.ceil(self._usual_seconds * self._admitted / self._settings.workers)
        wait = min(max(wait, 1), _LONGEST_RETRY_SECONDS)
        return HTTPException(503, f"the server is busy: try again in {wait} s", {"Retry-After": str(wait)})

    async def run(self, task: Task) -> Outcome:
        """To cancel this ends the task's worker."""
        await self._free_workers.acquire()
        began, loop, cancellation = time.monotonic(), asyncio.get_running_loop(), Cancellation()
        running = loop.run_in_executor(self._threads, self._pool.run, task, cancellation)
        running.add_done_callback(lambda _: self._free_workers.release())
        try:
            outcome = await asyncio.shield(running)
        except asyncio.CancelledError:
            loop.call_later(_GRACE_SECONDS, cancellation.cancel)
            # The pool raises if it has closed meanwhile, and nobody is left to hear of that.
            running.add_done_callback(lambda done: done.cancelled() or done.exception())
            raise
        self._usual_seconds += _SMOOTHING * (time.monotonic() - began - self._usual_seconds)
        return outcome

    def close(self) -> None:
        self._pool.close()
        self._threads.shutdown()

"""The queue in front of the worker processes."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from fastapi import HTTPException
from starlette.requests import ClientDisconnect

from nestsum.server.offer import Settings
from nestsum.server.submission import Submission
from nestsum.workers.processes import Pool
from nestsum.workers.tasks import Outcome

_LONGEST_RETRY_SECONDS = 60
_SMOOTHING = 0.1


class Dispatcher:
    """Used only from the event loop, so its counts need no lock."""

    def __init__(self, settings: Settings, pool: Pool) -> None:
        self._settings, self._pool = settings, pool
        self._threads = ThreadPoolExecutor(settings.workers)
        self._free_workers = asyncio.Semaphore(settings.workers)
        self._admitted = 0
        self._usual_seconds = 0.0

    @contextmanager
    def place(self) -> Iterator[None]:
        """Held from before the upload to the answer, so that the queue also bounds memory and disk."""
        settings = self._settings
        if self._admitted >= settings.workers + settings.queue:
            wait = math.ceil(self._usual_seconds * self._admitted / settings.workers)
            wait = min(max(wait, 1), _LONGEST_RETRY_SECONDS)
            raise HTTPException(503, f"the server is busy: try again in {wait} s", {"Retry-After": str(wait)})
        self._admitted += 1
        try:
            yield
        finally:
            self._admitted -= 1

    async def run(self, submission: Submission, has_left: Callable[[], Awaitable[bool]]) -> Outcome:
        async with self._free_workers:
            if await has_left():
                raise ClientDisconnect
            began = time.monotonic()
            outcome = await asyncio.wrap_future(
                self._threads.submit(lambda: self._pool.run(submission.task()))
            )
            self._usual_seconds += _SMOOTHING * (time.monotonic() - began - self._usual_seconds)
            return outcome

    def close(self) -> None:
        self._pool.close()
        self._threads.shutdown()

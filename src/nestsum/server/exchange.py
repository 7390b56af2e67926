"""One request that needs a worker, from its place in the queue to its answer."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from nestsum.render.escape import printable
from nestsum.server.dispatch import Dispatcher
from nestsum.server.fields import FileFields
from nestsum.server.guards import check_size, with_limits
from nestsum.server.offer import Settings
from nestsum.server.responses import TaskFailed
from nestsum.server.submission import Submission, read_submission
from nestsum.workers.tasks import Failure, Fault, Task

logger = logging.getLogger("nestsum")


@dataclass(frozen=True)
class Exchange:
    request: Request
    upload: Request
    """The same request, whose body is held to the limits."""
    settings: Settings
    dispatcher: Dispatcher

    async def read(self, fields: type[FileFields]) -> Submission:
        return await read_submission(self.upload, self.settings, fields)

    async def run(self, task: Task) -> str | bytes:
        """The task's product. Call it once the body is read. If the client leaves, the task is cancelled."""
        work, leaving = asyncio.create_task(self.dispatcher.run(task)), asyncio.create_task(self._left())
        try:
            await asyncio.wait([work, leaving], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise ClientDisconnect
        finally:
            work.cancel()
            leaving.cancel()
        outcome = work.result()
        if isinstance(outcome, Failure):
            if outcome.fault is not Fault.INPUT:
                logger.error("%s", printable(outcome.message))
            raise TaskFailed(outcome)
        return outcome

    async def _left(self) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass


@asynccontextmanager
async def admitted(request: Request, settings: Settings, dispatcher: Dispatcher) -> AsyncIterator[Exchange]:
    check_size(request, settings)
    try:
        with dispatcher.place() as hold:
            yield Exchange(request, with_limits(request, settings, hold), settings, dispatcher)
    except asyncio.CancelledError:
        # uvicorn cancels what is still running when the time to shut down is up.
        raise HTTPException(503, "the server is stopping: try again", {"Retry-After": "10"}) from None

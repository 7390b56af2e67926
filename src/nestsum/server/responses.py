"""Answers and refusals."""

from collections.abc import Mapping

from fastapi import Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from nestsum.render.record import error_line
from nestsum.workers.tasks import Failure, Fault

MEDIA_TYPES = {
    "json": "application/json",
    "text": "text/plain",
    "markdown": "text/markdown",
    "html": "text/html",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "pdf": "application/pdf",
    "png": "image/png",
}
_HEADERS = {"X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY", "Cache-Control": "no-store"}


class TaskFailed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def respond(
    content: str | bytes, format: str = "json", status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    body = f"{content}\n" if isinstance(content, str) else content
    return Response(body, status, {**_HEADERS, **(headers or {})}, MEDIA_TYPES[format])


async def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, TaskFailed):
        return respond(error.failure.row, status=500 if error.failure.fault is Fault.MODEL else 422)
    status, message, headers = 422, str(error), None
    if isinstance(error, ClientDisconnect):
        status, message = 400, "the connection closed before the answer"
    elif isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
        if status in (404, 405):
            message = f"there is no route {request.method} {request.scope['path'][:100]}: see /openapi.json"
    return respond(error_line(message), status=status, headers=headers)

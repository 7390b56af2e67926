"""The routes."""

import logging
from asyncio import CancelledError
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from nestsum.errors import OptionError
from nestsum.render.escape import printable
from nestsum.render.record import error_line
from nestsum.render.templating import asset, fill
from nestsum.server import schema
from nestsum.server.dispatch import Dispatcher
from nestsum.server.guards import check_caller, with_limits
from nestsum.server.lingering import Lingering
from nestsum.server.offer import Settings
from nestsum.server.submission import read_submission
from nestsum.workers.processes import Pool
from nestsum.workers.tasks import Failure, Fault

_HEADERS = {"X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY", "Cache-Control": "no-store"}

logger = logging.getLogger("nestsum")


def create_app(settings: Settings, pool: Pool) -> FastAPI:
    dispatcher = Dispatcher(settings, pool)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        dispatcher.close()

    async def authorize(request: Request) -> None:
        check_caller(request, settings)

    # FastAPI's documentation pages load their scripts from elsewhere.
    app = FastAPI(
        title="nestsum",
        version=version("nestsum"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    scheme = [Depends(HTTPBearer(auto_error=False))] if settings.token else []
    api = APIRouter(prefix="/v1", dependencies=[Depends(authorize), *scheme])
    page = _app_page(settings)

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return Response(page, media_type="text/html", headers=_HEADERS)

    @app.head("/health", include_in_schema=False)
    @app.get("/health")
    async def health() -> schema.Health:
        """Answers even while every worker is busy, and needs no token."""
        return schema.Health(status="ok", version=app.version)

    @api.get("/models")
    async def models() -> schema.Models:
        """The models that a request may name."""
        return schema.Models(models=list(settings.models), default=settings.default_model)

    @api.post(
        "/summarize", openapi_extra={"requestBody": schema.request_body()}, responses=schema.responses()
    )
    async def summarize(request: Request) -> Response:
        """The summary of a file or a text, as `nestsum summarize` gives it."""
        limited = with_limits(request, settings)
        try:
            with dispatcher.place():
                async with read_submission(limited, settings) as submission:
                    outcome = await dispatcher.run(submission, request.is_disconnected)
        except CancelledError:
            # uvicorn cancels what is still running when the time to shut down is up.
            raise HTTPException(503, "the server is stopping: try again", {"Retry-After": "10"}) from None
        if isinstance(outcome, Failure):
            if outcome.fault is not Fault.INPUT:
                logger.error("%s", printable(outcome.message))
            return _respond(outcome.row, 500 if outcome.fault is Fault.MODEL else 422)
        assert isinstance(outcome, str)
        return _respond(outcome, format=submission.options.format)

    app.include_router(api)
    # FastAPI keeps the schema that this call makes.
    app.openapi()["components"]["schemas"] |= schema.components()
    app.add_middleware(Lingering)
    for kind in (HTTPException, OptionError, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    return app


def _respond(
    text: str, status: int = 200, headers: Mapping[str, str] | None = None, format: str = "json"
) -> Response:
    return Response(f"{text}\n", status, {**_HEADERS, **(headers or {})}, schema.MEDIA_TYPES[format])


async def _refuse(request: Request, error: Exception) -> Response:
    status, message, headers = 422, str(error), None
    if isinstance(error, ClientDisconnect):
        status, message = 400, "the connection closed before the answer"
    elif isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
        if status in (404, 405):
            message = f"there is no route {request.method} {request.scope['path'][:100]}: see /openapi.json"
    return _respond(error_line(message), status, headers)


def _app_page(settings: Settings) -> str:
    return fill(
        "server/templates/app.html",
        title="nestsum",
        limit=settings.max_upload_bytes,
        style=asset("render/assets/view.css", "server/assets/app.css"),
        script=asset("render/assets/view.js", "server/assets/app.js"),
    )

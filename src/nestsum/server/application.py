"""The web application: the app's page, the health check, and the API behind its guard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from nestsum.errors import OptionError
from nestsum.reading.formats import SUFFIXES, format_names
from nestsum.render.templating import bundle, fill
from nestsum.server import schema
from nestsum.server.dispatch import Dispatcher
from nestsum.server.guards import check_caller
from nestsum.server.lingering import Lingering
from nestsum.server.offer import Settings
from nestsum.server.products import MOST_QUESTIONS
from nestsum.server.responses import TaskFailed, refuse, respond
from nestsum.server.routes import api
from nestsum.summary import ROLES
from nestsum.table.rows import columns
from nestsum.workers.processes import Pool


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        described = super().openapi()
        described["components"]["schemas"] |= schema.components()
        return described


def create_app(settings: Settings, pool: Pool) -> FastAPI:
    dispatcher = Dispatcher(settings, pool)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        dispatcher.close()

    async def authorize(request: Request) -> None:
        check_caller(request, settings)

    # FastAPI's documentation pages load their scripts from elsewhere.
    app = _Application(
        title="nestsum",
        version=version("nestsum"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.settings, app.state.dispatcher = settings, dispatcher
    page = _app_page(settings)

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return respond(page, "html")

    @app.head("/health", include_in_schema=False)
    @app.get("/health")
    async def health() -> schema.Health:
        """Answers even while every worker is busy, and needs no token."""
        return schema.Health(status="ok", version=app.version)

    scheme = [Depends(HTTPBearer(auto_error=False))] if settings.token else []
    app.include_router(api, dependencies=[Depends(authorize), *scheme])
    app.add_middleware(Lingering)
    for kind in (HTTPException, OptionError, ClientDisconnect, TaskFailed):
        app.add_exception_handler(kind, refuse)
    return app


def _app_page(settings: Settings) -> str:
    return fill(
        "server/templates/app.html",
        title="nestsum",
        script=bundle("server/assets/scripts/app.js"),
        formats=format_names(),
        server={
            "limit": settings.max_upload_bytes,
            "workers": settings.workers,
            "suffixes": SUFFIXES,
            "roles": ROLES,
            "columns": columns(()),
            "mostQuestions": MOST_QUESTIONS,
        },
    )

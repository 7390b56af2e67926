"""The routes under /v1."""

import pickle
from contextlib import AbstractAsyncContextManager
from functools import partial

from fastapi import APIRouter, Request, Response

from nestsum.errors import OptionError
from nestsum.options import Options
from nestsum.render.escape import json_line
from nestsum.render.record import VERSION
from nestsum.server import fields, products, schema
from nestsum.server.exchange import Exchange, admitted
from nestsum.server.offer import Settings, purpose_of
from nestsum.server.responses import TaskFailed, respond
from nestsum.table.rows import checked_questions
from nestsum.table.sheets import WRITERS
from nestsum.workers.tasks import Fault, File, TableRow, Task

api = APIRouter(prefix="/v1")


def _admitted(request: Request) -> AbstractAsyncContextManager[Exchange]:
    return admitted(request, request.app.state.settings, request.app.state.dispatcher)


@api.get("/models")
async def models(request: Request) -> schema.Models:
    """The models that a request may name, and what each is for."""
    settings: Settings = request.app.state.settings
    purposes = {name: purpose_of(model) for name, model in settings.models.items()}
    return schema.Models(models=list(settings.models), default=settings.default_model, purposes=purposes)


@api.post("/summarize", **schema.operation(fields.SUMMARIZE, "text", "markdown", "html", json="Summary"))
async def summarize(request: Request) -> Response:
    """The summary of a file or a text, as `nestsum summarize` gives it. With merge, repeat `file`."""
    async with _admitted(request) as exchange:
        given = await exchange.read(fields.SUMMARIZE)
        product = partial(products.summary, top=given.values["top"])
        return respond(await exchange.run(given.task(product)), given.options.format)


@api.post("/highlight", **schema.operation(fields.HIGHLIGHT, "pdf"))
async def highlight(request: Request) -> Response:
    """The PDF with its summary highlighted, as `nestsum highlight` writes it."""
    async with _admitted(request) as exchange:
        given = await exchange.read(fields.HIGHLIGHT)
        product = partial(products.highlighted_pdf, top=given.values["top"])
        return respond(await exchange.run(given.task(product)), "pdf")


@api.post("/page", **schema.operation(fields.PAGE, "png"))
async def page(request: Request) -> Response:
    """A page of a PDF. The header Page-Transform takes a sentence's boxes to its pixels, as SVG's matrix."""
    async with _admitted(request) as exchange:
        given = await exchange.read(fields.PAGE)
        product = partial(products.page, number=given.values["page"], width=given.values["width"])
        pickled = await exchange.run(given.task(product))
    assert isinstance(pickled, bytes)
    image = pickle.loads(pickled)
    headers = {"Page-Count": str(image.page_count), "Page-Transform": " ".join(map(str, image.transform))}
    return respond(image.png, "png", headers=headers)


@api.post("/outline", **schema.operation(fields.OUTLINE, "json"))
async def outline(request: Request) -> Response:
    """The document as it was read, with what was left out and why."""
    async with _admitted(request) as exchange:
        given = await exchange.read(fields.OUTLINE)
        return respond(await exchange.run(given.task(products.outline)))


@api.post("/view", include_in_schema=False)
async def view(request: Request) -> Response:
    """The app's own: its markup may change with any release."""
    async with _admitted(request) as exchange:
        given = await exchange.read(fields.VIEW)
        return respond(await exchange.run(given.task(products.view)), "html")


@api.post("/table", **schema.operation(fields.TABLE, "csv", "xlsx", json="Table"))
async def table(request: Request) -> Response:
    """A row for each `file`, as `nestsum table` gives it. A bad file is a row with its error."""
    async with _admitted(request) as exchange:
        given = await exchange.read(fields.TABLE)
        questions, format = checked_questions(given.values["ask"]), given.values["format"]
        rows = []
        for source in given.sources:
            try:
                rows.append(await exchange.run(given.task(TableRow(questions), source)))
            except TaskFailed as error:
                if error.failure.fault is Fault.MODEL:
                    raise
                rows.append(error.failure.row)
        joined = ", ".join(map(str, rows))
        whole = f'{{"version": {VERSION}, "questions": {json_line(questions)}, "rows": [{joined}]}}'
        return respond(whole) if format == "json" else await _table_file(exchange, whole.encode(), format)


@api.post("/table/export", **schema.export_operation())
async def export_table(request: Request) -> Response:
    """A table's JSON as a spreadsheet. Its rows may come from several calls of /v1/table."""
    format = request.query_params.get("format", "csv")
    if format not in WRITERS:
        raise OptionError(f"format is {format[:60]!r}: choose one of {', '.join(WRITERS)}")
    async with _admitted(request) as exchange:
        return await _table_file(exchange, await exchange.upload.body(), format)


async def _table_file(exchange: Exchange, table: bytes, format: str) -> Response:
    settings, product = exchange.settings, partial(products.table_file, format=format)
    task = Task(
        (File("", table),), settings.models[settings.default_model], Options(), settings.timeout, product
    )
    return respond(await exchange.run(task), format)

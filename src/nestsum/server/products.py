"""What a worker makes for each route. This runs in the worker, so it imports nothing of the web framework."""

import pickle
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import msgspec

from nestsum.errors import InputError, OptionError
from nestsum.render import format_summary
from nestsum.render.escape import json_line
from nestsum.render.outline import document_record, omitted_record
from nestsum.render.record import VERSION
from nestsum.render.templating import fill
from nestsum.render.view import View
from nestsum.summary import Summary
from nestsum.table.rows import Row, checked_questions
from nestsum.table.sheets import WRITERS
from nestsum.workers.tasks import File, Task

if TYPE_CHECKING:
    from nestsum.model.loading import Model

MOST_QUESTIONS, MOST_ROWS = 50, 1000
_MOST_OMISSIONS_SHOWN = 300
"""For each reason."""


class Table(msgspec.Struct, kw_only=True):
    version: int = VERSION
    questions: Annotated[list[str], msgspec.Meta(max_length=MOST_QUESTIONS)]
    rows: Annotated[list[Row], msgspec.Meta(max_length=MOST_ROWS)]


def summary(task: Task, model: "Model", *, top: int | None) -> str:
    options = task.options
    return format_summary(
        _best(task.summary(model), top),
        options.format,
        all_sentences=options.all,
        hide_citations=options.hide_citations,
    )


def highlighted_pdf(task: Task, model: "Model", *, top: int | None) -> bytes:
    from nestsum.render.highlight import highlight

    return highlight(_upload(task), _best(task.summary(model), top))


def view(task: Task, model: "Model") -> str:
    """The reading view without its page. Only the app's has what was left out, which may be private."""
    made = task.summary(model)
    pieces = sorted(made.documents[0].omitted, key=lambda piece: piece.reason)
    return fill(
        "server/templates/reading.html",
        view=View(made, hide_citations=task.options.hide_citations, with_boxes=True),
        omitted={reason: list(own) for reason, own in groupby(pieces, key=lambda piece: piece.reason)},
        most_shown=_MOST_OMISSIONS_SHOWN,
    )


def outline(task: Task, _: "Model") -> str:
    document = task.documents()[0]
    return json_line(document_record(document) | omitted_record(document))


def page(task: Task, _: "Model", *, number: int, width: int) -> bytes:
    """A pickled `PageImage`."""
    from nestsum.render.page_image import page_image

    return pickle.dumps(page_image(_upload(task), number, width))


def table_file(task: Task, _: "Model", *, format: str) -> bytes:
    """The task's one file is the JSON of a `Table`."""
    try:
        table = msgspec.json.decode(_upload(task), type=Table)
    except (msgspec.DecodeError, RecursionError) as error:
        raise OptionError(f"this is not a table ({error}): send the JSON that /v1/table gave") from None
    return WRITERS[format](table.rows, checked_questions(table.questions))


def _upload(task: Task) -> bytes:
    source = task.sources[0]
    if not isinstance(source, File) or source.data is None:
        raise InputError("this needs a file: send one as in curl -F file=@paper.pdf")
    return source.data


def _best(whole: Summary, count: int | None) -> Summary:
    if count is None:
        return whole
    return replace(
        whole, all_sentences=tuple(replace(one, selected=one.rank <= count) for one in whole.all_sentences)
    )

"""From the body of a request to a task."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from fastapi import HTTPException, Request
from pydantic import ValidationError
from starlette.datastructures import ImmutableMultiDict, UploadFile

from nestsum.errors import OptionError
from nestsum.options import OFFERED, Options
from nestsum.server.offer import Settings
from nestsum.server.schema import Fields
from nestsum.workers.tasks import File, Source, Task, Text

_FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")
_CORPORA = (".jsonl", ".jsonl.gz", ".jsonl.xz")
_MOST_FILES = 100
_SEND = 'send a form with a file, as in curl -F file=@paper.pdf, or JSON such as {"text": "..."}'


@dataclass(frozen=True)
class Submission:
    """A checked request. Large uploads stay on disk until a worker is free."""

    options: Options
    model: str
    id: str
    text: str
    files: list[UploadFile]
    settings: Settings

    def task(self) -> Task:
        sources: tuple[Source, ...] = tuple(
            File((len(self.files) == 1 and self.id) or file.filename or "", file.file.read())
            for file in self.files
        )
        return Task(
            sources or (Text(self.id, self.text),),
            self.settings.models[self.model],
            self.options,
            self.settings.timeout,
        )


@asynccontextmanager
async def read_submission(request: Request, settings: Settings) -> AsyncIterator[Submission]:
    """Options may also stand in the query string. Those in the body win."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    values = _form_values(request.query_params)
    if media_type == "application/json":
        yield _checked(values | _json_values(await request.body()), [], settings)
    elif media_type in _FORMS:
        async with request.form(max_files=_MOST_FILES, max_part_size=settings.max_upload_bytes) as form:
            if any(name.lstrip().startswith("{") for name in form):
                raise HTTPException(
                    415, "this JSON is labelled as a form: send Content-Type: application/json"
                )
            yield _checked(values | _form_values(form), _files(form), settings)
    else:
        raise HTTPException(415, f"a body of type {media_type[:100] or 'none'} is not read: {_SEND}")


def _json_values(body: bytes) -> dict[str, Any]:
    try:
        values = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"the body is not valid JSON ({error}): {_SEND}") from None
    if not isinstance(values, dict):
        raise OptionError(f"the JSON is not an object: {_SEND}")
    return {name: value for name, value in values.items() if value is not None}


def _form_values(form: ImmutableMultiDict[str, Any]) -> dict[str, Any]:
    """A blank field, as a browser sends for an empty box, is not given."""
    values: dict[str, Any] = {}
    for name, value in form.multi_items():
        if isinstance(value, UploadFile):
            if name != "file":
                raise OptionError(f"a file came in the field {name[:100]}: name that field file")
        elif name in OFFERED and OFFERED[name].is_repeatable and value:
            values.setdefault(name, []).append(value)
        elif values.get(name, value) != value:
            raise OptionError(f"{name[:100]} is given twice: give it once")
        elif value or (name == "text" and "file" not in form):
            values[name] = value
    return values


def _files(form: ImmutableMultiDict[str, Any]) -> list[UploadFile]:
    return [
        file for file in form.getlist("file") if isinstance(file, UploadFile) and (file.filename or file.size)
    ]


def _checked(values: dict[str, Any], files: list[UploadFile], settings: Settings) -> Submission:
    if "file" in values:
        raise OptionError(f"file is a string, not an upload: {_SEND}")
    try:
        given = Fields.model_validate(values)
    except ValidationError as error:
        raise OptionError(_explained(error)) from None
    options = Options(**{name: getattr(given, name) for name in OFFERED})
    if given.model and given.model not in settings.models:
        raise OptionError(f"{given.model}: no such model: choose one of {', '.join(settings.models)}")
    if given.text is None and not files:
        raise OptionError(f"there is no document: {_SEND}")
    if given.text is not None and files:
        raise OptionError("file and text are both given: send only one")
    for name in (file.filename or "" for file in files):
        if name.lower().endswith(_CORPORA):
            raise OptionError(
                f"{name}: this is a corpus: use nestsum batch, or send one record as a .json file"
            )
    if len(files) > 1 and not options.merge:
        raise OptionError(f"there are {len(files)} files: send one at a time, or add merge=true")
    model = given.model or settings.default_model
    return Submission(options, model, given.id or "", given.text or "", files, settings)


def _explained(error: ValidationError) -> str:
    first = error.errors()[0]
    name = str(first["loc"][0])[:100] if first["loc"] else "a field's name"
    if first["type"] == "extra_forbidden":
        return f"there is no option {name}: use {', '.join(Fields.model_fields)}"
    return f"{name} is {repr(first['input'])[:60]}: {first['msg'][0].lower()}{first['msg'][1:]}"

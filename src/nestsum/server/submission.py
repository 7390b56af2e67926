"""From the body of a request to a task."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_origin

from fastapi import Request
from pydantic import ValidationError

from nestsum.errors import OptionError
from nestsum.options import OFFERED, Options
from nestsum.server.bodies import SEND, read_body, unknown_option
from nestsum.server.fields import TABLE, FileFields
from nestsum.server.offer import Settings
from nestsum.workers.tasks import File, ModelChoice, Product, Source, Task, Text

_CORPORA = (".jsonl", ".jsonl.gz", ".jsonl.xz")


@dataclass(frozen=True)
class Submission:
    """A checked request. `values` has each of the route's fields."""

    values: dict[str, Any]
    options: Options
    model: ModelChoice
    sources: Sequence[Source]
    timeout: float

    def task(self, product: Product, *sources: Source) -> Task:
        """Of these sources, or else of all."""
        return Task(sources or tuple(self.sources), self.model, self.options, self.timeout, product)


async def read_submission(request: Request, settings: Settings, fields: type[FileFields]) -> Submission:
    lists = [name for name, field in fields.model_fields.items() if get_origin(field.annotation) is tuple]
    body = await read_body(request, tuple(fields.model_fields), lists, settings.max_upload_bytes)
    values = _checked_values(body.values, fields)
    is_table = fields is TABLE
    # A table's format is not a summary's.
    named = [name for name in OFFERED if name in values and not (is_table and name == "format")]
    options = Options(**{name: values[name] for name in named})
    model = values.get("model") or settings.default_model
    if model not in settings.models:
        raise OptionError(f"{model}: no such model: choose one of {', '.join(settings.models)}")
    if len(body.files) > 1 and not (options.merge or is_table):
        remedy = ", or add merge=true" if "merge" in values else ""
        raise OptionError(f"there are {len(body.files)} files: send one at a time{remedy}")
    for name in (file.name for file in body.files):
        if name.lower().endswith(_CORPORA) and not is_table:
            raise OptionError(
                f"{name}: this is a corpus: use nestsum batch, or send one record as a .json file"
            )
    return Submission(values, options, settings.models[model], _sources(values, body.files), settings.timeout)


def _checked_values(values: dict[str, Any], fields: type[FileFields]) -> dict[str, Any]:
    if "file" in values:
        raise OptionError(f"file is a string, not an upload: {SEND}")
    try:
        return dict(fields.model_validate(values))
    except ValidationError as error:
        first = error.errors()[0]
    name = str(first["loc"][0]) if first["loc"] else "a field's name"
    if first["type"] == "extra_forbidden":
        raise unknown_option(name, fields.model_fields)
    raise OptionError(f"{name} is {repr(first['input'])[:60]}: {first['msg'][0].lower()}{first['msg'][1:]}")


def _sources(values: dict[str, Any], files: list[File]) -> Sequence[Source]:
    text, id = values.get("text"), values["id"]
    if text is None and not files:
        raise OptionError(f"there is no document: {SEND if 'text' in values else SEND.partition(', or')[0]}")
    if text is not None and files:
        raise OptionError("file and text are both given: send only one")
    if text is not None:
        return [Text(id or "", text)]
    return [replace(files[0], name=id)] if id and len(files) == 1 else files

"""A request's body as values and files. It stays in memory, and costs no more than its size to read."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import unquote_to_bytes

import msgspec
from fastapi import HTTPException, Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from nestsum.errors import OptionError
from nestsum.workers.tasks import File

SEND = 'send a form with a file, as in curl -F file=@paper.pdf, or JSON such as {"text": "..."}'

_MOST_FILES, _MOST_FIELDS = 100, 1000
# In bytes of JSON. Only a string may be longer: a list or an object takes many times its size in memory.
_LONGEST_COMPOUND = 200_000
_UNKNOWN_KEY = re.compile(r"unknown field `(.*)`", re.DOTALL)
# Ends before a percent sign, so that no escape is split.
_QUOTED_PIECE = re.compile(rb"(?s).{1,65536}[^%]*")


@dataclass(frozen=True)
class Body:
    values: dict[str, Any]
    files: list[File]


def unknown_option(name: str, names: Iterable[str]) -> OptionError:
    return OptionError(f"there is no option {name[:100]}: use {', '.join(names)}")


async def read_body(request: Request, names: tuple[str, ...], lists: Collection[str], limit: int) -> Body:
    """`names` are the fields, of which `lists` may repeat. The body's values win over the query string's."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    values = _form_values(request.query_params.multi_items(), lists)
    if media_type == "application/json":
        return Body(values | await run_in_threadpool(_json_values, await request.body(), names), [])
    items: list[tuple[str, str | File]]
    if media_type == "multipart/form-data":
        items = await _multipart_items(request, limit)
    elif media_type == "application/x-www-form-urlencoded":
        items = await run_in_threadpool(_urlencoded_items, await request.body())
    else:
        raise HTTPException(415, f"a body of type {media_type[:100] or 'none'} is not read: {SEND}")
    if any(name.lstrip().startswith("{") for name, _ in items):
        raise HTTPException(415, "this JSON is labelled as a form: send Content-Type: application/json")
    files = [value for _, value in items if isinstance(value, File) and (value.name or value.data)]
    return Body(values | _form_values(items, lists), files)


@cache
def _json_decoder(names: tuple[str, ...]) -> msgspec.json.Decoder[Any]:
    """It stops at the first unknown key, and leaves each value unparsed."""
    fields = [(name, msgspec.Raw, msgspec.Raw(b"null")) for name in (*names, "file")]
    return msgspec.json.Decoder(msgspec.defstruct("Body", fields, forbid_unknown_fields=True))


def _json_values(body: bytes, names: tuple[str, ...]) -> dict[str, Any]:
    values = {}
    try:
        found = _json_decoder(names).decode(body.decode(json.detect_encoding(body)))
        for name, raw in msgspec.structs.asdict(found).items():
            if len(raw) > _LONGEST_COMPOUND and memoryview(raw)[0] != ord('"'):
                raise OptionError(f"{name} is far too long: {SEND}")
            values[name] = msgspec.json.decode(raw)
    except OptionError:
        raise
    except msgspec.ValidationError as error:
        if unknown := _UNKNOWN_KEY.search(str(error)):
            raise unknown_option(unknown[1], names) from None
        raise OptionError(f"the JSON is not an object of usable values: {SEND}") from None
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise HTTPException(400, f"the body is not valid JSON ({error}): {SEND}") from None
    return {name: value for name, value in values.items() if value is not None}


async def _multipart_items(request: Request, limit: int) -> list[tuple[str, str | File]]:
    parser = MultiPartParser(
        request.headers, request.stream(), max_files=_MOST_FILES, max_fields=_MOST_FIELDS, max_part_size=limit
    )
    # A larger part would go to a temporary file.
    parser.spool_max_size = limit
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise HTTPException(400, error.message) from None
    try:
        return [
            (name, File(value.filename or "", value.file.read()) if isinstance(value, UploadFile) else value)
            for name, value in form.multi_items()
        ]
    finally:
        await form.close()


def _urlencoded_items(body: bytes) -> list[tuple[str, str | File]]:
    def unquoted(quoted: bytes) -> str:
        # At once, the library would take forty bytes for each escape.
        pieces = _QUOTED_PIECE.finditer(quoted.replace(b"+", b" "))
        return b"".join(unquote_to_bytes(piece[0]) for piece in pieces).decode(errors="replace")

    if body.count(b"&") >= _MOST_FIELDS:
        raise HTTPException(400, f"the form has more than {_MOST_FIELDS:,} fields: {SEND}")
    pairs = (field.partition(b"=") for field in body.split(b"&") if field)
    return [(unquoted(name), unquoted(value)) for name, _, value in pairs]


def _form_values(items: Collection[tuple[str, str | File]], lists: Collection[str]) -> dict[str, Any]:
    """A blank field, as a browser sends for an empty box, is not given."""
    values: dict[str, Any] = {}
    has_file = any(name == "file" for name, _ in items)
    for name, value in items:
        if isinstance(value, File):
            if name != "file":
                raise OptionError(f"a file came in the field {name[:100]}: name that field file")
        elif name in lists:
            if value:
                values.setdefault(name, []).append(value)
        elif values.get(name, value) != value:
            raise OptionError(f"{name[:100]} is given twice: give it once")
        elif value or (name == "text" and not has_file):
            values[name] = value
    return values

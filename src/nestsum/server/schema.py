"""The OpenAPI schema. The routes read their own bodies, so FastAPI cannot infer it."""

from typing import Any, Literal

import msgspec
from fastapi import Response
from pydantic import BaseModel

from nestsum.render import record
from nestsum.server.fields import FileFields
from nestsum.server.products import Table
from nestsum.server.responses import MEDIA_TYPES
from nestsum.table.sheets import WRITERS

_REFERENCE = "#/components/schemas/{name}"
_FILE = {"type": "string", "format": "binary", "description": "The document."}
_ERRORS = {
    400: "The body is not valid JSON or form data.",
    401: "The token is missing or wrong.",
    403: "The request came from another site's page.",
    408: "The upload stalled.",
    413: "The body is over the size limit.",
    415: "The body is neither JSON nor a form.",
    422: "An option is wrong, or the document cannot be used.",
    500: "The model cannot be loaded.",
    503: "The queue is full. Retry-After gives the seconds to wait.",
}


class Models(BaseModel):
    models: list[str]
    default: str
    purposes: dict[str, str]


class Health(BaseModel):
    status: Literal["ok"]
    version: str


def operation(fields: type[FileFields], *formats: str, json: str | None = None) -> dict[str, Any]:
    """The keywords for a route that takes a document, and gives `formats` or the shape that `json` names."""
    shape = fields.model_json_schema()
    content = {
        "multipart/form-data": {"schema": {**shape, "properties": {"file": _FILE, **shape["properties"]}}}
    }
    if "text" in fields.model_fields:
        content["application/json"] = {"schema": {**shape, "required": ["text"]}}
    return _operation(content, formats, json)


def export_operation() -> dict[str, Any]:
    format = {"name": "format", "in": "query", "schema": {"enum": list(WRITERS), "default": "csv"}}
    return _operation(_json("Table"), tuple(WRITERS), None, parameters=[format])


def components() -> dict[str, Any]:
    """The shapes that the operations refer to."""
    return msgspec.json.schema_components([record.Summary, record.Error, Table], ref_template=_REFERENCE)[1]


def _operation(
    body: dict[str, Any], formats: tuple[str, ...], json: str | None, **more: Any
) -> dict[str, Any]:
    given: dict[str, Any] = (_json(json) if json else {}) | {MEDIA_TYPES[format]: {} for format in formats}
    errors = {status: {"description": text, "content": _json("Error")} for status, text in _ERRORS.items()}
    return {
        "response_class": Response,
        "openapi_extra": {"requestBody": {"required": True, "content": body}, **more},
        "responses": {200: {"description": "In the format asked for.", "content": given}, **errors},
    }


def _json(name: str) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(name=name)}}}

"""The OpenAPI schema. A request's fields follow from `Options`, and a summary's from `render.record`."""

from typing import Any, Literal

import msgspec
from pydantic import BaseModel, ConfigDict, Field, create_model

from nestsum.options import OFFERED, Option
from nestsum.render import record

_LONGEST_VALUE = 10_000
_REFERENCE = "#/components/schemas/{name}"

MEDIA_TYPES = {
    "json": "application/json",
    "text": "text/plain",
    "markdown": "text/markdown",
    "html": "text/html",
}


class _DocumentFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str | None = Field(None, description="The document, as plain text.")
    id: str | None = Field(None, max_length=1000, description="The summary's id. Default: the file's name.")
    model: str | None = Field(None, max_length=1000, description="One of the names in GET /v1/models.")


def _field(option: Option) -> Any:
    return option.type, Field(
        "json" if option.name == "format" else option.default,
        description=option.help.text,
        max_length=_LONGEST_VALUE if option.is_repeatable or option.value_type is str else None,
    )


Fields = create_model(
    "Fields",
    __doc__="A document, and the options of `nestsum summarize`. Give at most one budget.",
    __base__=_DocumentFields,
    **{name: _field(option) for name, option in OFFERED.items()},
)


class Models(BaseModel):
    models: list[str]
    default: str


class Health(BaseModel):
    status: Literal["ok"]
    version: str


def request_body() -> dict[str, Any]:
    """The route reads its own body, of either type, so FastAPI cannot infer this."""
    fields = Fields.model_json_schema()
    file = {
        "type": "string",
        "format": "binary",
        "description": "The document, in any format that nestsum reads. With merge, repeat it.",
    }
    return {
        "required": True,
        "content": {
            "multipart/form-data": {
                "schema": {**fields, "properties": {"file": file, **fields["properties"]}}
            },
            "application/json": {"schema": {**fields, "required": ["text"]}},
        },
    }


def responses() -> dict[int | str, dict[str, Any]]:
    errors = {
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
    others = {media: {"schema": {"type": "string"}} for name, media in MEDIA_TYPES.items() if name != "json"}
    return {
        200: {"description": "The summary, in the format asked for.", "content": _json("Summary") | others},
        **{status: {"description": text, "content": _json("Error")} for status, text in errors.items()},
    }


def components() -> dict[str, Any]:
    """The shapes that `responses` refers to."""
    return msgspec.json.schema_components([record.Summary, record.Error], ref_template=_REFERENCE)[1]


def _json(name: str) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(name=name)}}}

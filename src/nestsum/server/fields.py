"""The fields that each route takes. Those that shape a summary follow from `Options`."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model

from nestsum.options import OFFERED, Option
from nestsum.server.products import MOST_QUESTIONS

_LONGEST_VALUE = 10_000
_READING = ("include_matter", "encoding")
_OF_ONE_DOCUMENT = [name for name in OFFERED if name not in ("merge", "format", "all", "cite")]


class FileFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str | None = Field(None, max_length=1000, description="The document's id. Default: the file's name.")


def _option(option: Option) -> Any:
    return option.type, Field(
        "json" if option.name == "format" else option.default,
        description=option.help.text,
        max_length=_LONGEST_VALUE if option.is_repeatable or option.value_type is str else None,
    )


def _fields(name: str, options: Iterable[str], **own: Any) -> type[FileFields]:
    return create_model(name, __base__=FileFields, **own, **{one: _option(OFFERED[one]) for one in options})


_TEXT = str | None, Field(None, description="The document, as plain text.")
_MODEL = str | None, Field(None, max_length=1000, description="One of the names in GET /v1/models.")
_TOP = (
    int | None,
    Field(None, ge=1, description="Take ranks 1 to N of what the other options give, as the slider does."),
)

SUMMARIZE = _fields("Summarize", OFFERED, text=_TEXT, model=_MODEL, top=_TOP)
VIEW = _fields("View", _OF_ONE_DOCUMENT, text=_TEXT, model=_MODEL)
HIGHLIGHT = _fields("Highlight", _OF_ONE_DOCUMENT, model=_MODEL, top=_TOP)
OUTLINE = _fields("Outline", _READING, text=_TEXT)
PAGE = _fields(
    "Page",
    (),
    page=(int, Field(1, description="Counts from 1.")),
    width=(int, Field(1200, description="In pixels.")),
)
TABLE = _fields(
    "Table",
    [name for name in _OF_ONE_DOCUMENT if name != "keep"],
    text=_TEXT,
    model=_MODEL,
    ask=(tuple[str, ...], Field((), max_length=MOST_QUESTIONS, description="A question, as a column.")),
    format=(Literal["json", "csv", "xlsx"], "json"),
)

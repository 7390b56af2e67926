"""The shapes of requests and responses. They check the one, and describe both in the OpenAPI schema."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from nestsum.settings import SelectionMethod

MEDIA_TYPES = {
    "json": "application/json",
    "text": "text/plain",
    "markdown": "text/markdown",
    "html": "text/html",
}


class Fields(BaseModel):
    """A document, and the options of `nestsum summarize`. Give at most one of sentences, words and ratio."""

    model_config = ConfigDict(extra="forbid")

    text: str | None = Field(None, description="The document, as plain text.")
    id: str | None = Field(None, max_length=1000, description="The summary's id. Default: the file's name.")
    sentences: int | None = Field(None, description="Choose exactly this many sentences.")
    words: int | None = Field(None, description="Use at most this many words.")
    ratio: float | None = Field(None, description="Keep this share of the sentences, up to 1.")
    model: str | None = Field(None, max_length=1000, description="One of the names in GET /v1/models.")
    query: str | None = Field(None, max_length=10_000, description="Steer toward a question or some words.")
    keep: list[int] = Field([], max_length=10_000, description="The indices of sentences that must be in.")
    per_section: bool = Field(False, description="Summarize each top-level section.")
    merge: bool = Field(False, description="Make one summary of several files.")
    selection: SelectionMethod | None = Field(None, description="Default: the model's own method.")
    include_matter: bool = Field(False, description="Take in front and back matter.")
    format: Literal["json", "text", "markdown", "html"] = "json"
    all: bool = Field(False, description="List every sentence, and mark the chosen ones.")
    hide_citations: bool = Field(False, description="Hide citation markers in what is shown.")


class Sentence(BaseModel):
    index: int = Field(description="Counts the document's sentences from 0.")
    text: str
    start: int = Field(description="An offset in Unicode code points into the document's text.")
    end: int
    section: list[str] = Field(description="The headings from the top down.")
    page: int | None
    score: float
    rank: int = Field(description="1 is the first chosen.")
    selected: bool | None = Field(None, description="With all.")
    source: str | None = Field(None, description="With merge.")
    display: str | None = Field(None, description="With hide_citations.")


class Source(BaseModel):
    id: str
    text: str


class Summary(BaseModel):
    version: int
    id: str
    title: str
    model: str
    warnings: list[str]
    sentences: list[Sentence] = Field(description="In reading order.")
    text: str | None = Field(None, description="With all: the document's text.")
    sources: list[Source] | None = Field(None, description="With all and merge.")


class Error(BaseModel):
    version: int
    id: str | None = Field(None, description="The document's, if it is at fault.")
    error: str = Field(description="One line: what, why, and the remedy.")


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
        200: {"model": Summary, "description": "The summary, in the format asked for.", "content": others},
        **{status: {"model": Error, "description": description} for status, description in errors.items()},
    }

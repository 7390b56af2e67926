"""The summary JSON, which the command line, batch runs and the server all give, and its schema.

A key that is UNSET is left out. Keys may be added; any other change needs a new VERSION.
"""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from nestsum import summary as result
from nestsum.render.escape import json_line
from nestsum.render.grouping import shown_sentences, without_markers

VERSION = 1


class Sentence(Struct, kw_only=True):
    index: Annotated[int, Meta(description="Counts the document's sentences from 0.")]
    text: str
    start: Annotated[int, Meta(description="An offset in Unicode code points into the document's text.")]
    end: int
    section: Annotated[list[str], Meta(description="The headings from the top down.")]
    page: int | None
    score: float
    rank: Annotated[int, Meta(description="1 is the first chosen.")]
    role: result.Role | None
    relevance: Annotated[float, Meta(description="With a query: from 0 to 1.")] | UnsetType = UNSET
    boxes: (
        Annotated[list[list[float]], Meta(description="From a PDF: [page, left, bottom, right, top] a line.")]
        | UnsetType
    ) = UNSET
    speaker: Annotated[str, Meta(description="From a transcript.")] | UnsetType = UNSET
    time: Annotated[float, Meta(description="From a transcript: seconds from its start.")] | UnsetType = UNSET
    aside: Annotated[str, Meta(description='With a query: its kind, such as "table".')] | UnsetType = UNSET
    selected: Annotated[bool, Meta(description="With all.")] | UnsetType = UNSET
    source: Annotated[str, Meta(description="With merge.")] | UnsetType = UNSET
    display: Annotated[str, Meta(description="With hide_citations.")] | UnsetType = UNSET


class Source(Struct):
    id: str
    text: str


class Summary(Struct, kw_only=True):
    version: int
    id: str
    title: str
    model: str
    warnings: list[str]
    query: str | None
    language: Annotated[str, Meta(description='A code such as "en", or "" if unsure.')]
    authors: list[str]
    year: int | None
    doi: str
    abstract: Annotated[list[list[str]], Meta(description="The document's own, as paragraphs of sentences.")]
    sentences: Annotated[list[Sentence], Meta(description="In reading order.")]
    tokens: Annotated[int, Meta(description="With a token budget, from Python.")] | UnsetType = UNSET
    cited: Annotated[str, Meta(description="With cite: the text for a prompt.")] | UnsetType = UNSET
    text: Annotated[str, Meta(description="With all: the document's text.")] | UnsetType = UNSET
    sources: Annotated[list[Source], Meta(description="With all and merge.")] | UnsetType = UNSET


class Error(Struct, kw_only=True):
    version: int
    id: Annotated[str, Meta(description="The document's, if it is at fault.")] | UnsetType = UNSET
    error: Annotated[str, Meta(description="One line: what, why, and the remedy.")]


def summary_record(
    summary: result.Summary, *, all_sentences: bool = False, hide_citations: bool = False
) -> dict[str, Any]:
    """A summary as plain values. `escape.json_line` writes it."""
    record = Summary(
        version=VERSION,
        id=summary.id,
        title=summary.title,
        model=summary.model,
        warnings=list(summary.warnings),
        query=summary.query,
        language=summary.language,
        authors=list(summary.authors),
        year=summary.year,
        doi=summary.doi,
        abstract=list(map(list, summary.abstract)),
        sentences=[
            sentence_record(sentence, marked=all_sentences, hide_citations=hide_citations)
            for sentence in shown_sentences(summary, all_sentences=all_sentences)
        ],
        tokens=UNSET if summary.tokens is None else summary.tokens,
        cited=summary.text if summary.cite else UNSET,
    )
    if all_sentences and len(summary.documents) == 1:
        record.text = summary.documents[0].text
    elif all_sentences:
        record.sources = [Source(document.id, document.text) for document in summary.documents]
    return dict(msgspec.to_builtins(record))


def error_line(message: str, id: str | None = None) -> str:
    """What stands in place of a summary that could not be made."""
    return json_line(
        msgspec.to_builtins(Error(version=VERSION, id=UNSET if id is None else id, error=message))
    )


def sentence_record(
    sentence: result.SummarySentence, *, marked: bool = False, hide_citations: bool = False
) -> Sentence:
    """`marked` says whether it is among the chosen."""
    return Sentence(
        index=sentence.index,
        text=sentence.text,
        start=sentence.start,
        end=sentence.end,
        section=list(sentence.section),
        page=sentence.page,
        # Later digits depend on the processor.
        score=round(float(sentence.score), 4),
        rank=sentence.rank,
        role=sentence.role,
        relevance=UNSET if sentence.relevance is None else round(float(sentence.relevance), 4),
        boxes=[[page, *(round(float(edge), 2) for edge in edges)] for page, *edges in sentence.boxes]
        or UNSET,
        speaker=UNSET if sentence.speaker is None else sentence.speaker,
        time=UNSET if sentence.time is None else sentence.time,
        selected=sentence.selected if marked else UNSET,
        display=without_markers(sentence).text if hide_citations else UNSET,
        aside=UNSET if sentence.aside is None else sentence.aside.value,
        source=UNSET if sentence.source is None else sentence.source,
    )

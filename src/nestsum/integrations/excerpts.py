"""A document's content in reading order, in pieces that each have one section and one page."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from nestsum.document import Document, Reason
from nestsum.reading import is_corpus, read, read_corpus
from nestsum.reading.paths import StrPath


@dataclass(frozen=True)
class Passage:
    """`start` and `end` are offsets into the document's text."""

    text: str
    section: tuple[str, ...]
    page: int | None
    start: int
    end: int


def paragraphs_of(document: Document) -> list[Passage]:
    """The body's paragraphs, cut where a page ends, with the abstract, rows, captions, notes and code."""
    found = [
        Passage(" ".join(one.text for one in run), section.path, page, run[0].start, run[-1].end)
        for section in document.sections
        for paragraph in section.paragraphs
        for page, run in ((page, list(group)) for page, group in groupby(paragraph, lambda one: one.page))
    ]
    apart = [
        Passage(one.sentence.text, one.section, one.sentence.page, one.sentence.start, one.sentence.end)
        for one in document.asides
        if one.reason is not Reason.CODE
    ]
    apart += [
        Passage(one.text, one.section, one.page, one.start, one.start)
        for one in document.omitted
        if one.reason is Reason.CODE
    ]
    # What is not in the text has the offset of what follows it.
    return sorted([*apart, *found], key=lambda passage: passage.start)


def load(paths: StrPath | Iterable[StrPath], **reading: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """The text and metadata of each section on each page. Values are scalars, as vector stores ask."""
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        for document in read_corpus(path) if is_corpus(path) else [read(path, allow_empty=True, **reading)]:
            for (section, page), group in groupby(
                paragraphs_of(document), lambda one: (one.section, one.page)
            ):
                run = list(group)
                metadata = {
                    "source": document.id,
                    "title": document.title,
                    "section": " › ".join(section),
                    "page": page,
                    "start": run[0].start,
                    "end": max(one.end for one in run),
                    "warnings": "; ".join(document.warnings) or None,
                }
                text = "\n\n".join(one.text for one in run)
                yield text, {name: value for name, value in metadata.items() if value is not None}

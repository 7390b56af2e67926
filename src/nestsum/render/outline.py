"""A document as it was read."""

from collections.abc import Iterator
from typing import Any

from nestsum.document import Document
from nestsum.language.words import count_words
from nestsum.render.escape import printable
from nestsum.render.grouping import locators
from nestsum.render.phrasing import counted

_DEEPEST_MARK = 6


def document_record(document: Document) -> dict[str, Any]:
    """The corpus record of a document. Paragraphs are lists, so reading it back keeps every index."""
    return {
        "id": document.id,
        "title": document.title,
        **({"language": document.language} if document.language not in ("", "en") else {}),
        "summary": [list(paragraph) for paragraph in document.reference or document.abstract],
        **{key: value for key, value in _stated(document).items() if value},
        "sections": [
            {
                "title": section.title,
                "level": section.level,
                "paragraphs": [[sentence.text for sentence in paragraph] for paragraph in section.paragraphs],
            }
            for section in document.sections
        ],
    }


def _stated(document: Document) -> dict[str, Any]:
    """The keys that a record has only if the document has something for them."""
    speakers = [sentence.speaker for sentence in document.sentences]
    times = [sentence.time for sentence in document.sentences]
    return {
        "abstract": "\n".join(map(" ".join, document.abstract)),
        "authors": list(document.authors),
        "year": document.year,
        "doi": document.doi,
        "sentence_speakers": any(speakers) and speakers,
        "sentence_times": any(time is not None for time in times) and times,
    }


def omitted_record(document: Document) -> dict[str, Any]:
    pieces = [{"text": one.text, "reason": one.reason.value, "page": one.page} for one in document.omitted]
    return {"omitted": pieces}


def format_omitted(document: Document) -> str:
    """Each piece that was left out, after its reason and page."""
    words = sum(count_words(piece.text) for piece in document.omitted)
    lines = [f"{document.id}: {counted(len(document.omitted), 'piece')} left out, {counted(words, 'word')}"]
    labels = [f"{one.reason}, p. {one.page}" if one.page else one.reason.value for one in document.omitted]
    width = max(map(len, labels), default=0)
    lines += (
        f"{label:<{width}}  {' '.join(one.text.split())}"
        for label, one in zip(labels, document.omitted, strict=True)
    )
    return "\n".join(map(printable, lines))


def format_outline(document: Document) -> str:
    """The headings, and under them each sentence after its index. A blank line ends a paragraph."""
    return "\n".join(printable(line) for line in _lines(document))


def _lines(document: Document) -> Iterator[str]:
    sentences = document.sentences
    sizes = [
        counted(len(document.sections), "section"),
        counted(sum(len(section.paragraphs) for section in document.sections), "paragraph"),
        counted(len(sentences), "sentence"),
    ]
    if document.title:
        yield document.title
    yield f"{document.id}: {', '.join(sizes)}"

    width = len(str(len(sentences))) + 2
    abstract = document.abstract or document.reference
    if abstract:
        yield from ("", "Abstract (never chosen from)")
        for abstract_paragraph in abstract:
            yield ""
            yield from (f"{'-':>{width}}  {text}" for text in abstract_paragraph)

    shown: list[str] = []
    for position, section in enumerate(document.sections):
        if section.title or position or abstract:
            yield from ("", f"{'#' * min(section.level, _DEEPEST_MARK)} {section.title or '(no heading)'}")
        for paragraph in section.paragraphs:
            yield ""
            for sentence in paragraph:
                place = locators(sentence)
                turn = f"({', '.join(place)}) " if place and place != shown else ""
                shown = place
                yield f"{sentence.index:>{width}}  {turn}{sentence.text}"

"""A document as it was read."""

from collections.abc import Iterator
from typing import Any

from nestsum.document import Document
from nestsum.render.escape import printable
from nestsum.render.wording import counted

_DEEPEST_MARK = 6


def document_record(document: Document) -> dict[str, Any]:
    """The corpus record of a document. Paragraphs are lists, so reading it back keeps every index."""
    return {
        "id": document.id,
        "title": document.title,
        "summary": [list(paragraph) for paragraph in document.reference or document.abstract],
        **({"abstract": [list(paragraph) for paragraph in document.abstract]} if document.abstract else {}),
        "sections": [
            {
                "title": section.title,
                "level": section.level,
                "paragraphs": [[sentence.text for sentence in paragraph] for paragraph in section.paragraphs],
            }
            for section in document.sections
        ],
    }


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
    if document.abstract:
        yield from ("", "Abstract (never chosen from)")
        for abstract_paragraph in document.abstract:
            yield ""
            yield from (f"{'-':>{width}}  {text}" for text in abstract_paragraph)

    page = None
    for position, section in enumerate(document.sections):
        if section.title or position or document.abstract:
            yield from ("", f"{'#' * min(section.level, _DEEPEST_MARK)} {section.title or '(no heading)'}")
        for paragraph in section.paragraphs:
            yield ""
            for sentence in paragraph:
                turn = f"(p. {sentence.page}) " if sentence.page not in (page, None) else ""
                page = sentence.page
                yield f"{sentence.index:>{width}}  {turn}{sentence.text}"

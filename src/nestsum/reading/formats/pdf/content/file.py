"""Opens a PDF and takes from it all that the layout rules need."""

import logging
from dataclasses import dataclass
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from nestsum.errors import InputError
from nestsum.reading.formats.pdf.content.characters import Characters
from nestsum.reading.formats.pdf.content.opening import DAMAGED, opened
from nestsum.reading.formats.pdf.content.page_content import read_page
from nestsum.reading.formats.pdf.page_parts import Bookmark, Page
from nestsum.reading.limits import MAX_CHARACTERS, MAX_PAGES

# pypdfium2 would print a warning for an XFA form, whose ordinary fields it reads all the same.
logging.getLogger("pypdfium2").addHandler(logging.NullHandler())


@dataclass(frozen=True, slots=True)
class File:
    pages: list[Page]
    bookmarks: list[Bookmark]
    properties: dict[str, str]
    """Such as "Title". They are often missing, or those of a draft."""
    damaged: list[int]
    """The numbers of pages that could not be loaded."""


def _bookmarks(document: Any) -> list[Bookmark]:
    bookmarks = []
    for entry in document.get_toc():
        destination = entry.get_dest()
        index = destination.get_index() if destination else None
        try:
            bookmarks.append(
                Bookmark(entry.get_title(), entry.level + 1, None if index is None else index + 1)
            )
        except UnicodeDecodeError:
            continue
    return bookmarks


def _property(document: Any, name: str) -> str:
    try:
        return str(document.get_metadata_value(name))
    except UnicodeDecodeError:
        return ""


def load(data: bytes) -> File:
    with opened(data) as document:
        if len(document) > MAX_PAGES:
            raise InputError(f"the PDF has {len(document):,} pages, and the limit is {MAX_PAGES:,}: split it")
        pages, damaged, characters, known = [], [], 0, Characters(data)
        if document.get_formtype() != pdfium.FORMTYPE_NONE:
            document.init_forms()
        for number in range(1, len(document) + 1):
            try:
                pages.append(read_page(document, number, known))
            except pypdfium2.PdfiumError:
                damaged.append(number)
                continue
            characters += sum(len(line.text) for line in pages[-1].lines)
            if characters > MAX_CHARACTERS:
                raise InputError(f"the PDF has more than {MAX_CHARACTERS:,} characters of text: split it")
        if not pages:
            raise InputError(DAMAGED)
        properties = {name: _property(document, name) for name in ("Title", "Author", "Subject", "doi")}
        return File(pages, _bookmarks(document), properties, damaged)

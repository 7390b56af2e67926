"""PDF: a file holds only glyphs at positions, so the structure is read from the layout.

`rules.py` lists the steps.
"""

from dataclasses import replace
from itertools import groupby

from nestsum.errors import InputError
from nestsum.reading.blocks import Kind, Reading
from nestsum.reading.formats.pdf.content.file import load
from nestsum.reading.formats.pdf.page_parts import Page
from nestsum.reading.formats.pdf.rules import apply_rules

__all__ = ["read_pdf"]

_OCR = "add a text layer with an OCR tool such as OCRmyPDF"
_STAMP_CHARACTERS = 100
"""A scanned page may still carry this much real text: a stamp, a date or a number."""


def _is_scan(page: Page) -> bool:
    return page.pictured and sum(len(line.text) for line in page.lines) < _STAMP_CHARACTERS


def _name_pages(numbers: list[int]) -> str:
    """Such as "pages 2, 5-7"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])]
    named = [str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs]
    return f"page{'s' * (len(numbers) > 1)} {', '.join(named)}"


def read_pdf(data: bytes) -> Reading:
    """The blocks of a PDF, with a warning that names any pages which could not be read."""
    file = load(data)
    faults = {
        f"scanned, or pictures with no text: {_OCR}": [page.number for page in file.pages if _is_scan(page)],
        f"in fonts that do not say which letters they draw: {_OCR}": [
            p.number for p in file.pages if p.garbled
        ],
        "damaged: download or export the PDF again": file.damaged,
    }
    reading = apply_rules(file) if any(page.lines for page in file.pages) else Reading([])
    if not any(block.kind not in (Kind.TITLE, Kind.HEADING, Kind.OMITTED) for block in reading.blocks):
        fault = max(faults, key=lambda fault: len(faults[fault]))
        if faults[fault]:
            raise InputError(f"the PDF's pages are {fault}")
        if not reading.blocks:
            raise InputError("the PDF has no sentences, only blank pages: give one with prose")
    warnings = [
        f"could not read {_name_pages(pages)}; such pages are {fault}"
        for fault, pages in faults.items()
        if pages
    ]
    return replace(reading, warnings=warnings)

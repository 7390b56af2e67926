"""PDF: a file holds only glyphs at positions, so the structure is read from the layout.

`layout.py` lists the steps.
"""

from itertools import groupby

from nestsum.errors import InputError
from nestsum.reading.blocks import Reading
from nestsum.reading.pdf.file import load
from nestsum.reading.pdf.layout import find_blocks
from nestsum.reading.pdf.page import Page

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
    file = load(data)
    scans = [page.number for page in file.pages if _is_scan(page)]
    blocks = find_blocks(file) if any(page.lines for page in file.pages) else []
    if not any(block.pages for block in blocks):
        if scans:
            raise InputError(f"the PDF is scanned, with pictures of pages and no text: {_OCR}")
        raise InputError("the PDF has no running text: check that it is the right file")
    warnings = []
    if scans:
        warnings.append(f"could not read {_name_pages(scans)}, scanned or a picture only: {_OCR}")
    if file.damaged:
        warnings.append(
            f"could not read {_name_pages(file.damaged)}, damaged: download or export the PDF again"
        )
    return Reading(blocks, warnings)

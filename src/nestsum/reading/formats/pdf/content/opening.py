"""The one way into PDFium, for reading, highlighting and drawing."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from nestsum.errors import InputError
from nestsum.reading.formats.pdf.content.streams import check_drawings

DAMAGED = "the PDF is damaged or cut short: download or export it again"
_ENCRYPTED = "the PDF is encrypted: open it with its password and save a copy without one"

# PDFium must not be entered by two threads at once, even for different documents.
_PDFIUM = threading.Lock()


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    """A pypdfium2 document. An error of PDFium's, on opening or within, becomes an InputError."""
    check_drawings(data)
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(data)) as document:
                yield document
        except pypdfium2.PdfiumError as error:
            locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
            raise InputError(_ENCRYPTED if locked else DAMAGED) from None

"""One page of a PDF as a PNG, with the way from a sentence's boxes to its pixels."""

import struct
import zlib
from contextlib import closing
from ctypes import c_double
from dataclasses import dataclass
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium

from nestsum.document import Box
from nestsum.errors import OptionError
from nestsum.reading.formats.pdf.content.opening import opened

MAX_SIDE = 4000
"""In pixels. A page that would be longer is drawn smaller."""

Matrix = tuple[float, float, float, float, float, float]


@dataclass(frozen=True, slots=True)
class PageImage:
    """A page as a viewer shows it: rotated and cropped."""

    png: bytes
    width: int
    height: int
    transform: Matrix
    """(a, b, c, d, e, f), as in SVG: the point (x, y) is at pixel (ax + cy + e, bx + dy + f)."""
    page_count: int

    def pixels(self, box: Box) -> tuple[float, float, float, float]:
        """A box's left, top, right and bottom, from the picture's top left."""
        a, b, c, d, e, f = self.transform
        corners = (box.left, box.bottom), (box.right, box.top)
        left, right = sorted(a * x + c * y + e for x, y in corners)
        top, bottom = sorted(b * x + d * y + f for x, y in corners)
        return left, top, right, bottom


def page_image(pdf: bytes, page: int, width: int = 1200) -> PageImage:
    """Draw the page of this number, from 1, about `width` pixels wide."""
    if not 0 < width <= MAX_SIDE:
        raise OptionError(f"width is {width}: give 1 to {MAX_SIDE} pixels")
    with opened(pdf) as document:
        if not 0 < page <= len(document):
            raise OptionError(f"there is no page {page}: give 1 to {len(document)}")
        with closing(document[page - 1]) as sheet:
            scale = min(width / sheet.get_width(), MAX_SIDE / sheet.get_height())
            drawn = sheet.render(scale, rev_byteorder=True, force_bitmap_format=pdfium.FPDFBitmap_BGR)
            with closing(drawn):
                size = drawn.width, drawn.height
                return PageImage(_png(drawn.to_numpy()), *size, _transform(sheet, *size), len(document))


def _transform(sheet: Any, width: int, height: int) -> Matrix:
    """PDFium rounds to whole pixels, so this is solved from the points at three corners."""
    corners, points = [(0, 0), (width, 0), (0, height)], []
    for corner in corners:
        x, y = c_double(), c_double()
        pdfium.FPDF_DeviceToPage(sheet, 0, 0, width, height, 0, *corner, x, y)
        points.append((x.value, y.value, 1))
    a, b, c, d, e, f = np.linalg.lstsq(points, corners)[0].round(6).ravel().tolist()
    return a, b, c, d, e, f


def _png(rgb: Any) -> bytes:
    height, width, _ = rgb.shape
    rows = np.pad(rgb.reshape(height, -1), ((0, 0), (1, 0)))  # Each row opens with its filter: none.
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = header, b"IDAT" + zlib.compress(rows.tobytes(), 3), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )

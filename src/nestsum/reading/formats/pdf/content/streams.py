"""Refuses a drawing that is too large to load. PDFium builds all of a page at once, at 20 times its size."""

import zlib

from nestsum.errors import InputError
from nestsum.reading.limits import MEGABYTE

MAX_DRAWING_BYTES = 40 * MEGABYTE
"""The instructions of one page or figure, unpacked. A dense journal page has 0.1 MB."""
MAX_PAGE_CHARACTERS = 500_000
"""A dense journal page has 8,000."""

_NO_DRAWING = (b"/Image", b"/Length1", b"/Type1C", b"/CIDFontType0C", b"/EmbeddedFile", b"/Params", b"/3D")
_LONGEST_HEAD, _SMALLEST = 2000, 2000


def _unpacked(stream: memoryview) -> bytes:
    try:
        return zlib.decompressobj().decompress(stream, MAX_DRAWING_BYTES + 1)
    except zlib.error:  # It is encrypted, or packed in another way.
        return b""


def check_drawings(data: bytes) -> None:
    end = 0
    while (keyword := data.find(b"stream", end)) >= 0:
        head = data[max(keyword - _LONGEST_HEAD, end) : keyword].rpartition(b" obj")[2]
        start = keyword + len(b"stream") + 1 + data.startswith(b"stream\r\n", keyword)
        stop = data.find(b"endstream", start)
        stop = len(data) if stop < 0 else stop
        end = stop + len(b"endstream")
        if stop - start < _SMALLEST or any(mark in head for mark in _NO_DRAWING):
            continue
        drawing = _unpacked(memoryview(data)[start:stop]) if b"/Filter" in head else data[start:stop]
        crowded = (
            len(drawing) > MEGABYTE and drawing.count(b"Tj") + drawing.count(b"TJ") > MAX_PAGE_CHARACTERS
        )
        if crowded or len(drawing) > MAX_DRAWING_BYTES:
            raise InputError(
                f"a page or figure is drawn with more than {MAX_DRAWING_BYTES // MEGABYTE} MB of "
                f"instructions or {MAX_PAGE_CHARACTERS:,} pieces of text: "
                "leave that page out, or export its figure as a picture"
            )

"""Calls into PDFium in bulk.

Through pypdfium2 a call costs about a microsecond, most of it to convert arguments. These run in `map`
on arguments that are ready made, which costs a third of that. They share one buffer, under PDFium's lock.
"""

import ctypes
from collections import deque
from collections.abc import Iterator, Sequence
from ctypes import c_double, c_int, c_ssize_t, c_uint, c_void_p
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

_ROWS, _ROW_BYTES = 1024, 32
_BUFFER = (ctypes.c_double * (_ROWS * _ROW_BYTES // 8))()


def _bind(function: Any, result: Any, *arguments: Any) -> Any:
    """With no `arguments`, they are passed unchecked: an int as a C int, and a pointer as it is."""
    bound: Any = ctypes.cast(function, ctypes.PYFUNCTYPE(result, *arguments))
    bound.argtypes = arguments or None
    return bound


@cache
def _places(offset: int) -> list[Any]:
    """A pointer to this offset in each row of the buffer."""
    return [ctypes.byref(_BUFFER, row * _ROW_BYTES + offset) for row in range(_ROWS)]


font_of = _bind(pdfium.FPDFTextObj_GetFont, c_void_p, c_void_p)
render_mode = _bind(pdfium.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
is_embedded = _bind(pdfium.FPDFFont_GetIsEmbedded, c_int, c_void_p)

_page_object = _bind(pdfium.FPDFPage_GetObject, c_void_p)
_object_type = _bind(pdfium.FPDFPageObj_GetType, c_int, c_void_p)
_object = _bind(pdfium.FPDFText_GetTextObject, c_ssize_t)
_unicode = _bind(pdfium.FPDFText_GetUnicode, c_uint)
_size = _bind(pdfium.FPDFText_GetFontSize, c_double)
_matrix = _bind(pdfium.FPDFText_GetMatrix, None)
_loose_box = _bind(pdfium.FPDFText_GetLooseCharBox, None)
_origin = _bind(pdfium.FPDFText_GetCharOrigin, None)
_colour = _bind(pdfium.FPDFText_GetFillColor, None)
_ink_box = _bind(pdfium.FPDFText_GetCharBox, None)


def _pointer(handle: Any) -> Iterator[Any]:
    return repeat(c_void_p.from_param(ctypes.cast(handle.raw, c_void_p).value))


def object_types(page: Any, count: int) -> Iterator[int]:
    """Of the first objects on a page."""
    return map(_object_type, map(_page_object, _pointer(page), range(count)))


class TextPage:
    """Each method answers for the characters at some indices, a row for each."""

    def __init__(self, text_page: Any) -> None:
        self.raw = text_page.raw
        self._address = _pointer(text_page)
        count = text_page.count_chars()
        self.text: str = text_page.get_text_range() if count else ""
        """One character for each index."""
        if len(self.text) != count:
            codes = map(_unicode, self._address, range(count))
            self.text = "".join([chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes])

    def _fill(self, function: Any, at: Sequence[int], width: int, kind: Any, pointers: int) -> NDArray[Any]:
        rows = np.zeros((len(at), width), kind)
        filled = np.frombuffer(memoryview(_BUFFER), kind).reshape(_ROWS, -1)[:, :width]
        places = [_places(number * rows.itemsize) for number in range(pointers)]
        for start in range(0, len(at), _ROWS):
            part = at[start : start + _ROWS]
            filled[: len(part)] = 0  # A call that fails writes nothing.
            deque(map(function, self._address, part, *places), maxlen=0)
            rows[start : start + _ROWS] = filled[: len(part)]
        return rows

    def objects(self, at: Sequence[int]) -> NDArray[Any]:
        """Their addresses, or 0."""
        return np.fromiter(map(_object, self._address, at), np.int64, len(at))

    def sizes(self, at: Sequence[int]) -> list[float]:
        return list(map(_size, self._address, at))

    def matrices(self, at: Sequence[int]) -> NDArray[Any]:
        return self._fill(_matrix, at, 6, np.float32, 1)

    def origins(self, at: Sequence[int]) -> NDArray[Any]:
        return self._fill(_origin, at, 2, np.float64, 2)

    def colours(self, at: Sequence[int]) -> NDArray[Any]:
        return self._fill(_colour, at, 4, np.uint32, 4)

    def ink_boxes(self, at: Sequence[int]) -> NDArray[Any]:
        """Left, right, bottom and top."""
        return self._fill(_ink_box, at, 4, np.float64, 4)

    def extents(self, at: Sequence[int], turns: int) -> NDArray[Any]:
        """Where each begins and ends along its line, for text that is turned this many quarters."""
        boxes = self._fill(_loose_box, at, 4, np.float32, 1).astype(np.float64)
        along = boxes[:, (3, 1) if turns % 2 else (0, 2)]
        return -along[:, ::-1] if turns > 1 else along

    def font(self, index: int) -> tuple[str, int]:
        """Its name and flags."""
        name, flags = ctypes.create_string_buffer(256), c_int()
        pdfium.FPDFText_GetFontInfo(self.raw, index, name, len(name), flags)
        return name.value.decode("latin-1"), flags.value

    def is_unmapped(self, index: int) -> bool:
        """Whether its font names no character for it, so that its code stands in the text."""
        return bool(pdfium.FPDFText_HasUnicodeMapError(self.raw, index) == 1)

"""What a page draws besides visible text: rules, frames, pictures, and text that is clipped away."""

import ctypes
from itertools import islice
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from nestsum.reading.formats.pdf.content.native import object_types

Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top, in the page's own coordinates."""

# A chart may have a million strokes, and they tell nothing that the first ones do not.
_MAX_OBJECTS, _MAX_BACKDROPS, _MAX_DEPTH, _MAX_CLIP_POINTS = 4000, 500, 8, 8


def _overlap(a: Bounds, b: Bounds) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def _placed(bounds: Bounds, to_page: PdfMatrix | None) -> Bounds:
    """From a form's coordinates to the page's. `PdfMatrix.on_rect` takes three times as long."""
    if to_page is None:
        return bounds
    (left, bottom, right, top), (a, b, c, d, e, f) = bounds, to_page.get()
    xs = sorted([a * left + c * bottom, a * left + c * top, a * right + c * bottom, a * right + c * top])
    ys = sorted([b * left + d * bottom, b * left + d * top, b * right + d * bottom, b * right + d * top])
    return xs[0] + e, ys[0] + f, xs[-1] + e, ys[-1] + f


class Drawings:
    def __init__(self, page: Any) -> None:
        self.paths: list[Bounds] = []
        self.pictures: list[Bounds] = []
        self.hidden: set[int] = set()
        """The addresses of text objects outside their clip. A figure is often a whole page, cropped."""
        self._floats = [ctypes.c_float() for _ in range(4)]
        self._budget = _MAX_OBJECTS
        kinds = enumerate(object_types(page, pdfium.FPDFPage_CountObjects(page.raw)))
        for index in islice((n for n, kind in kinds if kind != pdfium.FPDF_PAGEOBJ_TEXT), _MAX_OBJECTS):
            self._visit(pdfium.FPDFPage_GetObject(page.raw, index), None, [], 0)

    def _clips(self, item: Any, to_page: Any) -> list[Bounds]:
        clip = pdfium.FPDFPageObj_GetClipPath(item)
        x, y = self._floats[:2]
        found = []
        for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
            count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
            if 0 < count <= _MAX_CLIP_POINTS:
                xs, ys = [], []
                for index in range(count):
                    pdfium.FPDFPathSegment_GetPoint(
                        pdfium.FPDFClipPath_GetPathSegment(clip, path, index), x, y
                    )
                    xs.append(x.value)
                    ys.append(y.value)
                found.append(_placed((min(xs), min(ys), max(xs), max(ys)), to_page))
        return found

    def _visit(self, item: Any, to_page: Any, clips: list[Bounds], depth: int) -> None:
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            if depth < _MAX_DEPTH:
                self._visit_form(item, to_page, clips + self._clips(item, to_page), depth + 1)
            return
        if not pdfium.FPDFPageObj_GetBounds(item, *self._floats):
            return
        left, bottom, right, top = self._floats
        bounds = _placed((left.value, bottom.value, right.value, top.value), to_page)
        if depth and not all(_overlap(bounds, clip) for clip in clips + self._clips(item, to_page)):
            self.hidden.add(ctypes.addressof(item.contents))
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            self.paths.append(bounds)
        elif kind != pdfium.FPDF_PAGEOBJ_TEXT:
            self.pictures.append(bounds)

    def _visit_form(self, form: Any, to_page: Any, clips: list[Bounds], depth: int) -> None:
        raw = pdfium.FS_MATRIX()
        pdfium.FPDFPageObj_GetMatrix(form, raw)
        matrix = PdfMatrix.from_raw(raw).multiply(to_page) if to_page else PdfMatrix.from_raw(raw)
        count = max(min(pdfium.FPDFFormObj_CountObjects(form), self._budget), 0)
        self._budget -= count
        for index in range(count):
            self._visit(pdfium.FPDFFormObj_GetObject(form, index), matrix, clips, depth)

    def is_backed(self, x: float, y: float) -> bool:
        """Whether something is drawn at a point, against which white text would show."""
        if len(self.pictures) + len(self.paths) > _MAX_BACKDROPS:
            return True
        return any(_overlap((x, y, x, y), bounds) for bounds in self.pictures + self.paths)

    def could_be_scan(self, area: float) -> bool:
        """Pictures cover the page, or it has so many paths that its letters may be outlines."""
        covered = sum((right - left) * (top - bottom) for left, bottom, right, top in self.pictures)
        return covered > 0.5 * area or len(self.paths) > _MAX_OBJECTS / 4

"""Tells a sign or a ligature by how it looks, where its font does not say or says wrong.

A glyph is drawn small and compared with those in glyph_shapes.npz, which scripts/glyph_shapes.py makes.
"""

import math
from contextlib import closing
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from nestsum.reading.formats.pdf.geometry import Rect, upright

SHAPES = Path(__file__).with_suffix(".npz")
GRID = 12
_EM = 64  # In pixels.
_MAX_EMS, _MAX_PIXELS = 3, 1 << 24
_PLACE_WEIGHT = 0.75

Shape = NDArray[np.float32]
"""Its ink on a GRID by GRID square, then the top, bottom and width of the ink in ems."""


@lru_cache(maxsize=256)
def _averaging(length: int) -> NDArray[np.float32]:
    """The matrix that blurs this many pixels into GRID cells."""
    distances = (np.arange(length) + 0.5) * GRID / length - (np.arange(GRID)[:, None] + 0.5)
    weights = np.exp(-0.5 * (distances / max(0.7, 0.5 * GRID / length)) ** 2)
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float32)


def shape_of(page: Any, ink: Rect, turns: int, baseline: float, size: float) -> Shape | None:
    """Of the glyph within these upright bounds. None if nothing shows there."""
    bounds: tuple[float, float, float, float] = page.get_bbox()
    area, scale = upright(*bounds, turns), _EM / size
    extent = (area.right - area.left) * scale, (area.bottom - area.top) * scale
    spans = ink.right - ink.left, ink.bottom - ink.top
    if not all(0 < span < _MAX_EMS * size for span in spans) or max(extent) > _MAX_PIXELS:
        return None
    width, height = (math.ceil(span * scale) + 3 for span in spans)
    corner = (area.left - ink.left) * scale + 1, (area.top - ink.top) * scale + 1
    if not all(abs(offset) < _MAX_PIXELS for offset in corner):
        return None
    with closing(pypdfium2.PdfBitmap.new_native(width, height, pdfium.FPDFBitmap_BGRx)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        rotation = (turns - page.get_rotation() // 90) % 4
        pdfium.FPDF_RenderPageBitmap(bitmap, page, *map(round, (*corner, *extent)), rotation, 0)
        blue, green, red, _ = bitmap.to_numpy().transpose(2, 0, 1).astype(np.float32)
    grey = (blue + green + red) / 3
    rim = np.sort(np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]]))
    marks = np.abs(grey - rim[len(rim) // 2])
    if marks.max() < 40:
        return None
    marks /= marks.max()
    rows, columns = (np.flatnonzero(marks.max(axis) > 0.3) for axis in (1, 0))
    marks = marks[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    grid = _averaging(marks.shape[0]) @ marks @ _averaging(marks.shape[1]).T
    origin = (baseline - ink.top) * scale + 1
    place = np.array([origin - rows[0], origin - rows[-1], len(marks[0])]) / _EM
    return np.concatenate([grid.ravel() / grid.max(), place], dtype=np.float32)


def _comparable(shapes: NDArray[Any]) -> NDArray[Any]:
    """The ink at unit length, so that a bold glyph is near a light one."""
    grids, places = shapes[..., : GRID**2], shapes[..., GRID**2 :]
    grids = grids / np.linalg.norm(grids, axis=-1, keepdims=True)
    return np.concatenate([grids, _PLACE_WEIGHT * places], axis=-1, dtype=np.float32)


@cache
def _known() -> tuple[str, NDArray[Any], NDArray[Any], NDArray[Any]]:
    with np.load(SHAPES) as file:
        codes, starts = np.unique(file["codes"], return_index=True)
        shapes = _comparable(np.hstack([file["grids"], file["places"]]).astype(np.float32))
    return "".join(map(chr, codes)), starts, shapes, (shapes**2).sum(1)


def distances(shape: Shape) -> dict[str, float]:
    """How unlike each known character it is, the nearest first. 0 is the same, and 0.5 is unrelated."""
    characters, starts, shapes, squares = _known()
    point = _comparable(shape)
    nearest = np.minimum.reduceat(squares - 2 * (shapes @ point) + point @ point, starts)
    order = np.argsort(nearest)
    return dict(
        zip(
            map(characters.__getitem__, order.tolist()), np.sqrt(nearest[order].clip(0)).tolist(), strict=True
        )
    )

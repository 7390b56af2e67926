"""Finds tables of three columns or more by their alignment, with the lines that their cells wrap to."""

from itertools import pairwise

from nestsum.reading.formats.pdf.layout.ruled_tables import cell_gaps, is_parted
from nestsum.reading.formats.pdf.page_parts import Line, Page


def _extents(line: Line) -> list[tuple[float, float]]:
    return [line.extent(before + 1, end) for before, end in pairwise([-1, *cell_gaps(line), len(line.text)])]


def _under(first: Line, lines: list[Line]) -> list[Line]:
    """The lines below a row that keep to its columns, down to the last that is not in the first alone."""
    lefts = [left for left, _ in _extents(first)]
    found, length = [first], 0
    for line in lines:
        size, drop = line.style.size, line.y - found[-1].y
        if line.right < first.left or line.left > first.right + size:
            continue
        extents = _extents(line)
        crosses = any(left + size < edge < right - size for left, right in extents for edge in lefts[1:])
        if drop > 2.6 * size or crosses or line.cell or size > 1.15 * first.style.size:
            break
        found.append(line)
        if any(abs(left - edge) < 2 for left, _ in extents for edge in lefts[1:]):
            length = len(found)
    return found[:length]


def mark_aligned_cells(page: Page) -> None:
    for index, line in enumerate(page.lines):
        if not line.cell and len(cell_gaps(line)) > 1 and is_parted(line) and not line.style.mono:
            for below in _under(line, page.lines[index + 1 : index + 400]):
                below.cell = True

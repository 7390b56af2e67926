"""Gathers the passages of each table, which the order of reading may have taken column by column."""

from itertools import groupby

from nestsum.document import Reason
from nestsum.reading.formats.pdf.geometry import Rect
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.page_parts import Line

_MAX_TABLES = 30
"""On one page. More are the labels of a chart or a map."""


def _bounds(lines: list[Line]) -> Rect:
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    return Rect(left, min(line.y for line in lines), right, max(line.y for line in lines))


def _join(a: Rect, b: Rect) -> Rect:
    return Rect(min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom))


def _regions(page: list[Passage]) -> list[Rect]:
    """Rows that stand closely under one another with no caption between, and cells that share a rule."""
    captions = [p.lines[0] for p in page if p.reason is Reason.CAPTION]
    pieces: dict[object, list[Line]] = {}
    for line in (line for p in page if p.reason is Reason.TABLE for line in p.lines):
        pieces.setdefault(line.band or line, []).append(line)
    regions: list[Rect] = []
    for lines in sorted(pieces.values(), key=lambda lines: _bounds(lines).top):
        rect, reach = _bounds(lines), 3.6 * lines[0].style.size
        for other in regions[-_MAX_TABLES:]:
            beside = other.right < rect.left or rect.right < other.left
            parted = any(
                other.bottom < c.y < rect.top and c.left < rect.right and rect.left < c.right
                for c in captions
            )
            if rect.top - other.bottom < reach and not beside and not parted:
                regions.remove(other)
                rect = _join(rect, other)
        regions.append(rect)
    return regions


def find_tables(passages: list[Passage]) -> dict[Passage, list[Line]]:
    """The first passage of each table with all its lines, and its other passages with none."""
    found: dict[Passage, list[Line]] = {}
    for _, group in groupby(passages, key=lambda passage: passage.page):
        page = list(group)
        regions = _regions(page)
        firsts: dict[Rect, Passage] = {}
        for passage in page if 0 < len(regions) <= _MAX_TABLES else []:
            tabular = passage.reason is Reason.TABLE
            if not (
                tabular
                or passage.role in (Role.SCRAP, Role.DISPLAY)
                or passage.reason is Reason.CODE
                or passage.beside
            ):
                continue
            left, top, right, bottom = _bounds(passage.lines)
            for region in regions:
                # In a box, the names of the columns may stand above the first rule.
                above = 6 * passage.style.size if passage.stack.framed and passage.role is Role.SCRAP else 1
                inside = top >= region.top - above and (tabular or bottom <= region.bottom + 1)
                if inside and top <= region.bottom + 1 and left < region.right and region.left < right:
                    found[passage] = []
                    found[firsts.setdefault(region, passage)] += passage.lines
                    break
    return found

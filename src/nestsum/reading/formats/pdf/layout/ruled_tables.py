"""Finds ruled tables, whose cells may be set just like the text around them."""

from bisect import bisect_left
from itertools import pairwise

from nestsum.reading.formats.pdf.geometry import Rect
from nestsum.reading.formats.pdf.keywords import CAPTION
from nestsum.reading.formats.pdf.layout.norms import Norms
from nestsum.reading.formats.pdf.page_parts import Line, Page
from nestsum.reading.formats.pdf.patterns import BULLET, ENUMERATOR, NUMBERING


def cell_gaps(line: Line) -> list[int]:
    """Its tabs, but for one after a bullet."""
    bullet = BULLET.match(line.text)
    return line.gaps[1:] if bullet and line.gaps[:1] == [1] and bullet[0][0] not in "-–—" else line.gaps


def has_cells(line: Line) -> bool:
    """Whether it has a tab that does more than follow a bullet or a number."""
    if not line.gaps:
        return False
    marker = BULLET.match(line.text) or NUMBERING.match(line.text) or ENUMERATOR.match(line.text)
    return any(gap > (marker.end() if marker else 2) for gap in line.gaps)


def _rules(shapes: list[Rect]) -> list[Rect]:
    """Horizontal edges, with those of neighbouring cells joined into one."""
    edges = sorted(
        (round(y / 2), box.left, box.right)
        for box in shapes
        if box.right - box.left > 8
        for y in (box.top, box.bottom)
    )
    rules: list[list[float]] = []
    for height, left, right in edges:
        if rules and rules[-1][0] == height and left < rules[-1][2] + 3:
            rules[-1][2] = max(right, rules[-1][2])
        else:
            rules.append([height, left, right])
    return [Rect(left, 2 * height, right, 2 * height) for height, left, right in rules if right - left > 100]


def _is_tabular(lines: list[Line], norms: Norms) -> bool:
    if sum(norms.fills_column(line) and not has_cells(line) for line in lines) > 1:
        return False
    if len(lines) > 12 and sum(line.running > 3 and not line.gaps for line in lines) > 0.8 * len(lines):
        return False  # A box of text in columns.
    if any(CAPTION.match(line.text) for line in lines[1:]):
        return False  # The space between two tables.
    if (
        len(lines) > 1
        and sum(line.running > 8 and not is_parted(line) for line in lines) > len(lines) / 2
        and not _side_by_side(lines)
    ):
        return False  # A boxed paragraph.
    return _side_by_side(lines) + sum(map(has_cells, lines)) >= max(1, 0.15 * len(lines))


def is_parted(line: Line) -> bool:
    """Whether it has a gap that is wider than two spaces after a full stop."""
    return any(
        line.extent(gap + 1, gap + 2)[0] - line.extent(gap - 1, gap)[1] > 1.5 * line.style.size
        for gap in line.gaps
    )


def _side_by_side(lines: list[Line]) -> int:
    return sum(
        abs(a.y - b.y) < a.style.size and (a.right < b.left or b.right < a.left) for a, b in pairwise(lines)
    )


def mark_cells(page: Page, norms: Norms) -> None:
    """Mark the lines between two rules of one width, if they stand in cells."""
    widths: dict[tuple[int, int], list[Rect]] = {}
    for rule in _rules(page.shapes):
        widths.setdefault((round(rule.left / 8), round(rule.right / 8)), []).append(rule)
    heights = [line.y for line in page.lines]
    for rules in widths.values():
        for upper, lower in pairwise(rules):
            between = page.lines[bisect_left(heights, upper.top) : bisect_left(heights, lower.top)]
            inside = [line for line in between if upper.left - 5 < line.left and line.right < upper.right + 5]
            sparse = lower.top - upper.top > 0.6 * page.height and len(rules) < 3
            if inside and not sparse and _is_tabular(inside, norms):
                for line in inside:
                    line.cell, line.band = True, max(line.band, (upper.top, upper.left))

"""Puts the lines of a table into rows and columns."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from nestsum.document import Reason
from nestsum.language.words import count_words
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.pdf.layout.ruled_tables import cell_gaps
from nestsum.reading.formats.pdf.locating import Anchor, Locator, omitted_lines
from nestsum.reading.formats.pdf.page_parts import Line
from nestsum.reading.formats.pdf.patterns import ends_sentence
from nestsum.reading.formats.pdf.spelling import Speller

_FIGURES = re.compile(r"\W*\d[\d\W]*")
_MAX_COLUMNS, _MAX_HEADER_ROWS = 60, 3


class _Scrap(NamedTuple):
    """What one cell has on one line."""

    left: float
    right: float
    text: str
    anchor: Anchor


@dataclass(slots=True)
class _Row:
    cells: dict[int, list[_Scrap]]
    y: float
    ruled: bool
    """Whether a rule parts it from the row above."""


def _scraps(line: Line) -> Iterator[_Scrap]:
    for before, end in pairwise([-1, *cell_gaps(line), len(line.text)]):
        start = before + 1
        yield _Scrap(*line.extent(start, end), line.text[start:end], Anchor(0, line, start, end))


def _baselines(lines: list[Line]) -> list[list[_Scrap]]:
    found: list[list[_Scrap]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not found or line.y - found[-1][0].anchor.line.y > 0.3 * line.style.size:
            found.append([])
        found[-1] += _scraps(line)
    return found


def _overlapped(scrap: _Scrap, columns: list[tuple[float, float]]) -> list[int]:
    return [n for n, (left, right) in enumerate(columns) if scrap.left <= right and left <= scrap.right]


def _columns(baselines: list[list[_Scrap]]) -> list[tuple[float, float]]:
    """The fullest lines say where the columns are. What reaches over several does not count."""
    columns: list[tuple[float, float]] = []
    for scrap in (scrap for row in sorted(baselines, key=len)[::-1] for scrap in row):
        under = _overlapped(scrap, columns)
        if len(under) == 1:
            left, right = columns[under[0]]
            columns[under[0]] = min(left, scrap.left), max(right, scrap.right)
        elif not under and len(columns) < _MAX_COLUMNS:
            columns.append((scrap.left, scrap.right))
    return sorted(columns)


def _wraps(above: list[_Scrap], scrap: _Scrap) -> bool:
    last = above[-1].text
    runs_on = scrap.text[0].islower() and last.count(" ") > 2 and not ends_sentence(last)
    return runs_on or (last[-1] in "-," and len(last) > 3 and not _FIGURES.fullmatch(scrap.text))


def _continues(row: _Row, cells: dict[int, list[_Scrap]], line: Line, wrapped: float) -> bool:
    """Whether a line under no rule is more of the same row. `wrapped` is the drop of one that is."""
    drop = (line.y - row.y) / line.style.size
    if drop > 2.2:
        return False
    if drop < 0.8 or any(_wraps(row.cells[n], scraps[0]) for n, scraps in cells.items() if n in row.cells):
        return True
    if any(
        n in row.cells and _FIGURES.fullmatch(scraps[0].text) and scraps[0].text[0] not in "(["
        for n, scraps in cells.items()
    ):
        return False
    if 0 not in cells or drop < wrapped:
        return True
    opening = cells[0][0].text[0]
    return (opening.islower() or opening == "(") and len(cells) < len(row.cells)


def _drop_within_row(baselines: list[list[_Scrap]]) -> float:
    """In ems. It tells only where rules or more space part the rows."""
    lines = [scraps[0].anchor.line for scraps in baselines]
    if len({line.band for line in lines}) > max(2, len(lines) / 5):
        return math.inf
    drops = [drop for a, b in pairwise(lines) if (drop := (b.y - a.y) / b.style.size) > 0.8]
    tight = min(drops, default=0)
    return 1.15 * tight if sum(drop > 1.3 * tight for drop in drops) > max(1, len(drops) / 8) else 0


def _rows(lines: list[Line]) -> tuple[list[_Row], list[tuple[float, float]]]:
    baselines = _baselines(lines)
    columns = _columns(baselines)
    wrapped = _drop_within_row(baselines)
    rows: list[_Row] = []
    band = baselines[0][0].anchor.line.band
    for scraps in baselines:
        cells: dict[int, list[_Scrap]] = {}
        for scrap in sorted(scraps, key=lambda scrap: scrap.left):
            cells.setdefault((_overlapped(scrap, columns) or [len(columns) - 1])[0], []).append(scrap)
        line = scraps[0].anchor.line
        ruled, band = line.band != band, line.band
        if rows and not ruled and _continues(rows[-1], cells, line, wrapped):
            for number, more in cells.items():
                rows[-1].cells.setdefault(number, []).extend(more)
            rows[-1].y = line.y
        else:
            rows.append(_Row(cells, line.y, ruled))
    return rows, columns


def _header_length(rows: list[_Row]) -> int:
    """The rows that name the columns. A rule, bold type or the figures below set them apart."""

    def figures(row: _Row) -> int:
        return sum(bool(_FIGURES.fullmatch(scraps[0].text)) for n, scraps in row.cells.items() if n)

    def bold(row: _Row) -> bool:
        return all(scraps[0].anchor.line.style.bold for scraps in row.cells.values())

    if len(rows) < 2 or max(len(row.cells) for row in rows[:_MAX_HEADER_ROWS]) < 2:
        return 0
    ruled = [n for n, row in enumerate(rows) if row.ruled]
    length = ruled[0] if ruled and ruled[0] <= _MAX_HEADER_ROWS else 1
    # A heading over a group of columns has a rule of its own under it.
    if length + 1 in ruled and len(rows[0].cells) < len(rows[length].cells) and not figures(rows[length]):
        length += 1
    if bold(rows[0]) and not bold(rows[length]):
        return length
    if any(figures(row) > len(row.cells) / 3 for row in rows[:length]):
        return 0
    set_apart = bool(ruled) and ruled[0] <= length and len(ruled) < len(rows) - 1
    return length if set_apart or any(figures(row) > 1 for row in rows[length : length + 3]) else 0


def _block(row: _Row, width: int, names: tuple[str, ...] | None, speller: Speller, scholarly: bool) -> Block:
    """`names` is None for a row of the header."""
    anchors: list[Anchor] = []
    cells, offset = [], 0
    for scraps in (row.cells.get(number, []) for number in range(width)):
        text, starts = speller.join([scrap.text for scrap in scraps])
        anchors += (
            scrap.anchor._replace(start=offset + at) for scrap, at in zip(scraps, starts, strict=False)
        )
        cells.append(text)
        offset += len(text) + len(" | ")
    text, pages, locate = " | ".join(cells), ((0, anchors[0].line.page),), Locator(anchors)
    if names is None:
        return Block(Kind.OMITTED, text, pages=pages, reason=Reason.TABLE, locate=locate)
    # In a paper, only a sentence beside a row's label is prose. The rest is entries and notes.
    labelled = 0 < count_words(cells[0]) < 9 and any(map(ends_sentence, cells[1:]))
    reason = Reason.TABLE if scholarly and not labelled else None
    return Block(Kind.ROW, text, pages=pages, reason=reason, cells=tuple(cells), columns=names, locate=locate)


def table_blocks(lines: list[Line], speller: Speller, scholarly: bool) -> list[Block]:
    """A ROW for each row, with the names of its columns if the table has a header."""
    rows, columns = _rows(lines)
    length = _header_length(rows)
    names: list[list[str]] = [[] for _ in columns] if length else []
    for scrap in (scrap for row in rows[:length] for scraps in row.cells.values() for scrap in scraps):
        for number in _overlapped(scrap, columns):
            names[number].append(scrap.text)
    header = tuple(speller.join(parts)[0] for parts in names)
    if 2 * len(set(filter(None, header))) < len(header):  # It heads a group of rows, not the columns.
        header, length = (), 0
    filled = sum(len(row.cells) for row in rows) / (len(rows) * len(columns))
    if not header and filled < 0.34 and all(line.running < 4 for line in lines):
        return [omitted_lines(lines, Reason.FIGURE)]  # The axes and labels of a chart.
    return [
        _block(row, len(columns), None if n < length else header, speller, scholarly)
        for n, row in enumerate(rows)
    ]

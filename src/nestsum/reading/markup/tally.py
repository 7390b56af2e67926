"""Counts the markup of a document before it is parsed, as a tree takes many times the bytes of its source."""

from nestsum.errors import InputError
from nestsum.reading.limits import MAX_CELLS, MAX_ELEMENTS, MAX_PARAGRAPHS, MAX_ROWS, check_count

_CELL_TAGS = (b"<td", b"<th>", b"<th ", b"<TD", b"<TH>", b"<TH ")


def count_elements(markup: bytes) -> int:
    return markup.count(b"<") - markup.count(b"</")


def check_paragraphs(count: int) -> None:
    check_count(count, MAX_PARAGRAPHS, "paragraphs")


def check_cells(cells: int, rows: int) -> None:
    check_count(cells, MAX_CELLS, "table cells")
    check_count(rows, MAX_ROWS, "table rows")


class Tally:
    """One for each document, so that the limits hold for all of its parts together."""

    def __init__(self) -> None:
        self._elements = self._cells = self._rows = 0

    def add(self, markup: bytes) -> None:
        """Count markup that is to be held as a tree."""
        cells = sum(map(markup.count, _CELL_TAGS))
        filled = cells - markup.count(b"<td></td>") - markup.count(b"<td/>")
        attributes = markup.count(b'="') + markup.count(b"='")
        self.count(
            count_elements(markup) + attributes // 2 - 2 * filled,
            cells,
            markup.count(b"<tr>") + markup.count(b"<tr "),
        )
        check_paragraphs(markup.count(b"<p>") - 2 * cells)

    def count(self, elements: int, cells: int, rows: int) -> None:
        self._elements += elements
        self._cells += cells
        self._rows += rows
        check_cells(self._cells, self._rows)
        if self._elements > MAX_ELEMENTS:
            raise InputError(
                f"its markup is over the limit of {MAX_ELEMENTS:,} elements: "
                "split it into parts, or save it as plain text"
            )

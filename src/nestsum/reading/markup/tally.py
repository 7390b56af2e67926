"""Counts the markup of a document before it is parsed, as a tree takes many times the bytes of its source."""

from nestsum.errors import InputError
from nestsum.reading.limits import MAX_CELLS, MAX_ELEMENTS, MAX_PARAGRAPHS, check_count

_CELL_TAGS = (b"<td", b"<th>", b"<th ", b"<TD", b"<TH>", b"<TH ")


def count_elements(markup: bytes) -> int:
    return markup.count(b"<") - markup.count(b"</")


def check_paragraphs(count: int) -> None:
    check_count(count, MAX_PARAGRAPHS, "paragraphs")


def check_cells(count: int) -> None:
    check_count(count, MAX_CELLS, "table cells")


class Tally:
    """One for each document, so that the limits hold for all of its parts together."""

    def __init__(self) -> None:
        self._elements = self._cells = 0

    def add(self, markup: bytes) -> None:
        """Count markup that is to be held as a tree."""
        cells = sum(map(markup.count, _CELL_TAGS))
        filled = cells - markup.count(b"<td></td>") - markup.count(b"<td/>")
        attributes = markup.count(b'="') + markup.count(b"='")
        self.count(count_elements(markup) + attributes // 2 - 2 * filled, cells)
        check_paragraphs(markup.count(b"<p>") - 2 * cells)

    def count(self, elements: int, cells: int) -> None:
        self._elements += elements
        self._cells += cells
        check_cells(self._cells)
        if self._elements > MAX_ELEMENTS:
            raise InputError(
                f"its markup is over the limit of {MAX_ELEMENTS:,} elements: "
                "split it into parts, or save it as plain text"
            )

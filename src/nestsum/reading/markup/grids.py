"""The table model that HTML and JATS share: `tr`, `th` and `td`, with spans."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from nestsum.reading.markup.cells import (
    LAYOUT_ROWS,
    SAMPLE_ROWS,
    Cell,
    Table,
    could_name_columns,
    holds_prose,
    span,
)
from nestsum.reading.markup.elements import Element, text_of
from nestsum.reading.markup.flow import Flow
from nestsum.reading.markup.line import finished

# JATS also takes in the OASIS model.
_ROWS = ("tr", "row")
_GROUPS = ("thead", "tbody", "tfoot", "tgroup", "form")


def is_layout(table: Element) -> bool:
    """Whether a table of a web page only places its text."""
    if next(islice(_parts(table), LAYOUT_ROWS, None), None) is not None:
        return False
    rows = [list(part) for part in islice(_parts(table), SAMPLE_ROWS) if part.tag == "tr"]
    if table.get("role") == "presentation" or max(map(len, rows), default=0) < 2:
        return table.find("thead") is None
    if any(sum(cell.tag == "th" for cell in row) > 1 for row in rows):
        return False
    cells = [cell for row in rows for cell in row]
    if any(next(cell.iterdescendants("table", "h1", "h2", "h3"), None) is not None for cell in cells):
        return True
    return holds_prose(map(text_of, cells))


def write_table(
    flow: Flow, element: Element, write: Callable[[Element], None], is_bold: Callable[[Element], bool]
) -> None:
    """`write` adds a part of the table to the flow, be it a cell or a caption."""
    table = Table(flow)
    is_first = True
    for part in _parts(element):
        if part.tag not in _ROWS:
            write(part)
            continue
        cells = [
            Cell(flow.cell(partial(write, cell)), span(cell.get("colspan")), span(cell.get("rowspan")))
            if len(cell) or cell.keys()
            else Cell(finished(cell.text or ""))
            for cell in part
        ]
        texts = [cell.text for cell in cells]
        is_header = table.takes_header and (
            next(part.iterancestors("thead", "table"), element).tag == "thead"
            or all(cell.tag == "th" or not text for cell, text in zip(part, texts, strict=True))
        )
        if is_first and not is_header and part.getnext() is not None:
            is_header = could_name_columns(texts) or all(is_bold(cell) for cell in part if text_of(cell))
        is_first &= not any(texts)
        table.row(cells, is_header=is_header)
        _keep_strays(flow, part, *part)
    _keep_strays(flow, element, *element.iterchildren(*_GROUPS))
    flow.picture()


def _keep_strays(flow: Flow, *elements: Element) -> None:
    """Text between cells is a slip, which a browser shows beside the table."""
    parent, *children = elements
    for text in (parent.text, parent.tail if parent.tag in _ROWS else None, *[one.tail for one in children]):
        if text and not text.isspace():
            flow.add(text)
            flow.end()


def _parts(element: Element) -> Iterator[Element]:
    for child in element:
        if child.tag in _GROUPS:
            yield from _parts(child)
        else:
            yield child

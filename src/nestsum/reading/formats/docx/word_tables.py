"""The tables of a Word file: as rows if they hold data, and as their paragraphs if they only lay out text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from nestsum.reading.blocks import Block
from nestsum.reading.formats.docx.formatting import Format, attribute, is_on
from nestsum.reading.formats.docx.wordml import (
    Item,
    Paragraph,
    Role,
    write_runs,
)
from nestsum.reading.markup.cells import (
    SAMPLE_ROWS,
    Cell,
    Table,
    could_name_columns,
    holds_prose,
    repeatable,
    span,
)
from nestsum.reading.markup.elements import Element, local_name
from nestsum.reading.markup.flow import Flow
from nestsum.reading.markup.line import finished
from nestsum.reading.markup.stream import Stream


@dataclass(slots=True)
class _Row:
    cells: list[list[Item]]
    widths: list[int]
    continued: set[int]
    """The cells that are merged with the one above."""
    is_header: bool


class Tables:
    def __init__(self, content: Callable[[Element], Iterator[Item]]) -> None:
        self._content = content
        self._flow = Flow()

    def read(self, table: Element, stream: Stream | None) -> Iterator[Item]:
        rows = self._rows(table, stream)
        sample = list(islice(rows, SAMPLE_ROWS))
        if not sample:
            return
        names = list(map(_text, sample[0].cells))
        is_labelled = sample[0].is_header or all(map(_is_label, sample[0].cells))
        has_header = is_labelled and len(names) > 1 and len(sample) > 1
        cells = [cell for row in sample for cell in row.cells]
        is_layout = all(len(row.cells) < 2 for row in sample) or any(map(_has_heading, cells[len(names) :]))
        if not has_header and (is_layout or holds_prose(map(_text, cells))):
            yield from (item for row in chain(sample, rows) for cell in row.cells for item in cell)
            return
        sample[0].is_header = has_header or (len(sample) > 1 and could_name_columns(names))
        yield Paragraph([], Format(), has_picture=True)
        writer, above = Table(self._flow), dict[int, str]()
        for row in chain(sample, rows):
            data, column = [], 0
            for at, (cell, width) in enumerate(zip(row.cells, row.widths, strict=True)):
                text = self._cell(cell) or (repeatable(above.get(column, "")) if at in row.continued else "")
                above[column] = text
                data.append(Cell(text, width))
                column += width
            writer.row(data, is_header=row.is_header)
            yield from self._flow.take()
        yield Paragraph([], Format(), has_picture=True)

    def _rows(self, table: Element, stream: Stream | None) -> Iterator[_Row]:
        for child in stream.children(table) if stream else table:
            if local_name(child) != "tr":
                yield from (
                    self._rows(child, stream) if local_name(child).startswith(("sdt", "customXml")) else ()
                )
                continue
            element = stream.whole(child) if stream else child
            row = _Row([], [], set(), is_on(_settings(element).get("tblHeader")))
            for cell in _cells(element):
                settings = _settings(cell)
                merge = settings.get("vMerge")
                if merge is not None and attribute(merge) != "restart":
                    row.continued.add(len(row.cells))
                row.cells.append(list(self._content(cell)))
                row.widths.append(span(attribute(settings.get("gridSpan"))))
            yield row

    def _cell(self, items: list[Item]) -> str:
        first = items[0] if len(items) == 1 else None
        if isinstance(first, Paragraph) and not first.reason and all(r.role is Role.TEXT for r in first.runs):
            return finished(first.text)

        def write() -> None:
            for item in items:
                if isinstance(item, Block):
                    self._flow.insert(item)
                elif item.reason:
                    self._flow.omit(item.text, item.reason)
                else:
                    write_runs(self._flow, item.runs)
                    self._flow.end()

        return self._flow.cell(write)


def _settings(element: Element) -> dict[str, Element]:
    """Those of a row or a cell, which stand before its content."""
    settings = {}
    for child in element:
        if local_name(child) not in ("tblPrEx", "trPr", "tcPr"):
            break
        for setting in child:
            settings[local_name(setting)] = setting
    return settings


def _cells(element: Element) -> Iterator[Element]:
    for child in element:
        if local_name(child) == "tc":
            yield child
        else:
            yield from _cells(child)


def _text(cell: list[Item]) -> str:
    return " ".join(item.text for item in cell if isinstance(item, Paragraph)).strip()


def _is_label(cell: list[Item]) -> bool:
    runs = [run for item in cell if isinstance(item, Paragraph) for run in item.runs if run.text.strip()]
    return all(run.format.bold for run in runs) and sum(len(run.text) for run in runs) < 60


def _has_heading(cell: list[Item]) -> bool:
    return any(isinstance(item, Paragraph) and item.format.outline for item in cell)

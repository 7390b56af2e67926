"""The tables of a Word file: as rows if they hold data, and as their paragraphs if they only lay out text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, islice, pairwise

from lxml import etree

from nestsum.reading.blocks import Block
from nestsum.reading.formats.docx.formatting import Format, attribute, is_on
from nestsum.reading.formats.docx.wordml import (
    Item,
    Paragraph,
    Role,
    write_runs,
)
from nestsum.reading.limits import check_length
from nestsum.reading.markup.cells import (
    LAYOUT_ROWS,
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
from nestsum.reading.markup.symbols import is_symbol_font

_TEXT = re.compile(rb">[^<]+</(?:\w+:)?t>")
# Word gives each row, paragraph and run the number of its revision.
_REVISION = re.compile(rb'="(?<!val=")[0-9A-F]{8}"')
_MOST_SHAPES, _LONGEST_SHAPE = 500, 50_000

_Shape = list[tuple[int, int, int, bool]]
"""For each cell of a row of plain text: the span of its runs, its width, and whether it is merged."""


@dataclass(slots=True)
class _Row:
    cells: list[list[Item]]
    widths: list[int]
    continued: list[bool]
    """Whether each cell is merged with the one above."""
    is_header: bool


class Tables:
    def __init__(self, content: Callable[[Element], Iterator[Item]]) -> None:
        self._content = content
        self._flow = Flow()
        self._shapes: dict[bytes, _Shape] = {}
        self._characters = 0

    def read(self, table: Element, stream: Stream | None) -> Iterator[Item]:
        elements = _row_elements(table, stream)
        sample = list(map(self._row, islice(elements, SAMPLE_ROWS)))
        if not sample:
            return
        names = list(map(_text, sample[0].cells))
        is_labelled = sample[0].is_header or all(map(_is_label, sample[0].cells))
        has_header = is_labelled and len(names) > 1 and len(sample) > 1
        cells = [cell for row in sample for cell in row.cells]
        is_layout = all(len(row.cells) < 2 for row in sample) or any(map(_has_heading, cells[len(names) :]))
        if not has_header and (is_layout or holds_prose(map(_text, cells))):
            rows = chain(sample, map(self._row, islice(elements, LAYOUT_ROWS)))
            yield from (item for row in rows for cell in row.cells for item in cell)
            if not (sample := list(map(self._row, islice(elements, 1)))):
                return
        sample[0].is_header = has_header or (len(sample) > 1 and could_name_columns(names))
        yield Paragraph([], Format(), has_picture=True)
        writer, above = Table(self._flow), dict[int, str]()
        rows_of_cells = chain(
            (self._data(row, above) for row in sample), (self._data_row(one, above) for one in elements)
        )
        for data, is_header in rows_of_cells:
            writer.row(data, is_header=is_header)
            yield from self._flow.take()
        yield Paragraph([], Format(), has_picture=True)

    def _data(self, row: _Row, above: dict[int, str]) -> tuple[list[Cell], bool]:
        """With whether it is a header."""
        cells = zip(map(self._cell, row.cells), row.widths, row.continued, strict=True)
        return _filled(cells, above), row.is_header

    def _data_row(self, element: Element, above: dict[int, str]) -> tuple[list[Cell], bool]:
        """The rows of a long table differ only in their text, so the markup of each kind is read once."""
        markup = _REVISION.sub(b"", _TEXT.sub(b">.", etree.tostring(element, with_tail=False)))
        texts = [text for run in element.iter("{*}t") if (text := run.text)]
        if shape := self._shapes.get(markup):
            self._characters += sum(map(len, texts))
            check_length(self._characters)
            cells = [(finished("".join(texts[a:b])), width, continued) for a, b, width, continued in shape]
            return _filled(cells, above), False
        row = self._row(element)
        if shape is None and len(self._shapes) < _MOST_SHAPES and len(markup) < _LONGEST_SHAPE:
            self._shapes[markup] = _shape(row, texts)
        return self._data(row, above)

    def _row(self, element: Element) -> _Row:
        row = _Row([], [], [], is_on(_settings(element).get("tblHeader")))
        for cell in _cells(element):
            settings = _settings(cell)
            merge = settings.get("vMerge")
            row.continued.append(merge is not None and attribute(merge) != "restart")
            row.cells.append(list(self._content(cell)))
            row.widths.append(span(attribute(settings.get("gridSpan"))))
        return row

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


def _filled(cells: Iterable[tuple[str, int, bool]], above: dict[int, str]) -> list[Cell]:
    """A cell that is merged with the one above repeats its name. `above` is kept up to date, by column."""
    data, column = [], 0
    for own, width, is_continued in cells:
        text = above[column] = own or (repeatable(above.get(column, "")) if is_continued else "")
        data.append(Cell(text, width))
        column += width
    return data


def _row_elements(table: Element, stream: Stream | None) -> Iterator[Element]:
    for child in stream.children(table) if stream else table:
        if (name := local_name(child)) == "tr":
            yield stream.whole(child) if stream else child
        elif name.startswith(("sdt", "customXml")):
            yield from _row_elements(child, stream)


def _shape(row: _Row, texts: list[str]) -> _Shape:
    """Empty unless the row was read as just these texts, and would be whatever they said."""
    if row.is_header or any(len(cell) > 1 for cell in row.cells):
        return []
    cells = []
    for item in (cell[0] if cell else Paragraph([], Format()) for cell in row.cells):
        if not isinstance(item, Paragraph) or item.reason or item.has_picture:
            return []
        cells.append(item.runs)
    runs = list(chain.from_iterable(cells))
    if [run.text for run in runs] != texts or any(
        run.role is not Role.TEXT or run.format.lifted or is_symbol_font(run.format.font) for run in runs
    ):
        return []
    spans = pairwise(accumulate(map(len, cells), initial=0))
    return [
        (*ends, width, continued)
        for ends, width, continued in zip(spans, row.widths, row.continued, strict=True)
    ]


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

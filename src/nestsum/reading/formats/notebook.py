"""Jupyter notebooks. The Markdown cells are the text, and code and its output are on record."""

from typing import Any

import msgspec

from nestsum.document import Reason
from nestsum.errors import InputError
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.decoding import decode
from nestsum.reading.formats.front_matter import other_fields, split_front_matter
from nestsum.reading.formats.markdown import check_markdown, read_fragment
from nestsum.reading.limits import MAX_ELEMENTS, MAX_NOTEBOOK_CELLS, check_count
from nestsum.reading.markup.cover import promote_title
from nestsum.reading.markup.flow import Flow
from nestsum.reading.metadata import stated_in

_Lines = str | list[str]


class _Data(msgspec.Struct, rename={"markdown": "text/markdown", "plain": "text/plain"}):
    markdown: _Lines = ""
    plain: _Lines = ""


class _Output(msgspec.Struct):
    text: _Lines = ""
    traceback: list[str] = []
    data: _Data = msgspec.field(default_factory=_Data)


class _Cell(msgspec.Struct):
    cell_type: str
    source: _Lines = ""
    outputs: list[_Output] = []
    # Of version 3.
    input: _Lines = ""
    level: int = 1


class _Metadata(msgspec.Struct):
    title: Any = None
    authors: Any = None
    author: Any = None
    date: Any = None


class _Sheet(msgspec.Struct):
    cells: list[_Cell] = []


class _Notebook(_Sheet):
    worksheets: list[_Sheet] = []
    metadata: _Metadata = msgspec.field(default_factory=_Metadata)


def read_notebook(data: bytes) -> Reading:
    check_count(data.count(b'"cell_type"'), MAX_NOTEBOOK_CELLS, "cells")
    check_count(data.count(b'",') + data.count(b"},"), 2 * MAX_ELEMENTS, "lines")
    try:
        text = decode(data, "utf-8" if data.startswith(b"{") and b"\0" not in data[:4] else None)
        notebook = msgspec.json.decode(text.lstrip("\ufeff"), type=_Notebook)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"this notebook is damaged or cut short ({error}): save it again") from None
    cells = [cell for sheet in (notebook, *notebook.worksheets) for cell in sheet.cells]
    fields = msgspec.structs.asdict(notebook.metadata)
    blocks: list[Block] = []
    if cells and cells[0].cell_type in ("raw", "markdown"):
        # Quarto's front matter.
        front, header, cells[0].source = split_front_matter(_text(cells[0].source))
        fields |= front
        blocks += (
            Block(Kind.OMITTED, field, reason=Reason.FRONT_MATTER) for field in other_fields(header, front)
        )
        if isinstance(abstract := front.get("abstract"), str):
            blocks.append(Block(Kind.ABSTRACT, abstract))
    pieces = [piece for cell in cells for piece in _pieces(cell) if piece[0].strip()]
    check_markdown("\n\n".join(text for text, is_prose in pieces if is_prose))
    warnings = []
    for text, is_prose in pieces:
        reading = read_fragment(text, cites=False) if is_prose else _code(text)
        blocks += reading.blocks
        warnings += reading.warnings
    if isinstance(title := fields["title"], str) and title.strip():
        blocks = [Block(Kind.TITLE, title), *(b for b in blocks if (b.kind, b.text) != (Kind.HEADING, title))]
    return Reading(promote_title(blocks), warnings, **stated_in(fields))


def _pieces(cell: _Cell) -> list[tuple[str, bool]]:
    """Its texts, and whether each is Markdown."""
    mark = "#" * min(cell.level, 6) + " " if cell.cell_type == "heading" else ""
    pieces = [(mark + _text(cell.source or cell.input), cell.cell_type in ("markdown", "heading"))]
    for output in cell.outputs:
        shown = output.data.markdown or output.data.plain or output.text or "\n".join(output.traceback)
        pieces.append((_text(shown), bool(output.data.markdown)))
    return pieces


def _text(lines: _Lines) -> str:
    return "".join(lines).replace("\r\n", "\n")


def _code(text: str) -> Reading:
    flow = Flow()
    flow.omit(text, Reason.CODE)
    return Reading(flow.blocks)

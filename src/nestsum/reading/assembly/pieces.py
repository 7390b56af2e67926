"""Lays a reader's blocks out in one text. A table row gets its column names, and gives up its prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, repeat
from typing import TypeVar

from nestsum.document import Box, Reason
from nestsum.language.scripts import FULL_STOPS
from nestsum.reading.assembly.builder import Unit
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.limits import MAX_CHARACTERS, MAX_SENTENCES, check_count, check_length
from nestsum.reading.prose import is_prose_cell

_SEPARATOR = "\n\n"
_NOT_IN_TEXT = (Reason.FURNITURE, Reason.CUE, Reason.CLUTTER, Reason.COMMENT, Reason.DELETED)
_LONGEST_COLUMN_NAME = 80
_MOST_WITH_COLUMN_NAMES = 2 * MAX_CHARACTERS
_STOPS = (". ", ".\n", *"!?•", *FULL_STOPS)
_Mark = TypeVar("_Mark")


@dataclass(slots=True)
class Piece:
    """A block in its place in the document's text, and what assembly has decided about it."""

    block: Block
    start: int
    reason: Reason | None = None
    """Why all of it is left out."""
    is_matter: bool = False
    """Whether `include_matter` takes it back in."""
    is_cell: bool = False
    row: Unit | None = None
    """A ROW with its column names. Its block's text is then only the cells that are not prose."""

    def unit(self, text: str, start: int, end: int) -> Unit:
        """`text` is the tidied span of the block."""
        block = self.block
        if not (block.locate or block.times or block.sources or block.pages):
            return Unit(text, self.start + start, self.start + end, None, (), block.speaker)
        boxes = block.locate(start, end) if block.locate else ()
        time = _mark_at(block.times, start)
        span = self._source(start), self._source(end - 1) + 1
        return Unit(text, *span, self.page(start), boxes, block.speaker, time)

    def _source(self, offset: int) -> int:
        marks = self.block.sources
        own, source = marks[bisect_right(marks, (offset + 1,)) - 1] if marks else (0, self.start)
        return source + offset - own

    def page(self, offset: int = 0) -> int | None:
        return _mark_at(self.block.pages, offset)


def _mark_at(marks: Sequence[tuple[int, _Mark]], offset: int) -> _Mark | None:
    """The page or time in force at an offset."""
    if not marks:
        return None
    return marks[max(0, bisect_right(marks, offset, key=lambda mark: mark[0]) - 1)][1]


def lay_out(reading: Reading) -> tuple[str, list[Piece]]:
    """The document's text, and the pieces in reading order."""
    in_place = reading.text is not None
    check_length(sum(len(block.text) for block in reading.blocks))
    _check_sentences([block.text for block in reading.blocks if block.kind not in (Kind.ROW, Kind.OMITTED)])
    texts: list[str] = []
    pieces: list[Piece] = []
    length = named_length = 0
    for index, block in enumerate(reading.blocks):
        start, text = reading.starts[index] if in_place else length, block.text
        if block.kind is Kind.ROW:
            named = _with_column_names(block)
            named_length += len(named)
            check_count(named_length, _MOST_WITH_COLUMN_NAMES, "characters in rows, with their column names")
            text = text if in_place else named
            pieces += _row_pieces(block, named, start, start + len(text), in_place)
        else:
            pieces.append(
                Piece(block, start, _stated_reason(block), block.kind in (Kind.ABSTRACT, Kind.MATTER))
            )
        if not in_place and (block.kind is not Kind.OMITTED or block.reason not in _NOT_IN_TEXT):
            texts.append(text)
            length += len(text) + len(_SEPARATOR)
    return _SEPARATOR.join(texts) if reading.text is None else reading.text, pieces


def _check_sentences(texts: list[str]) -> None:
    """By their stops, since splitting is what takes the time. Only a long text can have too many."""
    text = " ".join(texts) if sum(map(len, texts)) > 2 * MAX_SENTENCES else ""
    check_count(sum(text.count(stop) for stop in _STOPS if stop[0] in text), MAX_SENTENCES, "sentences")


def _stated_reason(block: Block) -> Reason | None:
    if block.kind is Kind.ABSTRACT:
        return Reason.ABSTRACT
    if block.kind in (Kind.MATTER, Kind.OMITTED):
        return block.reason or (Reason.STATEMENT if block.kind is Kind.MATTER else Reason.LABEL)
    return None


@lru_cache(maxsize=16)
def _labels(columns: tuple[str, ...]) -> tuple[str, ...]:
    names = (column.rstrip(": ") for column in columns)
    return tuple(f"{name}: " if 0 < len(name) <= _LONGEST_COLUMN_NAME else "" for name in names)


def _labelled(row: Block) -> Iterator[tuple[str, str]]:
    return zip(chain(_labels(row.columns[: len(row.cells)]), repeat("")), row.cells, strict=False)


def _with_column_names(row: Block) -> str:
    """As "Plan: Pro; Price: $20"."""
    if not any(row.columns) or not row.cells:
        return row.text
    return "; ".join([label + cell for label, cell in _labelled(row) if cell])


def _named_offsets(row: Block) -> Iterator[int]:
    """Where each cell stands in the row with its column names."""
    length = 0
    for label, cell in _labelled(row):
        yield length + len(label)
        length += len(label) + len(cell) + len("; ") if cell else 0


def _cell_offsets(row: Block) -> Iterator[int]:
    """Where each cell stands in the row's own text, or -1."""
    position = 0
    for cell in row.cells:
        found = row.text.find(cell, position)
        position = found + len(cell) if found >= 0 else position
        yield found


def _row_pieces(row: Block, named: str, start: int, end: int, in_place: bool) -> list[Piece]:
    """The row, then each cell that holds prose."""
    piece = Piece(row, start, Reason.TABLE)
    whole = piece.unit(" ".join(named.split()), 0, len(row.text))
    piece.row = whole if row.sources else whole._replace(end=end)
    if row.reason or not any(map(is_prose_cell, "\n".join(row.cells).split("\n"))):
        return [piece]
    own = list(_cell_offsets(row))
    offsets = own if in_place or not any(row.columns) else _named_offsets(row)
    prose, rest = [], []
    for cell, in_row, in_text in zip(row.cells, own, offsets, strict=True):
        # A cell's paragraphs are its lines.
        for line in re.finditer(".+", cell):
            if in_row >= 0 and is_prose_cell(line[0]):
                block = _cell_block(piece, line[0], in_row + line.start())
                at = block.sources[0][1] if block.sources else start + in_text + line.start()
                prose.append(Piece(block, at, is_cell=True))
            else:
                rest.append(line[0])
    piece.block = Block(Kind.ROW, " | ".join(rest), pages=row.pages, columns=row.columns)
    return [piece, *prose]


def _cell_block(row: Piece, cell: str, offset: int) -> Block:
    page, in_row = row.page(offset), row.block.locate

    def locate(start: int, end: int) -> tuple[Box, ...]:
        return in_row(offset + start, offset + end) if in_row else ()

    sources = tuple((own - offset, at) for own, at in row.block.sources if 0 <= own - offset < len(cell))
    return Block(Kind.PARAGRAPH, cell, pages=((0, page),) if page else (), locate=locate, sources=sources)

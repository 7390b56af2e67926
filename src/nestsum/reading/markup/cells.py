"""Tables: whether one only lays out text, and if it holds data, its rows with their columns' names."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.words import count_words
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.markup.evidence import is_running_text
from nestsum.reading.markup.flow import Flow

SAMPLE_ROWS = 50
"""A table is judged by its first rows."""
LAYOUT_ROWS = 2000
"""A longer table holds data, whatever its cells say."""
_PROSE_CELL_WORDS = 20
_LONGEST_NAME = 60
_WIDEST_SPAN = 100
_HEADER_ROWS = 4


class Cell(NamedTuple):
    text: str
    width: int = 1
    height: int = 1


def span(value: str | None) -> int:
    """The number of rows or columns that an attribute gives."""
    return max(1, min(int(value[:4]), _WIDEST_SPAN)) if value and value.isdecimal() else 1


def holds_prose(cells: Iterable[str]) -> bool:
    """Whether a table only lays out text: most of it stands in cells that hold sentences."""
    texts = [text for cell in cells if (text := cell.strip())]
    long = [text for text in texts if count_words(text) >= _PROSE_CELL_WORDS or len(texts) == 1]
    sentences = [text for text in texts if is_stopped(text) and len(text) > 25]
    total = sum(map(len, texts))
    return 2 * sum(map(len, long)) > total or 4 * sum(map(len, sentences)) > 3 * total


def could_name_columns(texts: Sequence[str]) -> bool:
    """For a first row that is not marked. With two columns it is as often a form's first field."""
    return (
        len(texts) > 2 and all(texts[1:]) and all(len(t) < 30 and not any(map(str.isdigit, t)) for t in texts)
    )


class Table:
    """Writes the rows of one data table."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._names: dict[int, str] = {}
        self._from_above: dict[int, Cell] = {}
        self._columns: tuple[str, ...] = ()
        self._rows = 0
        self._has_data = False
        flow.picture()

    @property
    def takes_header(self) -> bool:
        """Whether the next row can still name the columns."""
        return not self._has_data and self._rows < _HEADER_ROWS

    def row(self, cells: Sequence[Cell], *, is_header: bool = False) -> None:
        own, widths, heights = zip(*cells, strict=True) if cells else ((), (), ())
        # Most rows have no merged cell.
        is_simple = not self._from_above and sum(widths + heights) == 2 * len(cells)
        placed = dict(enumerate(cells)) if is_simple else self._place(cells)
        texts = own if is_simple else tuple(cell.text for cell in placed.values())
        if not any(own):
            return
        is_header &= self.takes_header
        self._rows += 1
        if is_header and not any(is_stopped(text) and is_running_text(text) for text in texts):
            self._flow.omit(" | ".join(own), Reason.TABLE)
            self._name(placed)
            return
        self._has_data = True
        if self._names and (columns := tuple(map(self._names.get, placed, repeat("")))) != self._columns:
            self._columns = columns
        self._flow.insert(Block(Kind.ROW, " | ".join(texts), cells=texts, columns=self._columns))

    def _name(self, placed: dict[int, Cell]) -> None:
        for start, cell in placed.items():
            name = " ".join(cell.text.split())
            for column in range(start, start + cell.width):
                if not (above := self._names.get(column, "")).endswith(name):
                    self._names[column] = f"{above} {name}".strip()

    def _place(self, cells: Sequence[Cell]) -> dict[int, Cell]:
        """Each cell by its first column. A name that spans rows is repeated in each."""
        above, placed, column = self._from_above, {}, 0
        for cell in cells:
            while column in above:
                placed[column] = above.pop(column)
                column += placed[column].width
            placed[column] = cell
            column += cell.width
        placed |= {at: cell for at, cell in above.items() if at >= column and cells}
        self._from_above = {
            at: Cell(repeatable(cell.text), cell.width, cell.height - 1)
            for at, cell in placed.items()
            if cell.height > 1 and at < _WIDEST_SPAN
        }
        return placed


def repeatable(text: str) -> str:
    return text if len(text) < _LONGEST_NAME and not is_stopped(text) else ""

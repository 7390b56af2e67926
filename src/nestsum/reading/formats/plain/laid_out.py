"""Reads the lines of a plain text that are laid out and not written: tables, contents, code, drawings."""

import re
from collections.abc import Iterator
from itertools import groupby

from nestsum.document import Reason
from nestsum.reading.blocks import Block, Kind
from nestsum.reading.formats.plain.text_lines import CODE, Line
from nestsum.reading.prose import CONTENTS_LINE, is_unstopped_statement, reads_as_prose

Placed = tuple[int, Block]
"""A block, after its offset in the text."""

_BAR = re.compile(r"(?<!\\)[|│]")
_GAP = re.compile(r" {2,}")
_RULE = re.compile(r"[-=+|:─━═│┌┐└┘├┤┬┴┼\s]+")


def omitted(text: str, start: int, end: int, reason: Reason) -> Placed:
    return start, Block(Kind.OMITTED, text[start:end], reason=reason)


def layout_blocks(text: str, lines: list[Line]) -> Iterator[Placed]:
    for reason, group in groupby(lines, _reason):
        alike = list(group)
        if reason is Reason.TABLE:
            yield from _tables(text, alike)
        elif reason is None:
            yield alike[0].start, Block(Kind.PARAGRAPH, text[alike[0].start : alike[-1].end])
        elif any(any(map(str.isalnum, line.text)) for line in alike):
            yield omitted(text, alike[0].start, alike[-1].end, reason)


def _reason(line: Line) -> Reason | None:
    """None for prose that only stands among such lines."""
    text = line.text
    if line.unseen:
        return line.unseen
    if CONTENTS_LINE.search(text[-60:]):
        return Reason.CONTENTS
    if _BAR.match(text) or _RULE.fullmatch(text):
        return Reason.TABLE
    is_code = CODE.search(text[:200]) is not None or text.startswith(("#", "```", "~~~"))
    if len(_cells(text)) > 1 and not is_code:
        return Reason.TABLE
    if reads_as_prose(text) and (not is_code or is_unstopped_statement(text)):
        return None
    if is_code or text[-1] in ":;{}":
        return Reason.CODE
    return Reason.TABLE if text[0].isalnum() else Reason.FIGURE


def _cells(line: str) -> tuple[str, ...]:
    cells = _BAR.split(line.strip("|│") if line[:2] != "||" else line[1:])
    if len(cells) == 1 and not _BAR.match(line):
        cells = line.split("\t") if "\t" in line else _GAP.split(line)
        return tuple(filter(None, map(str.strip, cells))) if "\t\t" in line else tuple(map(str.strip, cells))
    return tuple(map(str.strip, cells))


def _tables(text: str, lines: list[Line]) -> Iterator[Placed]:
    """A blank line ends a table, and the names of its columns with it."""
    first = 0
    for index in range(1, len(lines) + 1):
        if index == len(lines) or lines[index].after_blank:
            yield from _rows(text, lines[first:index])
            first = index


def _rows(text: str, lines: list[Line]) -> Iterator[Placed]:
    rows = [(line, _cells(line.text)) for line in lines if not _RULE.fullmatch(line.text)]
    is_boxed = all(len(cells) == 1 for _, cells in rows)
    if is_boxed and reads_as_prose(" ".join(cells[0] for _, cells in rows)):
        # A box drawn around a notice. Its sides part the lines, so each is a unit.
        yield from (
            (line.start + line.text.find(cell), Block(Kind.PARAGRAPH, cell)) for line, (cell,) in rows
        )
        return
    columns = rows[0][1] if _has_header(text, rows) else ()
    if columns:
        line = rows.pop(0)[0]
        yield omitted(text, line.start, line.end, Reason.TABLE)
    for line, cells in rows:
        # Where spaces part the cells, an empty one cannot be seen.
        fits = len(cells) == len(columns) or _BAR.search(line.text)
        yield line.start, Block(Kind.ROW, line.text, cells=cells, columns=columns if fits else ())


def _has_header(text: str, rows: list[tuple[Line, tuple[str, ...]]]) -> bool:
    if len(rows) < 2 or len(rows[0][1]) < 2:
        return False
    (first, names), (second, values) = rows[:2]
    if re.search("[-=─━═]{2}", text[first.end : second.start]):
        return True
    are_names = not any(name.endswith((":", ".")) or any(map(str.isdigit, name)) for name in names)
    # Two columns of words are more likely fields and their values.
    has_figures = all(any(map(str.isdigit, "".join(cells[1:]))) for _, cells in rows[1:4])
    return are_names and len(names) == len(values) and (has_figures or len(names) > 2)

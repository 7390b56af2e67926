"""Rows as a CSV or XLSX file, made in memory. No cell can act as a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence

from nestsum.errors import OptionError
from nestsum.render.escape import printable
from nestsum.render.grouping import locators
from nestsum.render.record import Sentence
from nestsum.summary import ROLES
from nestsum.table.rows import Row, columns

# Excel's limits. It counts a cell in UTF-16 units.
_MOST_ROWS, _LONGEST_CELL = 1_048_575, 32_000
_CUT = " […]"
_FORMULA_SIGN = "[=+@＝＋－＠-]"
_FORMULA_LINE = re.compile(f'^(?=[^\\S\\n]*"*{_FORMULA_SIGN})', re.MULTILINE)
# Where the decimal mark is a comma, Excel splits a CSV at semicolons and line breaks, whatever the quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(f'(?<=;)(?="*{_FORMULA_SIGN})')
_WIDTHS = {"id": 24, "title": 40, "authors": 28, "year": 7, "doi": 26, "abstract": 90, "summary": 90}
_USUAL_WIDTH = 55


def cells(row: Row, questions: Sequence[str]) -> list[str]:
    """A row's texts, in the order of `columns`. Each sentence or paragraph has a line of its own."""
    quoted = [row.summary, *(row.roles.get(role, []) for role in ROLES)]
    quoted += [row.answers.get(question, []) for question in questions]
    lines: list[Iterable[str]] = [
        [row.id],
        [row.title],
        ["; ".join(row.authors)],
        [str(row.year or "")],
        [row.doi],
        map(" ".join, row.abstract),
        *(map(_quotation, sentences) for sentences in quoted),
    ]
    texts = [_joined(cell) for cell in lines]
    notes = [
        f"the cell {name} is cut to what a spreadsheet can hold"
        for name, text in zip(columns(questions), texts, strict=False)
        if _cut(text) != text
    ]
    return list(map(_cut, [*texts, _joined([*notes, *row.warnings]), printable(row.error)]))


def _quotation(sentence: Sentence) -> str:
    place = ", ".join(locators(sentence)) or " › ".join(sentence.section)
    return f"{sentence.display or sentence.text}{place and f' [{place}]'}"


def _joined(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines))


def _cut(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * _LONGEST_CELL:
        return text
    return units[: 2 * _LONGEST_CELL].decode("utf-16-le", errors="ignore") + _CUT


def csv_bytes(rows: Iterable[Row], questions: Sequence[str]) -> bytes:
    """UTF-8 with the byte order mark that Excel needs. An apostrophe goes before what would be a formula."""

    def inert(text: str) -> str:
        return _FORMULA_AFTER_SEMICOLON.sub(" ", _FORMULA_LINE.sub("'", text))

    file = io.StringIO(newline="")
    writer = csv.writer(file)
    writer.writerow(inert(printable(name)) for name in columns(questions))
    writer.writerows(map(inert, cells(row, questions)) for row in rows)
    return file.getvalue().encode("utf-8-sig")


def xlsx_bytes(rows: Iterable[Row], questions: Sequence[str]) -> bytes:
    """Every cell but the year is stored as a string, so its text needs no change."""
    from xlsxwriter import Workbook

    file, names = io.BytesIO(), columns(questions)
    with Workbook(file, {"in_memory": True, "use_zip64": True}) as book:
        sheet = book.add_worksheet("Documents")
        # With the prefix, a cell is still text after it has been edited.
        wrapped = {"text_wrap": True, "valign": "top"}
        body = book.add_format(wrapped | {"quote_prefix": True})
        head = book.add_format(wrapped | {"quote_prefix": True, "bold": True, "bg_color": "#E8ECF0"})
        number = book.add_format(wrapped)

        def write(line: int, texts: Iterable[str], style: object) -> None:
            for column, text in enumerate(texts):
                if line and names[column] == "year" and text:
                    sheet.write_number(line, column, int(text), number)
                elif text.startswith("<r>"):  # XlsxWriter would take it for its own markup.
                    sheet.write_rich_string(line, column, text[:1], body, text[1:], style)
                elif text:
                    sheet.write_string(line, column, text, style)

        write(0, map(_cut, map(printable, names)), head)
        line = 0
        for line, row in enumerate(rows, 1):
            if line > _MOST_ROWS:
                raise OptionError(f"a worksheet holds only {_MOST_ROWS:,} rows: write a .csv file")
            write(line, cells(row, questions), body)
        for column, name in enumerate(names):
            sheet.set_column(column, column, _WIDTHS.get(name, _USUAL_WIDTH))
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, line, len(names) - 1)
    return file.getvalue()


WRITERS: dict[str, Callable[[Iterable[Row], Sequence[str]], bytes]] = {"csv": csv_bytes, "xlsx": xlsx_bytes}

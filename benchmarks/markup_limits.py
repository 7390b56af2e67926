"""Time and memory for huge Word, EPUB, HTML, JATS and Markdown files: hollow ones, and honest tables.

    python benchmarks/markup_limits.py [PART_OF_A_NAME ...]

Each file is read in a process of its own.
"""

import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from itertools import chain
from pathlib import Path

ROWS = 300_000
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
SENTENCE = "The ledger lists every delivery of the year."


def repeated(text, count):
    return (text * 1000 for _ in range(count // 1000))


def table(row, cell):
    for number in range(ROWS):
        values = (f"D{number}", f"Depot {number % 97}", f"2024-{number % 12 + 1:02}", number * 7 % 1000, "kg")
        yield row.format("".join(map(cell.format, values)))


def write_zip(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in parts.items():
            with archive.open(name, "w") as part:
                for piece in pieces:
                    part.write(piece.encode())


def docx(path, pieces, before="", after=""):
    start = f'<w:document xmlns:w="{WORD}"><w:body><w:p><w:r><w:t>{SENTENCE}</w:t></w:r></w:p>{before}'
    write_zip(path, {"word/document.xml": chain([start], pieces, [f"{after}</w:body></w:document>"])})


def epub(path, pieces):
    package = '<package><manifest><item id="a" href="a.xhtml"/></manifest><spine><itemref idref="a"/></spine>'
    parts = {
        "META-INF/container.xml": ['<container><rootfile full-path="book.opf"/></container>'],
        "book.opf": [package, "</package>"],
        "a.xhtml": chain([f"<html><body><p>{SENTENCE}</p>"], pieces),
    }
    write_zip(path, parts)


def markup(path, before, pieces, after=""):
    with path.open("w") as file:
        file.writelines(chain([before], pieces, [after]))


def pipe_header(columns):
    return f"{SENTENCE}\n\n{'|Name' * columns}|\n{'|---' * columns}|\n"


PAGE = f'<html><body><nav><a href="/">Home</a></nav><p>{SENTENCE}</p>'
ARTICLE = f"<article><front/><body><p>{SENTENCE}</p>"
WORD_CELL = '<w:tc><w:tcPr><w:tcW w:w="900" w:type="dxa"/></w:tcPr><w:p><w:r><w:t>{}</w:t></w:r></w:p></w:tc>'
FILES = {
    "10M empty paragraphs.docx": lambda path: docx(path, repeated("<w:p/>", 10_000_000)),
    "80M empty paragraphs.docx": lambda path: docx(path, repeated("<w:p/>", 80_000_000)),
    "1M empty paragraphs.docx": lambda path: docx(path, repeated("<w:p/>", 990_000)),
    "10M one-letter paragraphs.docx": lambda path: docx(
        path, repeated("<w:p><w:r><w:t>a</w:t></w:r></w:p>", 10_000_000)
    ),
    "10M runs in a paragraph.docx": lambda path: docx(
        path, repeated("<w:r><w:t>a</w:t></w:r>", 10_000_000), "<w:p>", "</w:p>"
    ),
    "10M empty cells.docx": lambda path: docx(
        path, repeated(f"<w:tr>{'<w:tc><w:p/></w:tc>' * 100}</w:tr>", 100_000), "<w:tbl>", "</w:tbl>"
    ),
    "10M empty paragraphs.epub": lambda path: epub(path, repeated("<p/>", 10_000_000)),
    "1M empty paragraphs.epub": lambda path: epub(path, repeated("<p/>", 990_000)),
    "1M one-letter paragraphs.epub": lambda path: epub(path, repeated("<p>a</p>", 990_000)),
    "5M empty cells.epub": lambda path: epub(
        path, chain(["<table>"], repeated(f"<tr>{'<td></td>' * 100}</tr>", 49_000))
    ),
    "1M empty paragraphs.xml": lambda path: markup(
        path, ARTICLE, repeated("<p/>", 990_000), "</body></article>"
    ),
    "100k one-letter paragraphs.docx": lambda path: docx(
        path, repeated("<w:p><w:r><w:t>a</w:t></w:r></w:p>", 99_000)
    ),
    "short rows of a wide table.md": lambda path: markup(path, pipe_header(200), repeated("|x|\n", 399_000)),
    "15k paragraphs with links.md": lambda path: markup(
        path, "", repeated("See [a](b) [c](d) [e](f).\n\n", 15_000)
    ),
    "50k list items.md": lambda path: markup(path, "", repeated("- It is.\n", 49_000)),
    "table.md": lambda path: markup(path, pipe_header(5), table("{}|\n", "| {} ")),
    "table.docx": lambda path: docx(path, table("<w:tr>{}</w:tr>", WORD_CELL), "<w:tbl>", "</w:tbl>"),
    "table.html": lambda path: markup(path, f"{PAGE}<table>", table("<tr>{}</tr>", "<td>{}</td>")),
    "table.xml": lambda path: markup(
        path, f"{ARTICLE}<table>", table("<tr>{}</tr>", "<td>{}</td>"), "</table></body></article>"
    ),
}


def measure(path):
    import nestsum

    try:
        outcome = f"read, {len(nestsum.read(path).omitted):,} pieces omitted"
    except nestsum.InputError as error:
        outcome = f"refused: {str(error).split(': ')[1]}"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"{Path(path).name:32} {time.process_time():5.1f} s {peak:5.0f} MB  {outcome}")


def main(wanted):
    with tempfile.TemporaryDirectory() as folder:
        for name, write in FILES.items():
            if not wanted or any(part in name for part in wanted):
                write(path := Path(folder, name))
                subprocess.run([sys.executable, __file__, "--measure", path], check=True)
                path.unlink()


if __name__ == "__main__":
    measure(sys.argv[2]) if sys.argv[1:2] == ["--measure"] else main(sys.argv[1:])

"""CPU time a page to read PDF files, beside two libraries that extract only their text.

    python benchmarks/pdf_speed.py ../shared/files/pdf/*.pdf

With --pdfminer, pdfminer.six is measured too.
"""

import argparse
import io
import math
import time
from pathlib import Path

import pypdfium2

import nestsum
from nestsum.errors import InputError

REPEATS = 3


def pdfium_text(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return [page.get_textpage().get_text_range() for page in document]


def pdfminer_text(path):
    from pdfminer.high_level import extract_text

    return extract_text(io.BytesIO(path.read_bytes()))


def readable(paths):
    """Each file's page count. Reading them also loads the sentence splitter, which is no cost of a page."""
    pages = {}
    for path in paths:
        try:
            nestsum.read(path)
        except InputError as error:
            print(f"left out: {error}")
            continue
        with pypdfium2.PdfDocument(path) as document:
            pages[path] = len(document)
    return pages


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--pdfminer", action="store_true")
    arguments = parser.parse_args()
    pages = readable(arguments.files)
    readers = {"nestsum.read": nestsum.read, "pypdfium2, text only": pdfium_text}
    if arguments.pdfminer:
        readers["pdfminer.six, text only"] = pdfminer_text

    # In turn for each file, so that a busy machine slows them alike. The quickest run counts.
    spent = {name: {} for name in readers}
    for path in [*pages] * REPEATS:
        for name, read in readers.items():
            start = time.process_time()
            read(path)
            spent[name][path] = min(1000 * (time.process_time() - start), spent[name].get(path, math.inf))
    print(f"{len(pages)} files, {sum(pages.values())} pages; ms of CPU time a page")
    print(f"{'':26}{'mean':>8}{'slowest file':>14}{'times PDFium':>14}")
    bare = sum(spent["pypdfium2, text only"].values())
    for name, times in spent.items():
        total, slowest = sum(times.values()), max(times[path] / pages[path] for path in pages)
        print(f"{name:26}{total / sum(pages.values()):8.1f}{slowest:14.1f}{total / bare:14.1f}")


if __name__ == "__main__":
    main()

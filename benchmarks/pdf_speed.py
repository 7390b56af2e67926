"""CPU time a page to read PDF files, beside two libraries that extract only their text.

    python benchmarks/pdf_speed.py ../shared/files/pdf/*.pdf

pdfminer.six is measured if it is installed.
"""

import argparse
import importlib.util
import io
import time
from pathlib import Path

import pypdfium2

import nestsum
from nestsum.errors import InputError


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
    pages = readable(parser.parse_args().files)
    readers = {"nestsum.read": nestsum.read, "pypdfium2, text only": pdfium_text}
    if importlib.util.find_spec("pdfminer"):
        readers["pdfminer.six, text only"] = pdfminer_text

    print(f"{len(pages)} files, {sum(pages.values())} pages; ms of CPU time a page")
    print(f"{'':26}{'mean':>8}{'slowest file':>14}")
    for name, read in readers.items():
        spent = {}
        for path in pages:
            start = time.process_time()
            read(path)
            spent[path] = 1000 * (time.process_time() - start)
        slowest = max(spent[path] / pages[path] for path in pages)
        print(f"{name:26}{sum(spent.values()) / sum(pages.values()):8.1f}{slowest:14.1f}")


if __name__ == "__main__":
    main()

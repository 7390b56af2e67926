"""Checks highlights with a second library: are the letters under the marks the summary's?

    python benchmarks/pdf_marks.py ../shared/files/pdf/*.pdf

pdfminer.six finds the marks and the letters. Precision is the share of the letters under a
sentence's marks that are in it, and recall the reverse.
"""

import argparse
import io
import unicodedata
from collections import Counter
from pathlib import Path

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import resolve1

import nestsum
from nestsum.render.highlight import highlight


def letters(text):
    return Counter(filter(str.isalpha, unicodedata.normalize("NFKD", text).lower()))


def glyphs(item):
    if isinstance(item, LTChar) and not item.get_text().startswith("(cid:"):
        yield (item.x0 + item.x1) / 2, (item.y0 + item.y1) / 2, item.get_text()
    elif isinstance(item, LTContainer):
        for child in item:
            yield from glyphs(child)


def marked_letters(data):
    """The letters under the marks of each label."""
    resources, found = PDFResourceManager(), {}
    device = PDFPageAggregator(resources)
    for page in PDFPage.get_pages(io.BytesIO(data)):
        marks = [mark for mark in map(resolve1, resolve1(page.annots) or []) if mark.get("T") == b"nestsum"]
        if not marks:
            continue
        page.rotate, page.mediabox = 0, (0, 0, *page.mediabox[2:])  # Keeps the page's own coordinates.
        PDFPageInterpreter(resources, device).process_page(page)
        drawn = list(glyphs(device.get_result()))
        for mark in marks:
            points = mark["QuadPoints"]
            for start in range(0, len(points), 8):
                xs, ys = points[start : start + 8 : 2], points[start + 1 : start + 8 : 2]
                under = (text for x, y, text in drawn if min(xs) < x < max(xs) and min(ys) < y < max(ys))
                found.setdefault(mark["Contents"], Counter()).update(letters("".join(under)))
    return list(found.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    totals = Counter()
    for path in parser.parse_args().files:
        try:
            summary = nestsum.summarize(nestsum.read(path))
        except nestsum.NestsumError as error:
            print(f"left out: {error}")
            continue
        under = marked_letters(highlight(path.read_bytes(), summary))
        wanted = [letters(sentence.text) for sentence in summary.sentences]
        counts = Counter(
            right=sum(max((one & other).total() for other in under) for one in wanted),
            marked=sum(map(Counter.total, under)),
            wanted=sum(map(Counter.total, wanted)),
        )
        totals += counts
        print(
            f"{path.name:40}{counts['right'] / counts['marked']:.3f} {counts['right'] / counts['wanted']:.3f}"
        )
    print(
        f"precision {totals['right'] / totals['marked']:.3f}, recall {totals['right'] / totals['wanted']:.3f}"
    )


if __name__ == "__main__":
    main()

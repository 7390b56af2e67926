"""Prints corpus records to PDF in several page layouts, each with its truth beside it.

    python benchmarks/pdf_layouts.py ../shared/corpora/{papers,wiki}-val.jsonl.xz --out layouts

Chromium sets the pages. They get what a real file has besides its body: authors, running heads,
figures, tables, pull quotes and references. Score what is read of them with score_reader.py.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from html import escape
from itertools import count, islice
from pathlib import Path

import nestsum
from nestsum.document import reference_of
from nestsum.language.ends import is_stopped

COMMON = """
    figure, table, aside { break-inside: avoid; margin: 1em 0 } h2, h3, h4 { break-after: avoid }
    figure div { height: 3cm; border: 1px solid; font: 7pt sans-serif; padding: 1em }
    table { width: 100%; border-collapse: collapse } aside, nav { display: none }
    .references p { text-indent: -1.5em; margin: 0 0 0 1.5em; text-align: left }
"""
NUMBERED = """
    main { counter-reset: a } h2 { counter-increment: a; counter-reset: b } h3 { counter-increment: b }
    .references h2::before, header h2::before { content: none } header h2 { counter-increment: none }
"""
LAYOUTS = {
    "journal": """
        @page { size: A4; margin: 20mm 15mm; @top-left { content: "Lind et al."; font: italic 8pt serif }
                @top-right { content: "Field Letters 12 (2021) " counter(page); font: 8pt serif } }
        body { font: 8.5pt/10.5pt "Charis SIL", serif } main { columns: 2; column-gap: 6mm }
        p { margin: 0; text-indent: 1.5em; text-align: justify } h1 { font: 14pt serif }
        h2, h3, h4 { font-size: 1em } h3, h4 { font-weight: normal; font-style: italic }
        h2::before { content: counter(a) ". " } h3::before { content: counter(a) "." counter(b) ". " }
        figcaption, table, .references p { font-size: 7pt } th { border-block: 0.5pt solid }
    """
    + NUMBERED,
    "proceedings": """
        @page { size: letter; margin: 19mm 16mm; @bottom-center { content: counter(page); font: 8pt serif } }
        body { font: 10pt/12pt "Liberation Serif", serif } main { columns: 2; column-gap: 4mm }
        p { margin: 0; text-indent: 1em; text-align: justify } h1, address { text-align: center }
        h1 { font: 24pt "Liberation Serif" } header p { font-size: 9pt; font-weight: bold }
        h2, h3, h4 { font: inherit; margin: 0.8em 0 0.4em } h3, h4 { font-style: italic }
        h2 { font-variant: small-caps; text-align: center }
        figcaption, table, .references p { font-size: 8pt }
        h2::before { content: counter(a, upper-roman) ". " }
        h3::before { content: counter(b, upper-alpha) ". " }
    """
    + NUMBERED,
    "magazine": """
        @page { size: A4; margin: 18mm 12mm; @bottom-left { content: counter(page) " | FIELD | 4 MAY 2021";
                font: 7pt sans-serif } }
        body { font: 8.5pt/11pt "DejaVu Serif", serif } main { columns: 3; column-gap: 4mm }
        p { margin: 0 } p + p { text-indent: 1em } h2, h3, h4 { font: bold 9pt sans-serif; margin: 1em 0 0 }
        h2 { color: #b00; text-transform: uppercase } header p { font: 10pt/13pt sans-serif }
        figure { column-span: all } figcaption, table { font: 7.5pt sans-serif }
        aside { display: block; font: italic 14pt serif; color: #b00 }
    """,
    "manuscript": """
        @page { size: letter; margin: 1in; @top-right { content: "FIELD STUDY  " counter(page);
                font: 12pt "Liberation Serif" } }
        body { font: 12pt/24pt "Liberation Serif", serif } header { break-after: page }
        p { margin: 0; text-indent: 0.5in } h1, h2, h3, h4 { font-size: 1em; margin: 0 }
        h1, h2, address { text-align: center } h4 { font-style: italic } address { font-style: normal }
    """,
    "report": """
        @page { size: A4; margin: 25mm 22mm; @bottom-left { content: "Harbour Trust | Annual review";
                font: 8pt sans-serif }
                @bottom-right { content: "Page " counter(page) " of " counter(pages) } }
        body { font: 10.5pt/15pt Inter, sans-serif; color: #333 } h1 { font-size: 30pt; margin-top: 7cm }
        h1, h2, h3, h4 { font-weight: 300; color: #047; line-height: 1.2 } h2 { font-size: 22pt }
        h3 { font-size: 14pt } h4 { font-weight: 600 } nav { display: block; break-before: page }
        nav p { display: flex; justify-content: space-between; margin: 2pt 0 } nav + h2 { break-before: page }
        td, th { border: 0.5pt solid #999 } figcaption, caption { font-style: italic }
        aside { display: block; float: right; width: 35%; margin: 0 0 1em 1em; padding: 1em;
                font-size: 13pt; background: #def }
    """,
    "browser": """
        body { font: 16px/1.6 "Liberation Sans", sans-serif } figcaption { color: #666; font-size: 14px }
        figure { float: right; width: 40%; margin: 0 0 1em 1em } td { border-top: 1px solid #ccc }
    """,
}
AUTHORS = """<address>Bo Lind<sup>1</sup>, Ada Okoye<sup>2</sup> and Cy Marsh<sup>1</sup><br>
    <sup>1</sup>Department of Works, Harbour University, Portside<br>4 May 2021</address>"""
FIGURE = """<figure><div>Flow rate<br><br>0 10 20 30 40</div><figcaption>Figure {0}. The flow that was
    measured in each of the bays. Bars show the range of the readings on day {0}.</figcaption></figure>"""
TABLE = """<table><caption>Table {0}. Faults of the pumps in each season.</caption>
    <tr><th>Season<th>Faults<th>Main cause<tr><td>Winter<td>1{0}<td>Frost in the seals
    <tr><td>Summer<td>{0}<td>Weed in the drains</table>"""
QUOTE = "<aside>“Nobody on the quay had thought that the water could rise as fast as it did.”</aside>"
REFERENCE = "<p>Okoye, A. and Lind, B. (20{0}). How seals age in frost. Drainage Letters {0}, 12-19.</p>"


def truth_of(document: nestsum.Document) -> dict:
    sections = [
        {
            "title": section.title.lstrip("0123456789. "),
            "level": min(section.level, 3),
            "paragraphs": [" ".join(s.text for s in p) for p in section.paragraphs if is_stopped(p[-1].text)],
        }
        for section in document.sections
    ]
    abstract = " ".join(reference_of(document))
    return {"title": document.title, "abstract": abstract, "sections": sections}


def page_of(truth: dict, style: str) -> str:
    tops = [escape(section["title"]) for section in truth["sections"] if section["level"] == 1]
    contents = "".join(
        f"<p><span>{title}</span><span>{page}</span></p>" for page, title in enumerate(tops, 3)
    )
    parts = [
        f"<!doctype html><meta charset=utf-8><style>{COMMON}{style}</style>",
        f"<header><h1>{escape(truth['title'])}</h1>{AUTHORS}<nav><h2>Contents</h2>{contents}</nav>",
        f"<h2>Abstract</h2><p>{escape(truth['abstract'])}</p></header><main>",
    ]
    numbers = count(1)
    for section in truth["sections"]:
        if section["title"]:
            parts.append("<h{0}>{1}</h{0}>".format(section["level"] + 1, escape(section["title"])))
        for paragraph in section["paragraphs"]:
            parts.append(f"<p>{escape(paragraph)}</p>")
            turn, place = divmod(next(numbers), 11)
            parts.append({3: FIGURE, 6: QUOTE, 9: TABLE}.get(place, "").format(turn + 1))
    references = "".join(map(REFERENCE.format, range(10, 22)))
    return "".join([*parts, f"<section class=references><h2>References</h2>{references}</section></main>"])


def print_to_pdf(chromium: str, page: str, pdf: Path, *, browser_header: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "page.html")
        source.write_text(page, encoding="utf-8")
        options = [
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--disable-component-update",
        ]
        options += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        options += ["--no-pdf-header-footer"] * (not browser_header)
        options += [f"--user-data-dir={folder}", f"--print-to-pdf={pdf}"]
        subprocess.run([chromium, *options, source.as_uri()], check=True, capture_output=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--documents", type=int, default=2, help="from each corpus, for each layout")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the PATH: install it")
    options.out.mkdir(parents=True, exist_ok=True)
    corpora = [iter(nestsum.read_corpus(path)) for path in options.corpora]
    for name, style in LAYOUTS.items():
        documents = [document for corpus in corpora for document in islice(corpus, options.documents)]
        for number, truth in enumerate(map(truth_of, documents), 1):
            pdf = options.out / f"{name}-{number}.pdf"
            pdf.with_suffix(".json").write_text(json.dumps(truth), encoding="utf-8")
            print_to_pdf(chromium, page_of(truth, style), pdf, browser_header=name == "browser")


if __name__ == "__main__":
    main()

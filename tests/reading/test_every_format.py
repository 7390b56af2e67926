"""One document, saved in every format, gives the same sentences."""

import io
import textwrap

import docx
import pytest
from markup_builder import epub, jats
from pdf_builder import simple_pdf

import nestsum

TITLE = "A Ramp for Eels at the Mill Weir"
ABSTRACT = "A brush ramp let young eels pass an old weir."
REFERENCE = "Roe, A. 1999. Eels of the lower river. River Notes 12."
SECTIONS = {
    "Background": [
        [
            "The weir at the mill has stopped young eels from climbing the river for more than a century.",
            "Dr. Roe counted only 40 of them above it in 1999, e.g. in the pond behind the café.",
        ],
        ["Anglers asked the river trust to try a cheap remedy before the next spring run."],
    ],
    "Methods": [
        [
            "Volunteers bolted a ramp of stiff brushes, 2.5 m long, to the face of the weir in March.",
            "They emptied a trap at its top every morning and weighed the catch.",
        ]
    ],
    "Results": [
        [
            "By June some nine thousand eels had climbed the ramp.",
            "Was the warm weather the cause?",
            "Counts at two weirs without ramps did not rise, so the trust thinks not.",
        ]
    ],
}
PARTS = [
    ("Abstract", [ABSTRACT]),
    *((heading, [" ".join(sentences) for sentences in body]) for heading, body in SECTIONS.items()),
    ("References", [REFERENCE]),
]


def written(heading, paragraph, parts=PARTS):
    return "".join(heading.format(name) + "".join(map(paragraph.format, body)) for name, body in parts)


def as_text():
    parts = [(name, [textwrap.fill(text, 70) for text in body]) for name, body in PARTS]
    return (f"{TITLE}\n\n" + written("{}\n\n", "{}\n\n", parts)).encode()


def as_markdown():
    return (f"# {TITLE}\n\n" + written("## {}\n\n", "{}\n\n")).encode()


def as_html():
    article = f"<h1>{TITLE}</h1>" + written("<h2>{}</h2>", "<p>{}</p>")
    site = '<nav><a href="/">Home</a></nav><article>{}</article><footer>Write to the river trust.</footer>'
    return f"<!doctype html><title>{TITLE} | River Trust</title>{site.format(article)}".encode()


def as_jats():
    meta = f"<title-group><article-title>{TITLE}</article-title></title-group>"
    meta += f"<abstract><p>{ABSTRACT}</p></abstract>"
    body = "".join(f"<sec>{written('<title>{}</title>', '<p>{}</p>', [part])}</sec>" for part in PARTS[1:-1])
    return jats(
        body, meta=meta, back=f"<ref-list><ref><mixed-citation>{REFERENCE}</mixed-citation></ref></ref-list>"
    )


def as_latex():
    body = written("\\section{{{}}}\n", "{}\n\n", PARTS[1:-1])
    return (
        f"\\documentclass{{article}}\n\\title{{{TITLE}}}\n\\begin{{document}}\n\\maketitle\n"
        f"\\begin{{abstract}}{ABSTRACT}\\end{{abstract}}\n{body}"
        f"\\begin{{thebibliography}}{{9}}\\bibitem{{roe}}{REFERENCE}\\end{{thebibliography}}\n\\end{{document}}\n"
    ).encode()


def as_docx():
    document = docx.Document()
    document.add_heading(TITLE, 0)
    for heading, body in PARTS:
        document.add_heading(heading, 1)
        for text in body:
            document.add_paragraph(text)
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def as_epub():
    pages = {f"{at}.xhtml": written("<h1>{}</h1>", "<p>{}</p>", [part]) for at, part in enumerate(PARTS)}
    return epub(pages, title=TITLE)


WRITERS = {
    "txt": as_text,
    "md": as_markdown,
    "html": as_html,
    "xml": as_jats,
    "tex": as_latex,
    "docx": as_docx,
    "epub": as_epub,
    "pdf": lambda: simple_pdf(TITLE, PARTS),
}


@pytest.mark.parametrize("named", [True, False], ids=["extension", "no extension"])
@pytest.mark.parametrize("extension", WRITERS)
def test_every_format_gives_the_same_document(tmp_path, extension, named):
    path = tmp_path / (f"ramp.{extension}" if named else "ramp")
    path.write_bytes(WRITERS[extension]())
    document = nestsum.read(path)
    sections = {
        section.title: [[sentence.text for sentence in paragraph] for paragraph in section.paragraphs]
        for section in document.sections
    }
    assert sections == SECTIONS
    assert (document.title, document.abstract, document.warnings) == (TITLE, ((ABSTRACT,),), ())

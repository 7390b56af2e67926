"""What is on the page but is not body."""

import pytest
from pdf_builder import MARGIN, Pdf
from pdf_reading import headings, text, texts, titled

from nestsum.reading.blocks import Kind

REFERENCES = [
    "1. Okoye, A. and Lind, B. (2019). Seals in frost. Drainage Letters 4, 12-19.",
    "2. Marsh, C. (2020). The life of a harbour pump. Coastal Works 7, 1-9.",
    "3. Vega, D. and Okoye, A. (2021). Floods in markets. Drainage Letters 6, 40-44.",
]
ABSTRACT = text(3, 90)


def paper(front, *, listed="References"):
    pdf = titled()
    pdf.paragraph("Ada Okoye^1^, Bo Lind^2^ and Cy Marsh^1^", "bold", 12)
    pdf.paragraph("^1^Department of Works, Harbour University, 4 Quay Street, Portside.")
    front(pdf)
    pdf.y += 10
    pdf.set_columns(2)
    for number, title in enumerate(["Introduction", "Results"]):
        pdf.heading(title, size=12)
        pdf.paragraph(text(25, 25 * number))
    if listed:
        pdf.heading(listed, size=12)
    for reference in REFERENCES:
        pdf.paragraph(reference, hang=12, after=2)
    return pdf


def headed(pdf):
    pdf.heading("A B S T R A C T", size=10)
    pdf.paragraph(ABSTRACT)
    pdf.paragraph("*Keywords:* pumps, seals, storms and the floods that follow them in low harbour towns.")


def structured(pdf):
    pdf.heading("Abstract", size=12)
    for number, label in enumerate(["Background", "Methods", "Results"]):
        pdf.heading(label, size=10)
        pdf.paragraph(text(1, 90 + number))


@pytest.mark.parametrize(
    "front",
    [
        headed,
        structured,
        lambda pdf: pdf.paragraph(f"*Abstract* {ABSTRACT}", size=9),
        lambda pdf: pdf.paragraph(f"Summary: {ABSTRACT}"),
        lambda pdf: pdf.paragraph(ABSTRACT, "bold", 9),
        lambda pdf: pdf.paragraph(ABSTRACT),
    ],
)
def test_the_abstract_is_found_with_or_without_a_label_and_the_byline_goes(front):
    pdf = paper(front)
    assert " ".join(texts(pdf, Kind.ABSTRACT)) == ABSTRACT
    assert texts(pdf) == [text(25), text(25, 25)]
    assert headings(pdf) == [(1, "Introduction"), (1, "Results"), (1, "References")]


def test_a_reports_opening_is_not_an_abstract():
    pdf = titled()
    opening = [text(4), "Abstract Expressionism inspired the mural on the wall of the pump house."]
    for paragraph in opening:
        pdf.paragraph(paragraph)
    pdf.heading("Summary")
    pdf.paragraph(text(4, 4))
    assert texts(pdf) == [*opening, text(4, 4)]


@pytest.mark.parametrize("listed", ["References", None])
def test_references_are_matter_with_or_without_a_heading(listed):
    pdf = paper(headed, listed=listed)
    assert texts(pdf) == [text(25), text(25, 25)]
    assert " ".join(texts(pdf, Kind.MATTER)).endswith(" ".join(REFERENCES))


def test_a_chapter_about_references_is_body():
    pdf = titled()
    for number, title in enumerate(["Pointers", "References", "Arrays"]):
        pdf.heading(title)
        pdf.paragraph(text(5, 5 * number))
    assert texts(pdf) == [text(5), text(5, 5), text(5, 10)]


def test_running_heads_and_footnotes_do_not_break_a_paragraph():
    pdf = Pdf()
    pdf.bottom = 660
    pdf.paragraph(text(200))
    note = "The log is kept at the harbour office and is open to all."
    pdf.put("1", MARGIN, 696, size=5, page=0)
    pdf.put(note, MARGIN + 4, 700, size=8, page=0)
    for page in range(len(pdf.pages)):
        pdf.put("The harbour board reports on the pumps.", MARGIN, 45, page=page)
        pdf.put(f"Page {page + 1} of 4", 290, 760, page=page)
    assert texts(pdf) == [text(200)]
    assert texts(pdf, Kind.MATTER) == [note]


def caption(pdf):
    pdf.paragraph(
        "*Figure* *2.* The pump as it stood on the morning after the storm had passed over the town."
    )


def ruled_table(pdf):
    for row in range(2):
        for column, cell in enumerate(["The seal is worn out.", "We need to fit a new one."]):
            pdf.box(MARGIN + 200 * column, pdf.y + 20 * row, 200, 20)
            pdf.put(cell, MARGIN + 5 + 200 * column, pdf.y + 20 * row + 14)
    pdf.y += 50


def bare_table(pdf):
    for name in ["the north pump", "the south pump", "the spare pump"]:
        pdf.line(name)
        pdf.put("ran for a week", 250, pdf.y)
        pdf.put("12.5", 400, pdf.y)
    pdf.y += 10


def sidebar(pdf):
    pdf.box(MARGIN - 4, pdf.y, 480, 70, filled=True)
    pdf.paragraph(text(4, 70), "sans", 9, after=30)


@pytest.mark.parametrize("interruption", [caption, ruled_table, bare_table, sidebar])
def test_a_sentence_runs_on_past_a_float(interruption):
    pdf = Pdf()
    pdf.paragraph(f"{text(12)} The crew then opened the")
    pdf.new_page()
    pdf.y += 100
    interruption(pdf)
    pdf.paragraph(f"casing of the pump. {text(5, 12)}")
    boxed = [text(4, 70)] if interruption is sidebar else []
    assert texts(pdf) == [f"{text(12)} The crew then opened the casing of the pump. {text(5, 12)}", *boxed]


def test_a_sentence_about_a_figure_is_no_caption():
    pdf = Pdf()
    paragraphs = [text(4), "Figure 2 shows the pump as it stood on the morning after the storm."]
    for paragraph in paragraphs:
        pdf.paragraph(paragraph)
    assert texts(pdf) == paragraphs


@pytest.mark.parametrize(("display", "font"), [("Q = v × A / 2", "italic"), ("pump --flow --all", "mono")])
def test_a_displayed_formula_or_command_leaves_a_mark_in_its_sentence(display, font):
    pdf = Pdf()
    pdf.paragraph(f"{text(4)} The flow is given by")
    pdf.paragraph(display, font, indent=150)
    pdf.paragraph("where the pipe is full.")
    assert texts(pdf) == [f"{text(4)} The flow is given by […] where the pipe is full."]


@pytest.mark.parametrize(
    ("title", "entry"),
    [("Contents", "{} . . . . . . . {}"), ("", "{} . . . . . . {}"), ("", "{} {}"), ("Contents", "{}")],
)
def test_a_cover_and_contents_are_not_body(title, entry):
    pdf = titled()
    pdf.paragraph("Prepared for the Harbour Board", "bold", 14)
    pdf.new_page()
    if title:
        pdf.heading(title)
    for number, thing in enumerate(["pumps", "seals", "valves", "drains", "motors", "gauges"]):
        pdf.paragraph(entry.format(f"How we look after all of the {thing}", number + 3))
    pdf.new_page()
    pdf.heading("Pumps")
    pdf.paragraph(text(12))
    assert headings(pdf) == [(1, "Pumps")]
    assert texts(pdf) == [text(12)]


def test_a_section_in_smaller_type_is_body():
    pdf = titled()
    for number, (title, size) in enumerate(
        [("Results", 10), ("Discussion", 10), ("Experimental section", 8)]
    ):
        pdf.heading(title)
        pdf.paragraph(text(8, 8 * number), size=size)
    assert texts(pdf) == [text(8), text(8, 8), text(8, 16)]

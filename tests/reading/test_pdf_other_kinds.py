"""Files that are not one paper: prose is body wherever it stands and whatever its type."""

import pytest
from pdf_builder import HEIGHT, MARGIN, WIDTH, Pdf, measure, prose
from pdf_reading import headings, omitted, sentences, text, titled

from nestsum.document import Reason
from nestsum.reading import read_bytes
from nestsum.reading.blocks import Kind
from nestsum.reading.formats.pdf import read_pdf


@pytest.mark.parametrize("boxed", [False, True])
@pytest.mark.parametrize(
    ("font", "size"), [("roman", 7), ("italic", 8.5), ("sans", 10), ("sans", 14), ("mono", 9)]
)
@pytest.mark.parametrize("at_foot", [False, True])
def test_type_alone_is_no_evidence(font, size, boxed, at_foot):
    pdf = titled()
    pdf.paragraph(text(12))
    pdf.y += 400 * at_foot + 6
    top = pdf.y
    pdf.paragraph(text(3, 12), font, size, indent=20, hang=20, after=14)
    if boxed:
        pdf.box(MARGIN - 4, top - 2, 480, pdf.y - top - 6)
    if not at_foot:
        pdf.paragraph(text(5, 15))
    assert sentences(pdf) == prose(15 if at_foot else 20)


def test_a_footnote_is_known_by_its_rule():
    pdf = titled()
    pdf.paragraph(text(12))
    pdf.box(MARGIN, 690, 120, 0.4, filled=True)
    pdf.put("The log is kept at the harbour office.", MARGIN, 702, size=8)
    assert omitted(pdf) == [(Reason.FOOTNOTE, "The log is kept at the harbour office.")]


@pytest.mark.parametrize("sizes", [(12, 8), (8, 12), (10, 9)])
def test_each_document_of_a_joined_file_has_its_own_body_and_headings(sizes):
    pdf = Pdf()
    pdf.heading("Letter", size=sizes[0])
    pdf.paragraph(text(8), size=sizes[0])
    pdf.new_page()
    for number, title in enumerate(["Terms", "Payment"]):
        pdf.heading(title, size=sizes[1])
        pdf.paragraph(text(20, 8 + 20 * number), size=sizes[1])
    assert sentences(pdf) == prose(48)
    assert [title for _, title in headings(pdf)][-2:] == ["Terms", "Payment"]


def test_an_article_after_a_reference_list_is_read():
    pdf = Pdf()
    pdf.paragraph(text(8))
    pdf.heading("References", size=10)
    for number in range(1, 4):
        pdf.paragraph(
            f"{number}. Okoye, A. (201{number}). Seals in frost. Drainage Letters 4, 12-19.", size=8
        )
    pdf.heading("A second look at the ferry ramp", size=18)
    pdf.paragraph(text(3, 8), "sans", 11)
    pdf.paragraph(text(6, 11))
    assert sentences(pdf) == prose(17)
    assert headings(pdf)[-1][1] == "A second look at the ferry ramp"


def test_a_clause_about_references_is_body():
    pdf = titled()
    clauses = [
        "References to a statute include that statute as amended after 2006.",
        "Exhibit 1 Owners must keep a copy.",
    ]
    pdf.paragraph(text(6))
    pdf.heading("7. References")
    for clause in clauses:
        pdf.paragraph(clause)
    assert sentences(pdf)[6:] == clauses


@pytest.mark.parametrize(("step", "places"), [(1, [58]), (1, [50, 545]), (5, [50])])
def test_line_numbers_on_either_side_are_furniture(step, places):
    pdf = Pdf(justify=True)
    pdf.paragraph(text(30))
    for x in places:
        for number in range(step, 21, step):
            pdf.put(str(number), x, MARGIN + 12 * number, size=7)
    assert sentences(pdf) == prose(30)
    assert {reason for reason, _ in omitted(pdf)} == {Reason.FURNITURE}


def test_code_and_numbered_items_are_not_headings():
    pdf = titled()
    pdf.fonts["plain"] = (
        f"/Subtype /Type1 /BaseFont /Gothic-Bold /FirstChar 0 /LastChar 127 /Widths [{'600 ' * 128}]"
    )
    for number, code in enumerate([b"Request water level", b"While level rises", b"Display alarm text"]):
        pdf.paragraph(text(4, 4 * number))
        pdf.show(code, MARGIN, pdf.y + 12, "plain", size=9)
        pdf.y += 20
    for number, item in enumerate(["Pumps with a worn seal", "Pumps older than ten years"], 1):
        pdf.line(item, "sans", indent=14)
        pdf.put(str(number), MARGIN, pdf.y, "sans")
    pdf.y += 8
    pdf.paragraph(text(4, 12))
    assert headings(pdf) == []
    assert (Reason.CODE, "While level rises") in omitted(pdf)


def test_a_chapter_is_named_once_and_the_cover_gives_no_heading():
    pdf = titled()
    pdf.paragraph("October 1, 2012", "bold", 16)
    chapters = [f"CHAPTER {number} - {title}" for number, title in enumerate(["PUMPS", "SEALS", "COSTS"], 1)]
    for number, chapter in enumerate(chapters):
        pdf.new_page()
        for row, part in enumerate(chapter.split(" - ")):
            pdf.put(part, 250, 300 + 60 * row, "bold", 24)
        pdf.new_page()
        pdf.heading(chapter, size=14 - number % 2)
        pdf.paragraph(text(12, 12 * number))
    assert headings(pdf) == [(1, chapter) for chapter in chapters]


@pytest.mark.parametrize("ruled", [False, True])
def test_a_tables_rows_have_its_column_names_and_its_prose_is_body(ruled):
    pdf = titled()
    pdf.paragraph(text(6))
    rows = [("Pump", "Flow", "Remedy"), ("North", "12.5", "Order a new seal from the"), ("South", "", "None")]
    for number, (row, y) in enumerate(zip(rows, (220, 240, 272), strict=True)):
        for cell, x in zip(row, (MARGIN, 200, 300), strict=True):
            pdf.put(cell, x, y, "roman" if number else "bold")
        if number == 1:
            pdf.put("depot before the winter.", 300, y + 12)
    for y in (206, 226, 258, 278) if ruled else ():
        pdf.box(MARGIN - 2, y, 400, 0.4, filled=True)
    remedy = "Order a new seal from the depot before the winter."
    found = [(b.cells, b.columns) for b in read_pdf(pdf.save()).blocks if b.kind is Kind.ROW]
    assert found == [(("North", "12.5", remedy), rows[0]), (rows[2], rows[0])]
    last = read_bytes(pdf.save()).sentences[-1]
    assert last.text == remedy
    assert [round(box.left) for box in last.boxes] == [300, 300]


def test_tables_side_by_side_keep_their_own_rows():
    pdf = titled()
    pdf.paragraph(text(6))
    tables = [
        [("Pump", "Flow"), ("North", "12"), ("South", "9")],
        [("Seal", "Age"), ("Old", "7"), ("New", "1")],
    ]
    for x, rows in zip((MARGIN, 320), tables, strict=True):
        for number, (name, value) in enumerate(rows):
            pdf.put(name, x + 4, 220 + 20 * number, "roman" if number else "bold")
            pdf.put(value, x + 120, 220 + 20 * number, "roman" if number else "bold")
        for y in (206, 226, 268):
            pdf.box(x, y, 200, 0.4, filled=True)
    found = [(b.columns, b.cells) for b in read_pdf(pdf.save()).blocks if b.kind is Kind.ROW]
    assert found == [(rows[0], row) for rows in tables for row in rows[1:]]


@pytest.mark.parametrize("form", ["/AcroForm << /Fields [{}] >>", "/AcroForm << /Fields [{}] /XFA [] >>", ""])
def test_what_is_typed_into_a_form_is_read_in_its_place(form):
    pdf = titled()
    answer = f"{text(3, 20)} It cost £40."
    for label, y in [("Name:", 130), ("Describe what happened.", 160), ("Say what was done about it.", 260)]:
        pdf.put(label, MARGIN, y)

    def field(value, x, y, height, more=""):
        wide = f"\ufeff{value}".encode("utf-16-be").hex()
        place = f"/Rect [{x} {HEIGHT - y - height} 540 {HEIGHT - y}]"
        return pdf.extra(f"/Subtype /Widget /FT /Tx /T (f{y}) /V <{wide}> {place} {more}")

    fields = [
        field("Ada Okoye", 105, 120, 14),
        field(answer, MARGIN, 170, 60, "/Ff 4096"),
        field("This secret is shown as dots.", MARGIN, 400, 14, "/Ff 8192"),
        field("This field is hidden from view.", MARGIN, 430, 14, "/F 2"),
    ]
    typed = pdf.extra("/Subtype /FreeText /Rect [72 490 540 520] /Contents (We fitted a new seal.)")
    pdf.catalog = form.format(" ".join(fields))
    document = read_bytes(pdf.save(f"/MediaBox [0 0 {WIDTH} {HEIGHT}] /Annots [{' '.join(fields)} {typed}]"))
    assert " ".join(sentence.text for sentence in document.sentences) == (
        f"Describe what happened. {answer} Say what was done about it. We fitted a new seal."
    )
    assert [piece.text for piece in document.omitted] == ["Name: Ada Okoye"]


def test_the_markers_of_a_list_are_on_record():
    pdf = titled()
    pdf.paragraph(text(6))
    for marker, item in zip(["(a)", "(b)", "iii."], prose(3, 6), strict=True):
        pdf.paragraph(f"{marker} {item}")
    assert sentences(pdf) == prose(9)
    assert omitted(pdf) == [(Reason.LABEL, "(a)"), (Reason.LABEL, "(b)"), (Reason.LABEL, "iii.")]


def test_a_number_after_the_last_stop_is_on_record():
    pdf = titled()
    pdf.paragraph(f"{text(6)} They all stood idle. 14")
    assert omitted(pdf) == [(Reason.REFERENCE, "14")]


def test_a_statement_under_the_title_is_no_byline():
    pdf = titled()
    lines = ["THIS LEASE is made on the first of May", "Read every page and sign it in black ink"]
    for line in lines:
        pdf.paragraph(line, after=14)
    pdf.paragraph(text(6))
    assert sentences(pdf) == [*lines, *prose(6)]


def test_rules_part_cells_whose_words_nearly_touch():
    pdf = titled()
    pdf.paragraph(text(8), after=20)
    cells = [["Pump 1", "The seal was changed in May."], ["Pump 2", "The motor burnt out in June."]]
    top, wall = pdf.y, MARGIN + measure("Pump 1") + 4
    for number, (name, note) in enumerate(cells):
        pdf.put(name, MARGIN + 2, top + 16 * number + 11)
        pdf.put(note, wall + 2, top + 16 * number + 11)
    for number in range(3):
        pdf.box(MARGIN, top + 16 * number, 300, 0.4, filled=True)
    pdf.box(wall, top, 0.4, 32, filled=True)
    assert [list(block.cells) for block in read_pdf(pdf.save()).blocks if block.kind is Kind.ROW] == cells


def test_a_letter_s_address_does_not_run_into_its_first_sentence():
    pdf = Pdf()
    for line in ["Harbour Office", "12 Quay Street", "Port Ellen"]:
        pdf.line(line, indent=pdf.width - measure(line))
    pdf.y += 90
    pdf.paragraph(text(12))
    assert sentences(pdf)[-12:] == prose(12)

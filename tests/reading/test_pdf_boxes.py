"""Where each sentence stands on its page, and the record of what is left out."""

import re
from collections import Counter

import pypdfium2
import pytest
from pdf_builder import HEIGHT, MARGIN, Pdf, measure
from pdf_reading import letters_under, text, titled, turned

from nestsum.document import Reason
from nestsum.reading import read_bytes


@pytest.mark.parametrize("crop", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_boxes_hold_their_sentence_across_lines_columns_and_pages(turns, crop):
    pdf = Pdf(columns=2, justify=True)
    pdf.bottom = 140
    pdf.paragraph(f"2. {text(9)}")
    pdf.paragraph(f"*Seals.* Frost cracks them.^12,13^ {text(2, 9)}")
    data = turned(pdf, turns, crop)
    sentences = read_bytes(data).sentences
    assert any(len({box.page for box in sentence.boxes}) == 2 for sentence in sentences)
    for sentence in sentences:
        assert letters_under(data, sentence.boxes) == "".join(filter(str.isalnum, sentence.text))


def test_a_box_is_in_points_from_the_lower_left():
    pdf = Pdf()
    pdf.put("The pump ran all night. It was still running at dawn.", 100, 200)
    _, second = read_bytes(pdf.save()).sentences
    left = 100 + measure("The pump ran all night. ")
    expected = 1, left, HEIGHT - 202.2, left + measure(second.text), HEIGHT - 192.2
    assert second.boxes[0] == pytest.approx(expected, abs=0.3)


def test_every_word_is_read_or_on_record_with_its_reason_and_page():
    pdf = titled()
    pdf.paragraph("Ada Okoye and Bo Lind", "bold", 12)
    pdf.paragraph(f"*Abstract* {text(3, 90)}", size=9)
    pdf.heading("Introduction")
    pdf.paragraph(f"Frost cracks the seals.^17^ {text(9)}")
    pdf.paragraph("pump --flow --all", "mono", indent=150)
    pdf.new_page()
    pdf.paragraph(text(9, 9))
    pdf.paragraph("*Figure* *2.* The quay at dawn.")
    pdf.put("Litres pumped", 200, 500, angle=90)
    for page in range(2):
        pdf.put("Harbour Letters", MARGIN, 45, page=page)
    data = pdf.save()
    document = read_bytes(data)
    omitted = {(piece.text, piece.reason, piece.page) for piece in document.omitted}
    assert omitted >= {
        ("Ada Okoye and Bo Lind", Reason.FRONT_MATTER, 1),
        ("17", Reason.REFERENCE, 1),
        ("pump --flow --all", Reason.CODE, 1),
        ("Figure 2. The quay at dawn.", Reason.CAPTION, 2),
        ("Litres pumped", Reason.FIGURE, 2),
        ("Harbour Letters", Reason.FURNITURE, 2),
    }
    kept = [document.title, *(s.title for s in document.sections), *(s.text for s in document.sentences)]
    kept += [*(piece.text for piece in document.omitted), *sum(document.abstract, ())]
    with pypdfium2.PdfDocument(data) as source:
        drawn = " ".join(page.get_textpage().get_text_range() for page in source)
    assert not Counter(re.findall(r"\w+", drawn)) - Counter(re.findall(r"\w+", " ".join(kept)))

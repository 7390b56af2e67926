"""Titles, headings and their levels."""

import pytest
from pdf_builder import MARGIN, Pdf, measure
from pdf_reading import headings, text, texts, titled

from nestsum.reading.blocks import Kind


def sections(*heads, pdf=None):
    """Each head is (text, font, size) or (text, font, size, bookmark level)."""
    pdf = pdf or titled()
    for number, (title, font, size, *mark) in enumerate(heads):
        pdf.heading(title, font, size, bookmark=mark[0] if mark else None)
        pdf.paragraph(text(4, 4 * number))
    return pdf


@pytest.mark.parametrize(
    "types",
    [
        [("bold", 16), ("bold", 13), ("bold", 10)],
        [("sans-bold", 10), ("sans", 10), ("italic", 10)],
        [("sans", 14), ("bold", 10), ("italic", 10)],
    ],
)
def test_levels_follow_the_prominence_of_the_type(types):
    outline = [(1, "Drainage"), (2, "Main pumps"), (3, "Seals"), (2, "Spare pumps"), (1, "Repair costs")]
    assert headings(sections(*((title, *types[level - 1]) for level, title in outline))) == outline


def test_capitals_outrank_lower_case_but_an_acronym_does_not():
    outline = [(1, "DRAINAGE WORKS"), (2, "Pumps"), (2, "SCADA"), (2, "Seals"), (1, "REPAIR COSTS")]
    pdf = sections(*((title, "bold", 12 if level == 1 else 10) for level, title in [*outline, (2, "Labour")]))
    assert headings(pdf) == [*outline, (2, "Labour")]
    outline.remove((2, "SCADA"))
    assert headings(sections(*((title, "bold", 10) for _, title in outline))) == outline


@pytest.mark.parametrize(
    "outline",
    [
        [(1, "1 Drainage"), (2, "1.1 Pumps"), (3, "1.1.1 Seals"), (2, "1.2 Drains"), (1, "2 Costs")],
        [(1, "I. Drainage"), (2, "A. Pumps"), (2, "B. Drains"), (2, "C. Seals"), (1, "II. Costs")],
        [(1, "A. Drainage"), (2, "Pumps"), (1, "B. Costs"), (2, "1. Labour"), (1, "C. Plans")],
    ],
)
@pytest.mark.parametrize("font", ["bold", "roman"])
def test_numbers_give_the_levels_where_all_headings_look_alike(outline, font):
    outline = [entry for entry in outline if font == "bold" or entry[1] != "Pumps"]
    assert headings(sections(*((title, font, 10) for _, title in outline))) == outline


def test_small_capitals_that_are_named_as_lower_case_make_a_heading():
    pdf = titled()
    for number, (initial, rest) in enumerate([("I. D", "rainage"), ("II. C", "osts"), ("III. P", "lans")]):
        pdf.y += 20
        pdf.put(rest, pdf.put(initial, 260, pdf.y), pdf.y, size=7)
        pdf.y += 6
        pdf.paragraph(text(4, 4 * number))
    assert headings(pdf) == [(1, "I. DRAINAGE"), (1, "II. COSTS"), (1, "III. PLANS")]


def test_centred_headings_outrank_those_of_the_same_type_at_the_margin():
    outline = [(1, "Drainage"), (2, "Main pumps"), (1, "Costs"), (2, "Labour"), (2, "Seals"), (1, "Plans")]
    pdf = titled()
    for number, (level, title) in enumerate(outline):
        pdf.y += 8
        indent = (pdf.width - measure(title, "bold")) / 2 if level == 1 else 0
        pdf.paragraph(title, "bold", indent=indent, after=4)
        pdf.paragraph(text(4, 4 * number))
    assert headings(pdf) == outline


def test_a_pull_quote_is_no_heading():
    quote = ('"Nobody on the quay had thought that the water could rise so fast."', "italic", 15)
    pdf = sections(("Drainage", "bold", 12), quote, ("Repair costs", "bold", 12))
    assert headings(pdf) == [(1, "Drainage"), (1, "Repair costs")]


def test_the_parts_of_a_paper_outrank_headings_that_look_the_same():
    outline = [(1, "Introduction"), (1, "Methods"), (2, "Sampling"), (2, "Testing"), (1, "Results")]
    assert headings(sections(*((title, "bold", 10) for _, title in outline))) == outline


def test_bookmarks_give_headings_and_levels_that_the_type_does_not():
    outline = [(1, "Drainage"), (2, "Main pumps"), (1, "Repair costs")]
    assert headings(sections(*((title, "roman", 10, level) for level, title in outline))) == outline


def test_bookmarks_that_are_flat_or_not_on_the_page_are_ignored():
    pdf = sections(("Drainage", "bold", 14, 1), ("Main pumps", "bold", 11, 1), ("Costs", "bold", 14, 1))
    pdf.bookmarks += [(1, "OLE_LINK1", 0), (2, "The pump in bay", 0)]
    assert headings(pdf) == [(1, "Drainage"), (2, "Main pumps"), (1, "Costs")]


def test_a_run_in_heading_is_parted_from_its_sentence():
    pdf = sections(("Drainage", "bold", 14))
    pdf.paragraph("*Seals.* " + text(3, 10))
    pdf.paragraph("*Never* run a pump that is dry.")
    assert headings(pdf) == [(1, "Drainage"), (2, "Seals")]
    assert texts(pdf)[1:] == [text(3, 10), "Never run a pump that is dry."]


def test_a_heading_of_two_lines_and_a_chapter_label_are_whole():
    long = "What the crews found when they opened the pumps on the morning after the second storm"
    pdf = sections((long, "bold", 16))
    pdf.heading("Chapter 2", size=16)
    sections(("Repair costs", "bold", 16), pdf=pdf)
    assert headings(pdf) == [(1, long), (1, "Chapter 2 Repair costs")]


def test_headings_may_stand_in_the_margin():
    pdf = titled()
    for number, title in enumerate(["Pumps", "Costs"]):
        pdf.put(title, 15, pdf.y + 12, "bold", 12)
        pdf.paragraph(text(5, 5 * number), after=20)
    assert headings(pdf) == [(1, "Pumps"), (1, "Costs")]


def test_labels_in_a_figure_and_sentences_in_capitals_are_not_headings():
    pdf = sections(("Drainage", "bold", 14))
    pdf.put("Flow rate", 200, pdf.y + 30, "sans-bold", 11)
    pdf.put("Hours", 400, pdf.y + 90, "sans-bold", 11)
    pdf.y += 100
    pdf.paragraph("Figure 1. Flow through the night.", size=9)
    pdf.paragraph("NEVER OPEN THE CASING WHILE THE MOTOR RUNS.")
    pdf.paragraph(text(4, 4))
    assert headings(pdf) == [(1, "Drainage")]
    assert texts(pdf) == [text(4), "NEVER OPEN THE CASING WHILE THE MOTOR RUNS.", text(4, 4)]


def test_a_heading_that_opens_several_pages_is_no_running_head():
    pdf = titled()
    for page in range(12):
        sections(("Checklist" if page in (3, 7) else f"Bay {'ABCDEFGHIJKL'[page] * 2}", "bold", 14), pdf=pdf)
        pdf.new_page()
    assert headings(pdf).count((1, "Checklist")) == 2


def test_a_first_heading_is_not_taken_for_a_missing_title():
    pdf = sections(("Drainage", "bold", 14), ("Costs", "bold", 14), pdf=Pdf())
    assert texts(pdf, Kind.TITLE) == []
    assert headings(pdf) == [(1, "Drainage"), (1, "Costs")]


def test_a_journals_name_in_larger_type_is_not_the_title():
    pdf = Pdf()
    pdf.paragraph("Coastal Works and Drainage Letters", "sans-bold", 24)
    pdf.paragraph("Harbour pumps after the winter storms", "bold", 16)
    sections(("Introduction", "bold", 12), ("References", "bold", 12), pdf=pdf)
    pdf.put("Coastal Works and Drainage Letters 2021, 4:12", MARGIN, 600, size=7)
    assert texts(pdf, Kind.TITLE) == ["Harbour pumps after the winter storms"]

"""Words, lines, paragraphs and their order."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pdf_builder import MARGIN, Pdf, prose
from pdf_reading import text, texts, titled

import nestsum
from nestsum.reading.formats.pdf.spelling import Speller, clean


def between_paragraphs(*lines):
    """What these lines read as, set as a paragraph between two others."""
    pdf = Pdf()
    pdf.paragraph(text(5))
    for line in lines:
        pdf.line(line)
    pdf.y += 8
    pdf.paragraph(text(5, 5))
    return texts(pdf)[1:-1]


@settings(max_examples=15)
@given(
    lengths=st.lists(st.integers(1, 30), min_size=2, max_size=7),
    columns=st.integers(1, 3),
    justify=st.booleans(),
    indented=st.booleans(),
)
def test_sentences_come_whole_and_in_order_in_any_columns(lengths, columns, justify, indented):
    pdf = titled(justify=justify)
    pdf.set_columns(columns)
    expected = []
    for length in [8, *lengths]:
        pdf.paragraph(text(length, len(expected)), indent=15 * indented, after=0 if indented else 8)
        expected += prose(length, len(expected))
    document = nestsum.reading.read_bytes(pdf.save())
    assert [sentence.text for sentence in document.sentences] == expected
    assert all(document.text[s.start : s.end] == s.text for s in document.sentences)


@pytest.mark.parametrize("style", [{"indent": 15, "after": 0}, {"after": 8}])
@pytest.mark.parametrize("justify", [False, True])
def test_paragraphs_are_parted_by_indent_or_space(style, justify):
    pdf = Pdf(justify=justify)
    paragraphs = [text(4, 4 * n) for n in range(5)]
    for paragraph in paragraphs:
        pdf.paragraph(paragraph, **style)
    assert texts(pdf) == paragraphs


def test_order_comes_from_places_not_from_the_order_of_drawing():
    pdf = Pdf(columns=2, justify=True)
    pdf.paragraph(text(60))
    for order in (lambda line: -float(line.split()[-5]), lambda line: float(line.split()[-5])):
        pdf.pages[0].sort(key=lambda line, order=order: order(line.replace(" Q", "")))  # Row by row.
        assert texts(pdf) == [text(60)]


def test_a_sentence_has_the_page_on_which_it_starts():
    pdf = Pdf()
    pdf.y = 700
    pdf.paragraph(text(6))
    document = nestsum.reading.read_bytes(pdf.save())
    assert [sentence.page for sentence in document.sentences] == [1, 1, 2, 2, 2, 2]


def test_a_page_that_is_stored_sideways_reads_upright():
    pdf = Pdf(rotate=90)
    pdf.paragraph(text(6))
    assert texts(pdf) == [text(6)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Seals crack in frost.^12,13^ Pumps then leak.", "Seals crack in frost. Pumps then leak."),
        ("Seals crack in frost^4-6^. Pumps^7^ then leak.", "Seals crack in frost. Pumps then leak."),
        ("Okoye et al.^[2a,3]^ saw the seals crack.", "Okoye et al. saw the seals crack."),
        ("It drains 10^5^ litres from 40 m^2^ of road.", "It drains 10⁵ litres from 40 m² of road."),
        ("The water holds Ca^2+^ and ^13^C as well.", "The water holds Ca²⁺ and ¹³C as well."),
        ("We took ^1^H and (^15^N) spectra of ^195^Pt.", "We took ¹H and (¹⁵N) spectra of ¹⁹⁵Pt."),
        ("It ran at 40^o^C on the 3^rd^ day.", "It ran at 40°C on the 3rd day."),
    ],
)
def test_citation_marks_go_and_exponents_stay(line, expected):
    assert between_paragraphs(line) == [expected]


@pytest.mark.parametrize(
    ("elsewhere", "before", "after", "expected"),
    [
        ("", "the cen-", "trifugal pump", "the centrifugal pump"),
        ("a co-op runs it", "the co-", "op pays", "the co-op pays"),
        ("the outflow is low, out of flow", "the out-", "flow rose", "the outflow rose"),
        ("high tides and pressure", "a high-", "pressure hose", "a high-pressure hose"),
        ("", "a non-", "Newtonian fluid", "a non-Newtonian fluid"),
        ("", "both pre-", "and post-storm", "both pre- and post-storm"),
        ("", "pages 10–", "12 say so", "pages 10–12 say so"),
        ("", "at https://example.org/", "pumps today", "at https://example.org/pumps today"),
        ("", "港口的水泵", "昨夜坏了", "港口的水泵昨夜坏了"),
    ],
)
def test_line_ends_are_joined_as_the_document_spells(elsewhere, before, after, expected):
    assert "".join(Speller([elsewhere, before, after]).joint(before, after)) + after == expected


def test_hyphens_stay_in_a_document_that_never_breaks_words():
    lines = ["a long-", "term plan for low-", "cost and well-", "kept or user-", "made pumps"]
    assert Speller(lines).joint("a long-", "term plan") == ("a long-", "")


def test_a_hyphenated_word_is_whole_on_the_page():
    start = "The crew that came from the depot on the second night of the long storm found that the big cen-"
    assert between_paragraphs(start, "trifugal pump had stopped.") == [
        f"{start[:-1]}trifugal pump had stopped."
    ]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("eﬃcient", "efficient"),
        ("M¨uller", "Müller"),
        ("P´erez", "Pérez"),
        ("Pe´rez", "Pérez"),
        ("Garcı´a", "García"),
        ("fa¸cade", "façade"),
        ("pump´s", "pump’s"),
        ("\ud835\udc65", "𝑥"),
        ("bell\x07\x1b", "bell"),
        ("37˚C", "37°C"),
        ("\u0338=", "≠"),
        ("˜40", "~40"),
    ],
)
def test_ligatures_accents_and_controls_are_repaired(word, expected):
    assert clean(word) == expected


def test_a_drop_cap_joins_its_word():
    pdf = Pdf()
    pdf.put("P", MARGIN, MARGIN + 24, size=30)
    pdf.line(
        "umps of every kind were set up along the quay before the winter, and most of them ran with no",
        indent=18,
    )
    pdf.line("fault until the night of the storm.", indent=18)
    assert texts(pdf)[0].startswith("Pumps of every kind")


def test_list_items_lose_their_markers_whether_typed_or_drawn():
    pdf = Pdf()
    pdf.paragraph(text(4))
    pdf.paragraph("• Order a seal", indent=20, after=0)
    pdf.paragraph("2. Fit the seal.", indent=20, after=0)
    pdf.paragraph("Test the pump", indent=30, after=0)
    pdf.box(MARGIN + 20, pdf.y - 5, 3, 3, filled=True)
    assert texts(pdf)[1:] == ["Order a seal", "Fit the seal.", "Test the pump"]


def test_a_manuscripts_line_numbers_are_not_text():
    pdf = Pdf()
    pdf.paragraph(text(12))
    for number in range(1, 10):
        pdf.put(str(number), 50, MARGIN + 12 * number)
    assert texts(pdf) == [text(12)]


def test_text_that_cannot_be_seen_is_not_read():
    draft = Pdf()
    draft.paragraph(text(12, 50))
    pdf = Pdf()
    pdf.cropped_page(draft, 100, 500, 200, 100)
    pdf.paragraph(text(12))
    pdf.put("These words are white on a white page, so nobody reads them.", MARGIN, 300, state="1 g")
    pdf.put("Downloaded from the harbour library on the first of May.", 30, 400, angle=90)
    assert texts(pdf) == [text(12)]


def test_a_recognised_scan_reads_although_its_sizes_waver():
    pdf = Pdf()
    pdf.image()
    words = text(9).split()
    for row, start in enumerate(range(0, len(words), 18)):
        line = " ".join(words[start : start + 18])
        pdf.put(line, MARGIN, 100 + 13 * row, size=[10, 11, 9.3][row % 3], state="3 Tr")
    assert " ".join(texts(pdf)) == text(9)

import contextlib
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from outlines import assert_offsets_match, headings, paragraphs, texts
from samples import ORCHARD, ORCHARD_SENTENCES

from nestsum import InputError, read, read_text

FIRST, SECOND = " ".join(ORCHARD_SENTENCES[:3]), " ".join(ORCHARD_SENTENCES[3:])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("width", [28, 45, 72, 1000])
def test_wrapping_and_line_ends_change_nothing(width, line_end):
    blocks = ["Frost", FIRST, "Prices", SECOND]
    text = "\n\n".join(textwrap.fill(block, width) for block in blocks).replace("\n", line_end)
    document = read_text(text)
    assert document.text == text
    assert headings(document) == [(1, "Frost"), (1, "Prices")]
    assert paragraphs(document) == [FIRST, SECOND]
    assert document.warnings == ()
    assert_offsets_match(document)


@pytest.mark.parametrize(
    "text",
    [
        f"{FIRST}\n{SECOND}",
        "\n".join(textwrap.fill(one, 50, initial_indent="    ") for one in (FIRST, SECOND)),
        "\n".join([*ORCHARD_SENTENCES[:3], "", *ORCHARD_SENTENCES[3:]]),
    ],
    ids=["a paragraph a line", "indented first lines", "a sentence a line"],
)
def test_paragraphs(text):
    assert paragraphs(read_text(text)) == [FIRST, SECOND]


def test_double_spacing():
    assert texts(read_text("\n\n".join(textwrap.wrap(ORCHARD, 60)))) == ORCHARD_SENTENCES


@pytest.mark.parametrize(
    ("broken", "joined"),
    [
        ("The har-\nvest failed.", "The harvest failed."),
        ("The har\u00ad\r\n  vest failed.", "The harvest failed."),
        ("A self-\nsown tree grew.", "A self-sown tree grew."),
        ("The Anglo-\nSaxon well ran dry.", "The Anglo-Saxon well ran dry."),
        ("We saw pre-\nand post-war maps.", "We saw pre- and post-war maps."),
        ("Use a by-\npass, any by-pass.", "Use a by-pass, any by-pass."),
        ("It was a face-to-\nface talk.", "It was a face-to-face talk."),
    ],
)
def test_line_end_hyphens(broken, joined):
    assert texts(read_text(broken)) == [joined]


@pytest.mark.parametrize(
    ("marked", "titles"),
    [
        (("## Frost", "### Vines ###", "## Prices"), ("Frost", "Vines", "Prices")),
        (("Frost\n=====", "Vines\n-----", "Prices\n======"), ("Frost", "Vines", "Prices")),
        (("1. Frost", "1.1 Vines", "2. Prices"), None),
        (("1. Frost.", "1.1 Old Vines.", "2. Prices and Terms."), None),
        (("I. Frost", "A. Vines", "II. Prices"), None),
        (("FROST", "Vines", "PRICES"), None),
        (("CHAPTER I\n\nFROST", "Vines", "CHAPTER II."), ("CHAPTER I FROST", "Vines", "CHAPTER II.")),
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_headings_and_levels(marked, titles, gap):
    titles = titles or marked
    document = read_text("\n\n".join(map(gap.join, zip(marked, ORCHARD_SENTENCES, strict=False))))
    assert headings(document) == list(zip((1, 2, 1), titles, strict=True))
    assert document.sections[1].path == titles[:2]
    assert texts(document) == ORCHARD_SENTENCES[:3]


@pytest.mark.parametrize("title", ["# A hard spring", "A hard spring", "A hard spring\n============="])
def test_title(title):
    document = read_text(f"{title}\n\n1 Frost\n{FIRST}\n\n2 Prices\n{SECOND}")
    assert document.title == "A hard spring"
    assert headings(document) == [(1, "1 Frost"), (1, "2 Prices")]


@pytest.mark.parametrize("width", [30, 200])
def test_capitals_do_not_make_a_heading(width):
    sentences = ["KEEP THE GATE SHUT WHILE THE BULL IS OUT.", "NEVER FEED HIM FROM YOUR OWN HAND."]
    assert texts(read_text("\n".join(textwrap.fill(one, width) for one in sentences))) == sentences


@pytest.mark.parametrize("markers", [("-", "-"), ("•", "•"), ("1.", "2."), ("(a)", "(b)")])
def test_list_items_are_units_without_their_markers(markers):
    items = ["Wrap the trunks in straw", "Light the heaters at dusk"]
    listed = "\n".join(map(" ".join, zip(markers, items, strict=True)))
    document = read_text(f"Two things help in a frost:\n{listed}\nThen go to bed.")
    assert texts(document) == ["Two things help in a frost:", *items, "Then go to bed."]
    assert headings(document) == []


@pytest.mark.parametrize(
    "entries", ["1 Frost ...... 2\n2 Prices ..... 5", "1 Frost\n2 Prices", "1 Frost\t2\n2 Prices\t5"]
)
def test_contents_are_left_out(entries):
    document = read_text(f"Contents\n{entries}\n\n1 Frost\n{FIRST}\n\n2 Prices\n{SECOND}")
    assert headings(document) == [(1, "1 Frost"), (1, "2 Prices")]
    assert texts(document) == ORCHARD_SENTENCES


@pytest.mark.parametrize(
    "stray",
    [
        "https://example.org/frost",
        "17",
        "Figure 2. Blossom after the frost.",
        "Variety     Trees    Loss\nRusset      40       90%",
        "| Variety | Loss |\n|---|---|\n| Russet | most of it |",
        "```\nThis is printed by a program.\n\nSo is this.\n```",
        "for tree in rows:\n    loss = count(tree)",
        "+-----+   +-----+\n| fan |-->| air |\n+-----+   +-----+",
        "* * *",
        "    # count the trees\n    trees = 40",
        "Home\nOur cider\nVisit the farm shop\nContact",
    ],
)
def test_what_is_not_prose_is_left_out(stray):
    assert texts(read_text(f"{FIRST}\n\n{stray}\n\n{SECOND}")) == ORCHARD_SENTENCES


def test_short_sentences_stay():
    assert texts(read_text('It froze.\n\n"No."\n\nWhy? So x = 2 is wrong.')) == [
        "It froze.",
        '"No."',
        "Why?",
        "So x = 2 is wrong.",
    ]


def test_a_quotation_set_off_inside_a_sentence():
    text = "The grower wrote that\n\n    the night was the coldest in years,\n\nand went back to work."
    assert texts(read_text(text)) == [" ".join(text.split())]


def paged(*bodies):
    return "".join(
        f"Memo 12          Frost          May 1999\n\n{textwrap.indent(textwrap.fill(body, 60), '   ')}\n\n"
        f"Growers            Advice            [Page {number}]\n\f\n"
        for number, body in enumerate(bodies, 1)
    )


def test_page_furniture_is_left_out():
    document = read_text(paged(FIRST, SECOND))
    assert texts(document) == ORCHARD_SENTENCES
    assert document.warnings == ()


def test_a_sentence_that_furniture_interrupts_gives_a_warning_and_no_fragments():
    cut = ORCHARD.index("machines")
    document = read_text(paged(ORCHARD[:cut], ORCHARD[cut:]))
    assert texts(document) == ORCHARD_SENTENCES[:2] + ORCHARD_SENTENCES[3:]
    assert "interrupt 1 of the sentences" in document.warnings[0]


def test_a_lone_page_number_is_furniture():
    document = read_text(textwrap.fill(ORCHARD, 50).replace("\n", "\n\n12\n\n", 1))
    assert texts(document) == ORCHARD_SENTENCES[1:]
    assert document.warnings


def test_a_bare_form_feed_does_not_end_a_sentence():
    assert texts(read_text(textwrap.fill(ORCHARD, 50).replace("\n", "\n\n\f", 1))) == ORCHARD_SENTENCES


def test_the_wrapper_of_a_gutenberg_book_is_matter():
    text = (
        "Anyone may copy it.\n\nTitle: The Orchard\n\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n\n"
        f"{ORCHARD}\n\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\n\nPlease donate to us."
    )
    assert (read_text(text).title, texts(read_text(text))) == ("The Orchard", ORCHARD_SENTENCES)
    assert texts(read_text(text, include_matter=True))[-1] == "Please donate to us."


@pytest.mark.parametrize("width", [40, 10_000])
def test_a_transcript_is_cut_into_pieces_with_a_warning(width):
    words = ORCHARD.lower().replace(".", "") + " okay"
    document = read_text(textwrap.fill(f"{words} {words}", width))
    assert len(document.sentences) > 2
    assert " ".join(texts(document)) == f"{words} {words}"
    assert "no sentence punctuation" in document.warnings[0]


def test_each_speaker_starts_a_unit():
    turns = ["INES: did the fans run all night", "OMAR: only until the fuel ran out"]
    assert texts(read_text("\n".join(turns))) == turns


@pytest.mark.parametrize(
    "text",
    [
        "Het dak lekt. De dakdekker komt maandag.",
        "果园昨夜结霜了。花都冻坏了。",
        "Сад замёрз. Цветы погибли.",
    ],
)
def test_other_languages_are_read_with_no_warning(text):
    document = read_text(text)
    assert len(document.sentences) == 2
    assert document.language != "en" and document.warnings == ()


def test_foreign_names_in_english_give_no_warning():
    assert read_text("Ana de la Cruz flew to Los Angeles with the team. They won the cup.").warnings == ()


LINES = [
    *ORCHARD_SENTENCES[:2],
    *[
        "",
        "",
        "Abstract",
        "Contents",
        "References",
        "Funding: none",
        "1. Frost",
        "2. Vines",
        "# A",
        "#",
        "===",
    ],
    *["- item", "wrapped li-", "ne goes on", "   indented", "\f", "[Page 2]", "```", "a    b", "CHAPTER I"],
    *["水泵。", "\ufeff", "---", "1.", "Abstract:", "*** START OF THE PROJECT GUTENBERG EBOOK ***", "\x1a"],
]


@settings(max_examples=400)
@given(st.one_of(st.text(), st.lists(st.sampled_from(LINES), max_size=25).map("\n".join)), st.booleans())
def test_any_text_gives_matching_offsets_or_an_input_error(text, include_matter):
    with contextlib.suppress(InputError):
        document = read_text(text, include_matter=include_matter)
        assert document.text == text
        assert document.sentences
        assert_offsets_match(document)


def test_real_text_files(shared):
    documents = {path.stem: read(path) for path in (shared / "files/text").iterdir()}
    for document in documents.values():
        assert_offsets_match(document)
        assert not [
            text for text in texts(document) if "[Page" in text or "Gutenberg" in text or "ISBN" in text
        ]
    assert sum(title[0].isdigit() for level, title in headings(documents["rfc8259"]) if level == 1) == 13
    assert (
        sum(title.startswith("CHAPTER") for _, title in headings(documents["gutenberg_dickens_latin1"])) == 7
    )


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("lead", [f"{FIRST}\n\n", f"{FIRST} These were the decisions:\n\n", ""])
def test_statements_with_no_stop_are_sentences(lead, gap):
    statements = [
        "The cider shop will close in May",
        "Pickers earn a tenth more from June",
        "The board approved the new press",
        "Deliveries move to the north gate",
    ]
    document = read_text(f"{lead}{gap.join(statements)}\n\n{SECOND}")
    assert [text for text in texts(document) if text in statements] == statements
    assert (document.title, headings(document)) == ("", [])


def test_clauses_that_open_with_where():
    clauses = ["where the press breaks down twice;", "where it is unsafe."]
    assert (
        texts(read_text(f"The grower may withdraw:\n\n(a) {clauses[0]}\n\n(b) {clauses[1]}"))[1:] == clauses
    )


def test_tildes_between_scenes_are_no_fence():
    assert texts(read_text(f"It froze.\n\n~~~\n\n{FIRST}\n\n~~~\n\n{SECOND}"))[1:] == ORCHARD_SENTENCES


def test_a_header_gives_authors_year_and_doi():
    document = read_text(f"Authors: Roe, Ann; Lund, Bo\nDate: 2021-05-03\nDOI: 10.1234/frost.\n\n{FIRST}")
    assert (document.authors, document.year, document.doi) == (
        ("Roe, Ann", "Lund, Bo"),
        2021,
        "10.1234/frost",
    )


def test_a_letters_address_and_signature_are_no_headings():
    lines = [
        "Ann Roe",
        "3 Press Lane",
        "9 June 2025",
        "Dear Ms Roe,",
        FIRST,
        "Yours truly,",
        "Bo Lund",
        SECOND,
    ]
    document = read_text("\n\n".join(lines))
    assert (headings(document), texts(document)[-len(ORCHARD_SENTENCES) :]) == ([], ORCHARD_SENTENCES)


def test_fields_and_a_warning_in_capitals_are_no_headings():
    warning = "DO NOT FEED THE BULL FROM YOUR HAND"
    document = read_text("\n\n".join([FIRST, "Present: Ann Roe", "Absent: Bo Lund", SECOND, warning, FIRST]))
    assert headings(document) == []
    assert warning in texts(document)


def test_sentences_in_a_ruled_table():
    table = "Sort  Remedy\n----  ------\nCox   Wrap the trunks in straw.\nGala  Light the heaters at dusk."
    document = read_text(f"{FIRST}\n\n{table}")
    assert texts(document)[3:] == ["Wrap the trunks in straw.", "Light the heaters at dusk."]
    assert document.asides[0].sentence.text == "Sort: Cox; Remedy: Wrap the trunks in straw."


def test_a_clause_that_ends_in_brackets_is_no_code():
    clauses = ["the press (and its cloths);", "the barrels (full or empty);"]
    assert texts(read_text(f"The sale includes:\n\n- {clauses[0]}\n- {clauses[1]}"))[1:] == clauses

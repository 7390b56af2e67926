"""What retrieved chunks hold besides prose: fields, pictures, HTML and short items."""

import pytest
from outlines import assert_offsets_match, headings, texts
from pdf_builder import Pdf

from nestsum import read_bytes, read_text, summarize
from nestsum.document import Reason

FIELDS = ["Shelf: a", "Jars: 4096", "Keeper: ann", "Max. load (kg): 20"]
HEAD = "<tr><th>Jar</th><th>Price</th></tr>"
TABLE = f"<h1>Honey</h1><table>{HEAD}<tr><td>Large</td><td>$12</td></tr></table>"


def asides(document):
    return [aside.sentence.text for aside in document.asides]


def span(document, sentence):
    return document.text[sentence.start : sentence.end]


@pytest.mark.parametrize("fields", [FIELDS, FIELDS[:2], [field.lower() for field in FIELDS]])
def test_each_field_is_a_unit(fields):
    lines = "\n".join(fields)
    alone, page = read_text(lines), read_bytes(f"<p>{'<br>'.join(fields)}</p>".encode())
    assert (texts(alone), alone.warnings) == (fields, ())
    assert sorted(texts(page) + asides(page)) == sorted(fields)
    among = read_text(f"The store is dry.\n{lines}\nThe door is locked at night.")
    assert (texts(among), asides(among)) == (["The store is dry.", "The door is locked at night."], fields)
    assert [one.text for one in summarize(lines, query="How many jars?", sentences=1).sentences] == [
        fields[1]
    ]


def test_wrapped_prose_with_colons_is_no_fields():
    text = (
        "One rule holds: the jars are washed and then sorted by\ntheir size: large ones go on the top shelf."
    )
    assert texts(read_text(text)) == [text.replace("\n", " ")]


@pytest.mark.parametrize(
    "line",
    [
        "![A map of the hives that stand in the lower field](map.png)",
        '![A map [old] of the hives.](maps/a_(1).png "The hives"){width=50%}',
        "[![Build is passing](a.svg)](https://example.org) ![The hives][map]",
        '<img src="map.png" alt="A map of the hives that stand in the lower field">',
        '[map]: https://example.org/map.png "A map of the hives"',
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_picture_in_a_string_is_no_sentence(line, gap):
    text = gap.join(["Bees flew all week.", line, "They rest now."])
    document = read_text(text)
    assert (document.text, texts(document)) == (text, ["Bees flew all week.", "They rest now."])
    assert ([one.text for one in document.omitted], document.asides) == ([line], ())


@pytest.mark.parametrize("source", [TABLE, read_bytes(TABLE.encode(), name="a.html", allow_empty=True)])
def test_a_question_reaches_a_lone_html_table(source):
    assert [one.text for one in summarize(source, query="price").sentences] == ["Jar: Large; Price: $12"]


def test_html_among_plain_text_keeps_its_offsets():
    text = (
        "We sell honey.\n\n<h2>Jars</h2>\n<table>\n  <thead><tr><td>Jar<td>Use</thead>\n\n"
        "  <tr><td rowspan=2>Large<td>It is <b>good</b> for tea &amp; toast.</td></tr>\n"
        "  <tr><td>Cakes</td></tr>\n</table>\n## Post\n\nIt takes a day.\n\n<!-- Check this. -->"
    )
    document = read_text(text)
    assert (document.text, [title for _, title in headings(document)]) == (text, ["Jars", "Post"])
    assert [(one.text, span(document, one)) for one in document.sentences] == [
        ("We sell honey.", "We sell honey."),
        ("It is good for tea & toast.", "It is <b>good</b> for tea &amp; toast."),
        ("It takes a day.", "It takes a day."),
    ]
    assert asides(document) == ["Jar: Large; Use: It is good for tea & toast.", "Jar: Large; Use: Cakes"]
    assert span(document, document.asides[1].sentence) == "Cakes"


def test_a_table_that_a_chunk_cuts():
    chunk = "Large</td><td>$12</td></tr><tr><td>Small</td><td>$5</td></tr><tr"
    assert asides(read_text(chunk, allow_empty=True)) == ["Large | $12", "Small | $5"]
    for cut in range(len(TABLE)):
        for part in (TABLE[:cut], TABLE[cut:]):
            assert read_text(part, allow_empty=True).text == part


def test_html_that_is_shown_or_named_is_not_read():
    document = read_text(f"<nav> holds a menu.\n\n```html\n{TABLE}\n```\n\nThat is a table.")
    assert (texts(document), document.asides) == (["<nav> holds a menu.", "That is a table."], ())
    assert [one.reason for one in document.omitted if one.text == TABLE] == [Reason.CODE]


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.txt", "Hives sting.\n\n{}\n\n- Wear gloves\n- Veil\n- Smoke: 2 puffs\n\nThen go."),
        ("a.txt", "Hives sting.\n\n{}\n1. Wear gloves\n2. Veil\n3. Smoke: 2 puffs\n\nThen go."),
        ("a.md", "Hives **sting**.\n\n{}\n\n1. Wear gloves\n2. Veil\n3. Smoke: 2 puffs\n\nThen go."),
        ("a.html", "<p>Hives sting.<p>{}<ul><li>Wear gloves<li>Veil<li>Smoke: 2 puffs</ul><p>Then go."),
    ],
)
def test_short_items_are_sentences_under_a_lead_in_and_otherwise_asides(name, layout):
    led = read_bytes(layout.format("Be ready:").encode(), name=name)
    assert texts(led) == ["Hives sting.", "Be ready:", "Wear gloves", "Veil", "Then go."]
    assert asides(led) == ["Smoke: 2 puffs"]
    bare = read_bytes(layout.format("So be ready.").encode(), name=name)
    assert asides(bare) == ["Wear gloves", "Veil", "Smoke: 2 puffs"]


def test_short_items_of_a_pdf():
    pdf = Pdf()
    pdf.paragraph("The hives stand in the lower field, and the bees there are quick to sting. " * 4)
    for line in ("Before you open one, do this:", "• Wear gloves", "• Light smoker"):
        pdf.line(line)
    assert texts(read_bytes(pdf.save()))[-2:] == ["Wear gloves", "Light smoker"]


@pytest.mark.parametrize("mark", [" ", ": ", ". ", ":\n"])
def test_an_abstracts_label_is_the_section_of_its_asides(mark):
    abstract = f"Methods{mark}We weighed ten hives. Two were new.\n\nFindings{mark}All of them grew."
    document = read_text(f"# Abstract\n\n{abstract}\n\n# Introduction\n\nBees make honey.")
    assert [(one.section[1:], span(document, one.sentence)) for one in document.asides] == [
        (("Methods",), "We weighed ten hives."),
        (("Methods",), "Two were new."),
        (("Findings",), "All of them grew."),
    ]
    assert asides(document) == [span(document, one.sentence) for one in document.asides]
    assert mark == ":\n" or document.abstract[1][0].startswith("Findings")
    assert_offsets_match(document)


def test_an_abstracts_first_word_is_no_label():
    document = read_text("# Abstract\n\nBackground CO2 rose. Results were clear.\n\n# Bees\n\nThey fly.")
    assert asides(document) == ["Background CO2 rose.", "Results were clear."]

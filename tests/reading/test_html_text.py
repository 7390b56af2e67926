"""Web pages lose and change no word, with or without a site around them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markup_builder import headings, left_out, rows, texts

from nestsum.errors import InputError
from nestsum.reading.blocks import Kind
from nestsum.reading.formats.html import read_html
from nestsum.reading.markup import tally
from nestsum.reading.markup.cells import LAYOUT_ROWS

STORY = [
    f"The {boat} crossed the sound on every day of the winter, although the harbour froze in January."
    for boat in ("old ferry", "mail boat", "pilot cutter", "coal barge")
]
TEXT = "".join(f"<p>{line}</p>" for line in STORY)
FARE = "The fare rises by a pound in May."
SITE = (
    '<nav><a href="/">Home</a></nav><main><h1>Ferries</h1>{}</main><footer><a href="/c">Contact</a></footer>'
)


def read(text):
    return read_html(text.encode())


@pytest.mark.parametrize("page", ["{}", SITE], ids=["alone", "in a site"])
@pytest.mark.parametrize(
    "part",
    [
        "<details><summary>What is the fare?</summary><p>{}</p></details>",
        '<button aria-controls="a">Fares</button><hr><div id="a" style="display:none"><p>{}</p></div>',
        '<div class="faq"><p>What is the fare?</p><div hidden>{}</div></div>',
        '<section id="comments"><h2>What we heard</h2><p>{}</p></section>',
        '<div class="social-tariff"><h2>Help</h2><p>{}</p></div>',
        '<div class="references"><p>{}</p></div>',
        '<p class="caption">{}</p>',
        '<div class="annotation cover toc">{}</div>',
        "<pre>{}</pre>",
        "<figure><p>{}</p></figure>",
        "<aside><h2>In short</h2><p>{}</p></aside>",
        "<textarea>{}</textarea>",
        "<table><tr><td>1.</td><td>{}</td></tr></table>",
        "<table>{}<tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></table>",
        "<video src=a.mp4><p>{}</p>",
        "<p>Go <a href=/b>now<p>{}</p>",
        "<h2>Fares<p>{}</p>",
        "<!-- draft <p>{}</p>",
    ],
)
def test_prose_counts_wherever_it_stands(page, part):
    assert FARE in texts(read(page.format(TEXT + part.format(FARE))))


@pytest.mark.parametrize("tag", ["<font size=2>", "<div>", "<b><i>"])
def test_tags_that_are_never_closed_do_not_pile_up(tag):
    assert texts(read(f"{tag}{FARE}<br><br>" * 300)) == [FARE] * 300


TAGS = [
    "p",
    "div",
    "video",
    "s",
    "sup",
    "button",
    "select",
    "title",
    "textarea",
    "nav",
    "script",
    "h2",
    "svg",
]


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.sampled_from(TAGS), max_size=8))
def test_no_unclosed_tag_hides_a_later_paragraph(tags):
    assert texts(read("".join(f"<{tag}>" for tag in tags) + f"<p>{FARE}</p>")) == [FARE]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('<strike>£9</strike> <span style="text-decoration: line-through">£8</span> £7', "£7"),
        ('<style>.was {text-decoration: line-through}</style><span class="was">£9</span> £7', "£7"),
        ('5 <font face="Symbol">m</font>g', "5 μg"),
        ('10<span style="vertical-align: super">-3</span>', "10⁻³"),
        ('<img alt="≤" src="le.gif">5', "≤5"),
        ('<input value="a pound">', "a pound"),
        ("<select><option>low<option selected>high</select>", "high"),
    ],
)
def test_inline_markup_reads_as_it_shows(source, expected):
    assert texts(read(f"<p>The fare is {source} today.</p>")) == [f"The fare is {expected} today."]


@pytest.mark.parametrize(
    "heading",
    [
        '<p style="font-weight: 700">Fares</p>',
        '<div><span style="font: bold 10pt serif">Fares</span></div>',
        "<style>@media print {.h {font: none}} p.h, .k {font-weight: bold}</style><p class=h>Fares</p>",
        "<table><tr><td></td><td><b>Fares</b></td></tr></table>",
    ],
)
def test_a_heading_may_be_bold_only_through_its_style(heading):
    assert [text for text, _ in headings(read(SITE.format(TEXT + heading + f"<p>{FARE}</p>")))] == ["Fares"]


def test_a_bold_name_with_a_figure_is_no_heading():
    assert headings(read(f"{TEXT}<p><b>Fare:</b> £7</p>{TEXT}")) == []


def test_names_count_where_the_content_agrees():
    reading = read(
        f'{TEXT}<div><img src="a.png"><p class="caption">The ferry leaves the quay.</p></div>'
        '<ol class="references"><li>Weir, T. The ferries of the sound. 1999.</li></ol><pre>fare = 7;</pre>'
    )
    assert texts(reading) == STORY
    assert [reason for reason, _ in left_out(reading)] == ["caption", "reference", "code"]


def test_rows_have_their_columns_names_across_spans():
    reading = read(
        "<table><thead><tr><td rowspan=2>Boat<td colspan=2>Fare<tr><td>adult<td>child</thead>"
        "<tr><td rowspan=2>Tern<td>7<td><s>4</s> 3<tr><td>9<td>5</table>"
    )
    assert rows(reading) == [
        [("Boat", "Tern"), ("Fare adult", "7"), ("Fare child", "3")],
        [("Boat", "Tern"), ("Fare adult", "9"), ("Fare child", "5")],
    ]


def test_the_lead_and_every_part_of_the_article_are_read_but_no_appeal():
    lead = "Nobody on the island can remember a winter in which the boats did not sail."
    first, second = ("".join(f"<p>{line}</p>" for line in half) for half in (STORY[:3], STORY[3:]))
    reading = read(
        f'<nav><a href="/">Home</a></nav><header><h1>Ferries</h1><p class="teaser">{lead}</p></header>'
        "<article>"
        f'<div class="article-body">{first}<p>Read more: <a href="/b">Bridges</a> are next.</p></div>'
        '<div class="ad"><p>Win a trip for two.</p></div>'
        f'<div class="article-body">{second}<h2>Related articles</h2>'
        '<p><a href="/t">Tides</a></p></div></article>'
    )
    assert (texts(reading), headings(reading)) == ([lead, *STORY], [])
    assert ("site clutter", "Win a trip for two.") in left_out(reading)


def test_an_article_that_a_script_would_show_is_taken_from_its_data():
    data = json.dumps({"@type": "NewsArticle", "articleBody": " ".join(STORY)})
    page = f'<html><body><div id="app"></div><script type="application/ld+json">{data}</script></body></html>'
    assert texts(read(page)) == [" ".join(STORY)]


@pytest.mark.parametrize(
    ("label", "data", "expected"),
    [
        ("utf-8", "<p>The café’s shut.</p>".encode() + b"<!-- \xa9 -->", "The café’s shut."),
        ("iso-8859-1", "<p>The café’s shut.</p>".encode("cp1252"), "The café’s shut."),
        ("iso-8859-2", "<p>Łódź is far.</p>".encode("iso-8859-2"), "Łódź is far."),
        ("utf-16", b"<p>The inn is shut.</p>", "The inn is shut."),
        ("hex", b"<p>The inn is shut.</p>", "The inn is shut."),
    ],
)
def test_a_declared_encoding_wins_unless_the_bytes_rule_it_out(label, data, expected):
    assert texts(read_html(f'<meta charset="{label}">'.encode() + data)) == [expected]


def test_the_callers_encoding_wins_over_the_declared_one():
    page = '<meta charset="utf-8"><p>Łódź is far.</p>'.encode("cp1250")
    assert texts(read_html(page, "cp1250")) == ["Łódź is far."]


def test_citation_tags_give_title_authors_year_and_doi():
    fields = [("title", "Winter ferries"), ("author", "Weir, Tom"), ("author", "Ines Sousa")]
    fields += [("publication_date", "2021/03/04"), ("doi", "doi:10.1234/f(2)9")]
    tags = "".join(f'<meta name="citation_{name}" content="{value}">' for name, value in fields)
    reading = read(f'<title>Journal</title>{tags}<meta name="author" content="Webmaster">{TEXT}')
    assert texts(reading, Kind.TITLE) == ["Winter ferries"]
    assert (reading.authors, reading.year, reading.doi) == (
        ("Weir, Tom", "Ines Sousa"),
        2021,
        "10.1234/f(2)9",
    )


def test_empty_elements_count_toward_the_limit_and_filled_cells_do_not(monkeypatch):
    monkeypatch.setattr(tally, "MAX_ELEMENTS", 1000)
    assert len(rows(read("<table>" + "<tr><td>1</td><td>2</td></tr>" * 1000))) == 1000
    for hollow in ("<i></i>", "<td></td>"):
        with pytest.raises(InputError, match="1,000 elements"):
            read(hollow * 2000)


@pytest.mark.parametrize("style", ["font-size:.8em;position:relative;top:-0.33em", "vertical-align:0.4em"])
def test_a_power_that_is_only_shifted_up(style):
    page = f'<html><p>The hold takes 10<span style="{style}">3</span> crates.</p>'
    assert texts(read_html(page.encode())) == ["The hold takes 10³ crates."]


def test_a_very_long_table_of_sentences_is_data_and_not_layout():
    page = "<html><table>" + f"<tr><td>{FARE}</td></tr>" * (LAYOUT_ROWS + 1)
    assert len(rows(read_html(page.encode()))) == LAYOUT_ROWS + 1

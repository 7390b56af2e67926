import pytest
from markup_builder import headings, texts

from nestsum.reading.blocks import Kind
from nestsum.reading.formats.html import read_html

STORY = [
    "The old weir at the mill has stopped young eels from climbing the river for more than a century.",
    "Volunteers bolted a ramp of stiff brushes to its face in March, and counted the eels every night.",
    "By June some nine thousand eels had climbed the ramp, which is ten times the number expected.",
    "The river trust now plans to fit the same kind of ramp to four more weirs further upstream.",
]
MENU = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "News", "Sport", "Shop", "Help"))


def read(text):
    return read_html(text.encode())


def test_the_article_is_read_without_the_site():
    reading = read(
        f"""<html><head><title>Eels pass the weir | Valley Post</title></head><body class="has-sidebar">
        <div><ul>{MENU}</ul><h1>Valley Post</h1></div>
        <div class="cookie-notice"><p>We use cookies to make this site work well for you.</p></div>
        <div class="with-sidebar"><article><h1>Eels pass the weir</h1><p class="byline">By the river desk</p>
        <p>{STORY[0]}</p>
        <figure><figcaption>An eel on the ramp at dusk.</figcaption></figure><p>{STORY[1]}</p>
        <div class="share-tools"><p>Tell your friends about this story today.</p></div>
        <section id="related-work"><h2>Related work</h2><p>{STORY[2]}</p></section><p>{STORY[3]}</p>
        <p>Posted on 3 June 2020 by the river desk.</p></article>
        <div id="comments"><p>I have fished there all my life and never saw a single eel.</p></div></div>
        <footer><p>All of this site belongs to the Valley Post.</p></footer></body></html>"""
    )
    assert texts(reading, Kind.TITLE) == ["Eels pass the weir"]
    assert headings(reading) == [("Related work", 2)]
    assert texts(reading) == STORY


def test_text_survives_a_site_class_on_every_paragraph():
    parts = "".join(f'<div class="promo-block"><p>{text}</p></div>' for text in STORY)
    assert texts(read(f"<body><nav>{MENU}</nav><article>{parts}</article></body>")) == STORY


def test_an_article_that_waits_for_a_script_is_read():
    article = "".join(f"<p>{text}</p>" for text in STORY)
    assert texts(read(f'<body><div class="cover" style="display: none">{article}</div></body>')) == STORY


def test_a_heading_that_only_shares_words_with_the_title_stays():
    reading = read("<title>Results of a count</title><h2>Results</h2><p>Eels came.</p>")
    assert (texts(reading, Kind.TITLE), headings(reading)) == (["Results of a count"], [("Results", 2)])


def test_layout_tables_are_read_and_data_tables_are_not():
    layout = (
        f"<table><tr><td><a href='#top'>Top</a></td><td><p>{STORY[0]}</p><p>{STORY[1]}</p></td></tr></table>"
    )
    data = "<table><tr><td>Month</td><td>Eels</td></tr><tr><td>June</td><td>9000</td></tr></table>"
    assert texts(read(layout + data)) == STORY[:2]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Eels climb.<br><br>Salmon<br>leap.", ["Eels climb.", "Salmon leap."]),
        ('<p>Eels climb.<sup><a href="#n1">[1]</a></sup> Salmon leap.', ["Eels climb. Salmon leap."]),
        ("<p>Eels climb.<sup>1,2</sup> Salmon leap.", ["Eels climb [1,2]. Salmon leap."]),
        ("<p>Eels <del>swim</del><ins>climb</ins>.<span hidden>Buy now.</span>", ["Eels climb."]),
        ("<p>Run <code>count</code> on eel&shy;pots.<pre>count --all</pre>", ["Run count on eelpots."]),
        ("<p>Let <math><msup><mi>v</mi><mn>2</mn></msup></math> grow.", ["Let v² grow."]),
        ("<html><body><p>Eels climb.</p></body></html><p>Salmon leap.", ["Eels climb.", "Salmon leap."]),
        (f"<p>{STORY[0][:-10]}</p><figure>A weir</figure><p>a century.</p>", [STORY[0]]),
    ],
)
def test_inline_markup_leaves_whole_sentences(source, expected):
    assert texts(read(source)) == expected


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("windows-1252", "The café’s shut."),
        ("koi8-r", "Мост закрыт."),
        ("shift_jis", "橋は閉鎖された。"),
        ("utf-16", "Né ici."),
    ],
)
def test_the_declared_encoding_is_used(encoding, text):
    page = f'<html><head><meta charset="{encoding}"></head><body><p>{text}</p></body></html>'
    assert texts(read_html(page.encode(encoding))) == [text]


@pytest.mark.parametrize(
    ("line", "later", "kind"),
    [
        ("A ramp of brushes ends a century of failed climbs.", "", Kind.PARAGRAPH),
        ("A ramp of brushes ends a century of failed climbs.", "<h3>The count</h3>", Kind.PARAGRAPH),
        ("The weir stops the eels.", "<h2>A ramp lets them pass.</h2>", Kind.HEADING),
        ("Why could the young eels not climb the old weir?", "", Kind.HEADING),
        ("Background", "", Kind.HEADING),
    ],
)
def test_a_lone_sentence_under_the_title_is_text(line, later, kind):
    page = f"<h1>Eels pass the weir</h1><h2>{line}</h2><p>{STORY[0]}</p>{later}<p>{STORY[1]}</p>"
    assert [block.kind for block in read(page).blocks if block.text == line] == [kind]

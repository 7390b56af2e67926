import pytest
from markup_builder import headings, jats, left_out, rows, texts

from nestsum.errors import InputError
from nestsum.reading.blocks import Kind
from nestsum.reading.formats.jats import read_jats


def cite(number):
    return f'<xref ref-type="bibr">{number}</xref>'


def test_title_abstract_sections_and_back_matter():
    reading = read_jats(
        jats(
            "<sec><label>1</label><title>Methods</title>"
            "<sec><title>Nets</title><p>We set nets.</p></sec></sec>"
            '<sec sec-type="COI-statement"><title>Statement</title><p>Nobody paid us.</p></sec>',
            meta="<title-group><article-title>Eels in <italic>weirs</italic></article-title></title-group>"
            '<abstract abstract-type="teaser"><p>Eels surprise.</p></abstract>'
            "<abstract><sec><title>Aim</title><p>We counted eels.</p></sec></abstract>",
            back="<ack><p>We thank the miller.</p></ack>",
        )
    )
    assert texts(reading, Kind.TITLE) == ["Eels in weirs"]
    assert texts(reading, Kind.ABSTRACT) == ["We counted eels."]
    assert headings(reading) == [("Methods", 1), ("Nets", 2)]
    assert texts(reading) == ["We set nets."]
    assert texts(reading, Kind.MATTER) == ["Eels surprise.", "Nobody paid us.", "We thank the miller."]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"Eels climb.<sup>{cite(1)}-{cite(3)}</sup>Salmon leap.", "Eels climb [1-3]. Salmon leap."),
        (f"Eels climb.{cite('<sup>[4]</sup>')} Salmon leap.", "Eels climb [4]. Salmon leap."),
        (f"Eels climb.{cite(1)}, {cite(2)} Salmon leap.", "Eels climb [1,2]. Salmon leap."),
        (f"Eels{cite(12)} climb.", "Eels [12] climb."),
        (f"Roe et al.<sup>{cite(2)}</sup> agree.", "Roe et al. [2] agree."),
        (f"Eels climb [{cite(1)}, {cite(2)}].", "Eels climb [1, 2]."),
        (f"Eels climb (Roe {cite(1999)}).", "Eels climb (Roe 1999)."),
        ('Eels climb.<xref ref-type="fn">a</xref> Salmon leap.', "Eels climb. Salmon leap."),
        ("Eels climb.<fn><p>Only at night.</p></fn> Salmon leap.", "Eels climb. Salmon leap."),
        ("We saw 10<sup>5</sup> per m<sup>2</sup> in CO<sub>2</sub>.", "We saw 10⁵ per m² in CO2."),
        (
            "Flow is <inline-formula><alternatives><tex-math>v^2</tex-math>"
            "<mml:math><mml:msup><mml:mi>v</mml:mi>"
            "<mml:mn>2</mml:mn></mml:msup></mml:math></alternatives></inline-formula> here.",
            "Flow is v² here.",
        ),
        (
            r"Flow is <tex-math>\documentclass{minimal}"
            r"\begin{document}$$\beta$$\end{document}</tex-math> here.",
            "Flow is β here.",
        ),
        (
            "Flow is<disp-formula><label>1</label><tex-math>q = av,</tex-math></disp-formula>"
            "where a is area.",
            "Flow is [formula], where a is area.",
        ),
        ("Eels <fig><caption><p>An eel.</p></caption></fig>climb.", "Eels climb."),
    ],
)
def test_inline_markup_leaves_whole_sentences(source, expected):
    assert texts(read_jats(jats(f"<p>{source}</p>"))) == [expected]


def test_list_items_are_paragraphs_and_tables_are_not():
    body = (
        "<p>We did two things:<list><list-item><label>a</label><p>We set nets.</p></list-item>"
        "<list-item><p>We waited.</p></list-item></list></p>"
        "<table-wrap><table><tr><td><p>Nine eels came.</p></td></tr></table></table-wrap><code>x = 1</code>"
    )
    assert texts(read_jats(jats(body))) == ["We did two things:", "We set nets.", "We waited."]


def test_a_box_does_not_open_a_section():
    body = "<boxed-text><p><bold>In context</bold></p><p>Few have looked.</p></boxed-text><p>We looked.</p>"
    reading = read_jats(jats(body))
    assert (headings(reading), texts(reading)) == ([], ["Few have looked.", "We looked."])


def test_peer_reviews_are_not_the_paper():
    data = jats("<p>Eels climb.</p>").replace(
        b"</article>", b"<sub-article><body><p>Please revise.</p></body></sub-article></article>"
    )
    assert [(block.text, block.reason) for block in read_jats(data).blocks] == [
        ("Eels climb.", None),
        ("Please revise.", "comment"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_the_declared_encoding_is_used(encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + jats("<p>The café shut.</p>").decode()
    assert texts(read_jats(text.encode(encoding))) == ["The café shut."]


def test_named_characters_need_no_dtd():
    prolog = '<!DOCTYPE article SYSTEM "absent.dtd" [<!ENTITY river "Wye">]>'
    reading = read_jats(jats("<p>The &river; rose 3&ndash;4&nbsp;m.</p>", prolog=prolog))
    assert texts(reading) == ["The Wye rose 3–4 m."]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<feed><entry>Hello.</entry></feed>", "not a JATS article"),
        (jats("<p>Eels climb.</p>")[:-20], "cut short"),
        (b"<set>" + jats("<p>One.</p>") * 2 + b"</set>", "2 articles"),
    ],
)
def test_other_xml_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        read_jats(data)


def test_iso_entities_are_read_and_an_unknown_one_is_marked():
    body = "<p>It gave 5 &mgr;g of &Dgr;&b.beta; and &house; to <strike>ten</strike> nine eels.</p>"
    reading = read_jats(jats(body, prolog='<!DOCTYPE article SYSTEM "absent.dtd">'))
    assert texts(reading) == ["It gave 5 μg of Δβ and \ufffd to nine eels."]


def test_appendices_and_floating_boxes_are_body():
    back = "<app-group><app><title>Nets</title><p>The mesh was fine.</p></app></app-group>"
    box = b"<floats-group><boxed-text><p>Few have looked.</p></boxed-text></floats-group></article>"
    reading = read_jats(jats("<p>Eels came.</p>", back=back).replace(b"</article>", box))
    assert texts(reading) == ["Eels came.", "The mesh was fine.", "Few have looked."]


def test_a_table_inside_a_sentence_gives_rows_and_leaves_it_whole():
    wrap = (
        "<table-wrap><caption><p>Catch.</p></caption><table>"
        "<thead><tr><td>Month</td><td>Eels</td></tr></thead>"
        "<tr><td>June</td><td>10<sup>3</sup></td></tr></table>"
        "<table-wrap-foot>By night.</table-wrap-foot></table-wrap>"
    )
    reading = read_jats(jats(f"<p>Eels {wrap}came.</p>"))
    assert (texts(reading), rows(reading)) == (["Eels came."], [[("Month", "June"), ("Eels", "10³")]])
    assert set(left_out(reading)) == {
        ("caption", "Catch."),
        ("table", "Month | Eels"),
        ("footnote", "By night."),
    }


def test_the_front_gives_authors_year_and_doi():
    name = "<name><surname>{}</surname><given-names>{}</given-names></name>".format
    meta = (
        '<article-id pub-id-type="pmid">7</article-id>'
        '<article-id pub-id-type="doi">10.1234/eel.7</article-id>'
        f'<contrib-group><contrib contrib-type="author">{name("Weir", "Tom")}</contrib>'
        f'<contrib contrib-type="editor">{name("Sousa", "Ines")}</contrib>'
        "<contrib><collab>The Eel Group</collab></contrib></contrib-group>"
        "<pub-date><year>2021</year></pub-date>"
    )
    reading = read_jats(jats("<p>Eels came.</p>", meta=meta))
    assert (reading.authors, reading.year, reading.doi) == (
        ("Tom Weir", "The Eel Group"),
        2021,
        "10.1234/eel.7",
    )

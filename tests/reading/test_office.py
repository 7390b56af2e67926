"""Slides, OpenDocument text and RTF."""

import io
import zipfile

import pytest
from lxml import etree
from office_builder import add_slide, add_table, deck, odt, saved, zipped
from outlines import headings, texts

from nestsum import InputError, MissingExtraError, read_bytes
from nestsum.support import extras


def left_out(document):
    return [(one.reason, one.text) for one in document.omitted]


def test_slides_with_their_notes_and_numbers():
    slides = deck()
    slides.core_properties.author = "Ann Roe"
    add_slide(slides, "Water plan", "Ann Roe", "March 2025", layout=0)
    add_slide(slides, "The well", "It ran dry in July.", notes="We carried water for six weeks.")
    add_slide(slides, "Old costs", "A tank was cheap.").element.set("show", "0")
    add_slide(slides, "Use has doubled since 2020", layout=5)
    last = add_slide(slides, "Costs", layout=5)
    add_table(last, ["Item", "Price"], ["Tank", "£900"])
    last.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text_frame.text = "A grant pays half."
    document = read_bytes(saved(slides))
    assert (document.title, document.authors, document.year) == ("Water plan", ("Ann Roe",), 2025)
    assert [title for _, title in headings(document)] == ["The well", "Slide 4", "Costs"]
    assert [(sentence.page, sentence.text) for sentence in document.sentences] == [
        (2, "It ran dry in July."),
        (2, "We carried water for six weeks."),
        (4, "Use has doubled since 2020"),
        (5, "A grant pays half."),
    ]
    assert ("deleted", "A tank was cheap.") in left_out(document)
    assert (5, "Item: Tank; Price: £900") in [
        (one.sentence.page, one.sentence.text) for one in document.asides
    ]


def test_bullets_with_no_stops_need_no_warning():
    slides = deck()
    add_slide(slides, "The well", "It ran dry in July", "We carried water for weeks")
    document = read_bytes(saved(slides))
    assert (len(document.sentences), document.warnings) == (2, ())


def test_a_slide_s_signs_and_a_shape_with_a_fallback():
    slides = deck()
    body = add_slide(slides, "Lead", "It held 5 ").placeholders[1]
    paragraph = body.text_frame.paragraphs[0]
    for text, font, look in [("m", "Symbol", {}), ("g in 10", None, {}), ("3", None, {"baseline": "30000"}),
                             (" old", None, {"strike": "sngStrike"}), (" litres.", None, {})]:  # fmt: skip
        run = paragraph.add_run()
        run.text, run.font.name = text, font
        run.font._element.attrib.update(look)
    space = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
    choice = etree.SubElement(
        etree.SubElement(body.element.getparent(), f"{space}AlternateContent"), f"{space}Choice"
    )
    choice.append(body.element)
    assert texts(read_bytes(saved(slides))) == ["It held 5 μg in 10³ litres."]


def test_a_slide_s_diagram_chart_and_comment():
    slides = deck()
    from pptx.chart.data import CategoryChartData
    from pptx.enum.chart import XL_CHART_TYPE
    from pptx.opc.package import Part
    from pptx.opc.packuri import PackURI

    slide = add_slide(slides, "Plan", layout=5)
    data = CategoryChartData()
    data.categories = ["June"]
    data.add_series("Litres", [400])
    frame = slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, data)
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    parts = {
        "comments": b"<c><text>Is it?</text></c>",
        "diagramData": b"<d><p><r><t>We dig in May.</t></r></p></d>",
    }
    for name, xml in parts.items():
        part = Part(PackURI(f"/ppt/{name}.xml"), "application/xml", slide.part.package, xml)
        link = slide.part.relate_to(part, f"{links}/{name}")
    etree.SubElement(frame.element, "relIds", {f"{{{links}}}dm": link})
    document = read_bytes(saved(slides))
    assert texts(document) == ["We dig in May."]
    assert left_out(document) == [("figure", "Litres June 400"), ("comment", "Is it?")]


def test_slides_are_checked_before_the_library_sees_them():
    slides = deck()
    add_slide(slides, "The well", "It ran dry.")
    source = zipfile.ZipFile(io.BytesIO(saved(slides)))
    parts = {name: source.read(name) for name in source.namelist()}
    slide = parts["ppt/slides/slide1.xml"]
    with pytest.raises(InputError, match="limit of 1,000,000 elements"):
        read_bytes(
            zipped(parts | {"ppt/slides/slide1.xml": slide.replace(b"<a:p>", b"<a:p/>" * 2_000_001, 1)})
        )
    with pytest.raises(InputError, match="damaged"):
        read_bytes(zipped({"ppt/slides/slide1.xml": slide}))


STYLES = "".join(
    f'<style:style style:name="{name}"><style:text-properties {setting}/></style:style>'
    for name, setting in {
        "greek": 'style:font-name="Symbol"',
        "struck": 'style:text-line-through-style="solid"',
        "bold": 'fo:font-weight="bold"',
    }.items()
)


def test_opendocument_keeps_fields_boxes_and_signs():
    body = """
        <text:tracked-changes><text:deletion><text:p>never</text:p></text:deletion></text:tracked-changes>
        <text:p text:style-name="Title">Water plan</text:p><text:p>By Ann Roe</text:p>
        <text:h text:outline-level="1">The well</text:h>
        <text:p>On <text:date>3 May</text:date> it held<text:s/>5 <text:span text:style-name="greek">m</text:span>g
        <text:span text:style-name="struck">or more </text:span>of lead<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>We tested twice.</text:p></text:note-body></text:note>.
        <draw:frame><draw:text-box><text:p>Boil it first.</text:p></draw:text-box></draw:frame>Its depth is
        <draw:frame><draw:object xlink:href="./Object 1"/></draw:frame> metres.<office:annotation><text:p>Is it?</text:p></office:annotation></text:p>
        <text:p text:style-name="bold">Next year</text:p><text:p>We dig &lt;b&gt; again.</text:p>"""  # noqa: E501
    formula = {"Object 1/content.xml": "<math><msup><mn>2</mn><mn>3</mn></msup></math>"}
    document = read_bytes(odt(body, STYLES, formula))
    assert (document.title, document.authors) == ("Water plan", ("Ann Roe",))
    assert headings(document) == [(1, "The well"), (2, "Next year")]
    said = [
        "On 3 May it held 5 μg of lead.",
        "Its depth is 2³ metres.",
        "Boil it first.",
        "We dig <b> again.",
    ]
    assert texts(document) == said
    aside = {
        ("deleted", "never"),
        ("deleted", "or more"),
        ("footnote", "We tested twice."),
        ("comment", "Is it?"),
    }
    assert aside <= set(left_out(document))


@pytest.mark.parametrize(
    "write", [lambda: odt("<text:p/>" * 100_001), lambda: rtf("\\par " * 100_001)], ids=["ODT", "RTF"]
)
def test_too_many_paragraphs(write):
    with pytest.raises(InputError, match="limit of 100,000 paragraphs"):
        read_bytes(write())


def test_an_encrypted_opendocument_file():
    with pytest.raises(InputError, match="encrypted"):
        read_bytes(odt("", parts={"META-INF/manifest.xml": "<manifest:encryption-data/>"}))


def rtf(body, head=""):
    fonts = r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 Arial;}"
    fonts += r"{\f2\fcharset128 Mincho;}{\f3\fcharset2 Symbol;}}"
    return rf"{{\rtf1\ansi\ansicpg1252\deff0{fonts}{head}\pard {body}}}".encode("latin-1")


def test_rtf_s_characters():
    lines = {
        r"The caf\'e9\rquote s bill is \u8364?5 \{net\}.": "The café’s bill is €5 {net}.",
        r"It holds 10{{\*\updnprop8000}\up8 4} l of H{\dn2 2}O.": "It holds 10⁴ l of H2O.",
        r"{\f1 \'c2\'ee\'e4\'e0 \'e5\'f1\'f2\'fc.}": "Вода есть.",
        r"{\f2 \'90\'85\'82\'c5\'82\'b7\'81B}": "水です。",
        r'Use {\f3 m}g, 4 {\field{\*\fldinst SYMBOL 176 \\f "Symbol"}{\fldrslt}}C.': "Use μg, 4 °C.",
        r"{\uc2 It grew \u-10180\'3f\'3f\u-8399\'3f\'3f fast.}": "It grew 🌱 fast.",
        r'See {\field{\*\fldinst HYPERLINK "x"}{\fldrslt the plan}}{\pict\bin2 }}} now.': "See the plan now.",
        "It is {\\v not }{\\deleted un}sa\nfe.": "It is safe.",
    }
    assert texts(read_bytes(rtf("\\\n".join(lines)))) == list(lines.values())


def test_rtf_s_structure():
    head = r"{\stylesheet{\s1 heading 1;}{\s9 Title;}}"
    head += r"{\info{\title Draft}{\author Ann Roe}}{\header Allotments\par}"
    body = (
        r"\s9 Water plan\par\pard Ann Roe\par\pard\s1 The well\par\pard "
        r"It ran{\*\footnote\pard We saw it.} dry{\*\annotation When?}"
        r"{\shp{\*\shpinst{\sp{\sn x}{\sv 1}}{\shptxt Boil it first.\par}}"
        r"{\shprslt Boil it first.}} in July.\par "
        r"\trowd\cellx1\cellx2\intbl Tank\cell 900\cell\row\pard The last line has no mark."
    )
    document = read_bytes(rtf(body, head))
    assert (document.title, document.authors, headings(document)) == (
        "Water plan",
        ("Ann Roe",),
        [(1, "The well")],
    )
    assert texts(document) == ["It ran dry in July.", "Boil it first.", "The last line has no mark."]
    aside = {
        ("footnote", "We saw it."),
        ("comment", "When?"),
        ("page furniture", "Allotments"),
        ("table", "Tank | 900"),
    }
    assert aside <= set(left_out(document))


@pytest.mark.parametrize(
    ("cause", "data"), [("cut short", rtf("It ran dry.")[:-1]), ("nested", rtf("{" * 300))]
)
def test_rtf_that_is_refused(cause, data):
    with pytest.raises(InputError, match=cause):
        read_bytes(data)


@pytest.mark.parametrize(
    ("extra", "name", "data"),
    [
        ("pandoc", "a.rtf", rtf("It ran.")),
        ("pandoc", "a.rst", b"It ran."),
        ("slides", "a", zipped({"ppt/a": ""})),
    ],
    ids=["RTF", "reStructuredText", "PPTX"],
)
def test_a_missing_extra_says_how_to_get_it(monkeypatch, extra, name, data):
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    with pytest.raises(MissingExtraError, match=rf'pip install ".\[{extra}\]"'):
        read_bytes(data, name=name)

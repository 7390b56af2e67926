"""Word files lose and change no word: signs, fields, boxes, embedded documents and tables."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markup_builder import docx, headings, left_out, paragraph, rows, run, table, texts

from nestsum.errors import InputError
from nestsum.reading.blocks import Kind
from nestsum.reading.formats.docx import read_docx, word_tables
from nestsum.reading.markup import archive, stream, tally

PROSE = "The ferry sails at noon."
BOLD = "<w:b/>"


def read(*body, **parts):
    return read_docx(docx(*body, **parts))


def sym(font, code):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


def field(instruction="", result="", data=""):
    begin = f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{data}</w:ffData></w:fldChar></w:r>'
    separate = f'<w:r><w:fldChar w:fldCharType="separate"/></w:r>{result}' if result else ""
    end = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{end}"


def control(content, settings=""):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def math(name, settings, *parts):
    inner = "".join(f"<m:{tag}><m:r><m:t>{text}</m:t></m:r></m:{tag}>" for tag, text in parts)
    return f"<m:oMath><m:{name}><m:{name}Pr>{settings}</m:{name}Pr>{inner}</m:{name}></m:oMath>"


CHOICES = '<w:result w:val="1"/><w:listEntry w:val="day"/><w:listEntry w:val="night"/>'
BRACKETS = '<m:begChr m:val="["/><m:sepChr m:val=";"/>'


@pytest.mark.parametrize(
    ("inline", "expected"),
    [
        (sym("Symbol", "F0B3") + run("2"), "≥2"),
        (sym("Wingdings", "F0FC"), "✓"),
        (sym("Marlett", "F061"), "\ufffd"),
        (run("Da", '<w:rFonts w:ascii="Symbol"/>'), "Δα"),
        (run("\uf06dl", '<w:rFonts w:ascii="Symbol"/>'), "μλ"),
        (field('SYMBOL 177 \\f "Symbol"') + run("4"), "±4"),
        (run("10") + run("-4", '<w:position w:val="8"/>'), "10⁻⁴"),
        (run("2") + run("0.5", '<w:vertAlign w:val="superscript"/>'), "2^(0.5)"),
        (run("ten ", "<w:dstrike/>") + run("nine"), "nine"),
        (math("d", BRACKETS, ("e", "0"), ("e", "1")), "[0;1)"),
        (math("nary", '<m:chr m:val="∑"/>', ("sub", "i"), ("sup", "n"), ("e", "x")), "∑i^n x"),
        (math("rad", "", ("deg", "3"), ("e", "a+b")), "³√(a+b)"),
        (math("bar", "", ("e", "x")), "x\u0304"),
        (field("FORMTEXT", run("two days")), "two days"),
        (field("FORMDROPDOWN", data=f"<w:ddList>{CHOICES}</w:ddList>"), "night"),
        (field("FORMCHECKBOX", data="<w:checkBox><w:checked/></w:checkBox>"), "☒"),
        (f"<w:r><w:ruby><w:rt>{run('kawa')}</w:rt><w:rubyBase>{run('川')}</w:rubyBase></w:ruby></w:r>", "川"),
    ],
)
def test_signs_and_fields_read_as_they_print(inline, expected):
    line = paragraph(run("The crew then wrote ") + inline + run(" in the log."))
    assert texts(read(line)) == [f"The crew then wrote {expected} in the log."]


def test_what_is_not_live_text_is_on_record():
    prompt = control(run("Type here."), "<w:showingPlcHdr/>")
    struck = run("Fri", "<w:strike/>") + run("day", "<w:strike/>")
    extra = {"header1.xml": ("header", paragraph("Draft")), "notes.xml": ("comments", paragraph("Is it?"))}
    reading = read(paragraph(run(PROSE) + struck + prompt), linked=extra)
    assert texts(reading) == [PROSE]
    assert left_out(reading) == [
        ("deleted", "Friday"),
        ("label", "Type here."),
        ("comment", "Is it?"),
        ("page furniture", "Draft"),
    ]


def test_text_that_is_stored_as_an_object_is_reported():
    formula = '<w:r><w:object><w:OLEObject ProgID="Equation.3"/></w:object></w:r>'
    reading = read(
        paragraph(run("It is ") + formula + run(" now.") + "<w:r><w:object><w:control/></w:object></w:r>")
    )
    assert texts(reading) == ["It is [formula] now."]
    assert ["ActiveX" in reading.warnings[0], "formulas are pictures" in reading.warnings[1]] == [True, True]


def test_a_drop_capital_joins_its_word():
    capital = paragraph(run("T", '<w:sz w:val="120"/>'), properties='<w:framePr w:dropCap="drop"/>')
    reading = read(capital, paragraph(PROSE[1:]))
    assert (texts(reading), headings(reading)) == ([PROSE], [])


@pytest.mark.parametrize("style", ["AuthorNote", "Caption", "IndexedTerms", "Code", "References", "Subtitle"])
def test_a_styles_name_is_no_evidence_against_prose(style):
    assert texts(read(paragraph("The tide turns at six."), paragraph(PROSE, style=style)))[-1] == PROSE


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.htm", f"<html><body><h2>Times</h2><p>{PROSE}</p>".encode()),
        ("a.docx", docx(paragraph("Times", style="Heading2"), paragraph(PROSE))),
        ("a.txt", f"{PROSE}\n".encode()),
    ],
    ids=["html", "docx", "text"],
)
def test_an_embedded_document_is_read_in_its_place(name, content):
    body = (paragraph("We left early."), '<w:altChunk r:id="r0"/>', paragraph("We came home."))
    assert texts(read(*body, linked={name: ("aFChunk", content)})) == [
        "We left early.",
        PROSE,
        "We came home.",
    ]
    assert "missing" in read(*body).warnings[0]


def test_rows_have_their_columns_names_across_merged_cells():
    wide, merged = '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>', "<w:tcPr><w:vMerge/></w:tcPr>"
    head = [paragraph(run("Boat", BOLD)), wide + paragraph(run("Sails", BOLD))]
    first, second = map(paragraph, ("Tern", "9:00", "14:00")), [merged, paragraph("9:30"), paragraph("15:00")]
    assert rows(read(table(head, first, second))) == [
        [("Boat", "Tern"), ("Sails", "9:00"), ("Sails", "14:00")],
        [("Boat", "Tern"), ("Sails", "9:30"), ("Sails", "15:00")],
    ]


def test_a_cover_is_no_outline_and_gives_the_byline():
    large = '<w:sz w:val="32"/>'
    reading = read(
        paragraph("Ferry Handbook", style="Title"),
        paragraph(run("Second Edition", large)),
        paragraph("Prepared by Ines de Sousa and Tom Weir"),
        paragraph("March 2021"),
        paragraph("7", style="Heading1"),
        paragraph("Night Sailings"),
        paragraph(PROSE * 3),
    )
    assert headings(reading) == [("7 Night Sailings", 1)]
    assert "Second Edition" in texts(reading, Kind.MATTER)
    assert (reading.authors, reading.year) == (("Ines de Sousa", "Tom Weir"), 2021)


def test_the_files_creator_is_an_author_only_if_the_cover_agrees():
    assert read(paragraph(PROSE), creator="Tom Weir").authors == ()
    assert read(paragraph("Tom Weir"), paragraph(PROSE), creator="Tom Weir").authors == ("Tom Weir",)


PARTS = [
    paragraph(PROSE),
    "<w:p/>",
    " \n",
    table(map(paragraph, "ab"), [paragraph(PROSE) + table([paragraph("It docks late.")]), paragraph("4")]),
    control(paragraph("It may rain.") + table([paragraph("Gulls came.")])),
    "<w:tbl/>",
]


@settings(max_examples=40, derandomize=True)
@given(st.lists(st.sampled_from(PARTS), max_size=6), st.integers(1, 300))
def test_where_the_stream_is_cut_makes_no_difference(parts, size):
    whole = read(*parts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(archive, "_CHUNK_BYTES", size)
        assert read(*parts) == whole


@pytest.mark.parametrize(
    ("module", "limit", "body", "message"),
    [
        (tally, "MAX_ELEMENTS", "<w:p/>" * 2000, "elements"),
        (tally, "MAX_PARAGRAPHS", paragraph("a") * 2000, "paragraphs"),
        (tally, "MAX_CELLS", table([paragraph("a")] * 2000), "cells"),
        (stream, "_LARGEST_ELEMENT", paragraph(run("a") * 2000), "one paragraph"),
    ],
    ids=["elements", "paragraphs", "cells", "one paragraph"],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, module, limit, body, message):
    monkeypatch.setattr(module, limit, 1000)
    with pytest.raises(InputError, match=message):
        read(body)


def test_markup_that_holds_text_does_not_count_toward_the_limit(monkeypatch):
    monkeypatch.setattr(tally, "MAX_ELEMENTS", 1000)
    assert len(rows(read(table(*[[paragraph("1"), paragraph("2")]] * 500)))) == 500


def test_a_merged_name_is_repeated_all_the_way_down_a_long_table():
    opens, merged = '<w:tcPr><w:vMerge w:val="restart"/></w:tcPr>', "<w:tcPr><w:vMerge/></w:tcPr><w:p/>"
    numbers = range(120)
    body = [[merged if n % 4 else opens + paragraph(f"Boat {n // 4}"), paragraph(f"{n} kg")] for n in numbers]
    assert [[text for _, text in row] for row in rows(read(table(*body)))] == [
        [f"Boat {n // 4}", f"{n} kg"] for n in numbers
    ]


def test_rows_that_repeat_their_markup_are_read_as_the_first_rows_are():
    looks = ["", BOLD, "<w:strike/>", '<w:rFonts w:ascii="Symbol"/>', '<w:vertAlign w:val="superscript"/>']
    shown = ["{} m", "{} m", "{}", "{} μ", "{} m"]
    numbers = range(100, 200)
    body = [[paragraph(f"Net {n}"), paragraph(run(f"{n} ") + run("m", looks[n % 5]))] for n in numbers]
    reading = read(table(*body))
    assert [[text for _, text in row] for row in rows(reading)] == [
        [f"Net {n}", shown[n % 5].format(n)] for n in numbers
    ]
    assert left_out(reading) == [("deleted", "m")] * 20


def test_a_long_table_of_sentences_goes_on_as_rows(monkeypatch):
    monkeypatch.setattr(word_tables, "LAYOUT_ROWS", 5)
    lines = [f"The ferry sails at noon on day {n}." for n in range(70)]
    reading = read(table(*([paragraph(line)] for line in lines)))
    assert [block.text for block in reading.blocks] == lines
    assert len(rows(reading)) == 15

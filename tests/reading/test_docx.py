import pytest
from markup_builder import docx, headings, paragraph, run, table, texts, zipped

from nestsum.errors import InputError
from nestsum.reading.blocks import Kind
from nestsum.reading.formats.docx import read_docx

BOLD = "<w:b/>"
LONG = (
    "Volunteers bolted a ramp of stiff brushes to the weir in March, "
    "and then they counted the eels on every single night."
)


def read(*body, **parts):
    return read_docx(docx(*body, **parts))


def style(key, name, rest=""):
    return f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/>{rest}</w:style>'


def test_heading_styles_in_any_language_and_by_inheritance():
    styles = (
        style("berschrift1", "heading 1")
        + style("Base", "Base", '<w:pPr><w:outlineLvl w:val="1"/></w:pPr><w:basedOn w:val="Mine"/>')
        + style("Mine", "Mine", '<w:basedOn w:val="Base"/>')
    )
    reading = read(
        paragraph("The Weir", style="Title"),
        paragraph("Nets", style="berschrift1"),
        paragraph("Mesh", style="Mine"),
        paragraph(LONG, style="berschrift1"),
        styles=styles,
    )
    assert texts(reading, Kind.TITLE) == ["The Weir"]
    assert headings(reading) == [("Nets", 1), ("Mesh", 2)]
    assert texts(reading) == [LONG]


def test_merely_bold_headings_rank_by_size():
    reading = read(
        paragraph(run("The Weir", BOLD + '<w:sz w:val="40"/>')),
        paragraph(run("Nets", BOLD + '<w:sz w:val="28"/>')),
        paragraph(run("Mesh", BOLD) + "<w:r><w:br/></w:r>" + run(LONG)),
        paragraph(run("Never wade alone.", BOLD)),
        paragraph(run("Bait", BOLD + '<w:sz w:val="28"/>')),
        paragraph(run("Worms work", '<w:b w:val="0"/>')),
    )
    (_, nets), (_, mesh), (_, bait) = headings(reading)
    assert nets == bait < mesh
    assert texts(reading, Kind.TITLE) == ["The Weir"]
    assert texts(reading) == [LONG, "Never wade alone.", "Worms work"]


def test_tracked_changes_are_accepted():
    changed = (
        run("We caught ")
        + "<w:del><w:r><w:delText>ten</w:delText></w:r></w:del>"
        + f"<w:ins>{run('nine')}</w:ins>"
        f"<w:moveFrom>{run(' at dusk')}</w:moveFrom>{run(' secret', '<w:vanish/>')}"
    )
    reading = read(paragraph(changed, properties="<w:rPr><w:del/></w:rPr>"), paragraph(" eels."))
    assert texts(reading) == ["We caught nine eels."]


def test_layout_tables_are_read_and_data_tables_are_not():
    data = table([paragraph("Month"), paragraph("Eels")], [paragraph("June"), paragraph("9000")])
    layout = table([paragraph("1"), paragraph(LONG) + data + paragraph("Eels came.")])
    assert texts(read(data, layout)) == [LONG, "Eels came."]


def test_contents_captions_and_code_are_left_out():
    reading = read(
        paragraph("Contents"),
        paragraph("Part one"),
        paragraph("Nets and how to mend them2-1"),
        paragraph(run("Nets", BOLD)),
        paragraph(LONG),
        paragraph("Bait", style="TOC1"),
        paragraph("<w:r><w:drawing/></w:r>"),
        paragraph("An eel on the ramp.", style="Caption"),
        paragraph("Table 2. Eels by month.", style="Caption"),
        paragraph(run("count(eels)", '<w:rFonts w:ascii="Consolas"/>')),
        paragraph("Signed: __________"),
        paragraph(run("Bait", BOLD)),
    )
    assert [block.text for block in reading.blocks if not block.reason] == ["Nets", LONG, "Bait"]
    reasons = [block.reason for block in reading.blocks if block.reason]
    assert reasons == ["contents"] * 4 + ["caption", "caption", "code", "label"]


def test_a_manuscript_in_courier_is_not_code():
    assert texts(read(paragraph(run(LONG, '<w:rFonts w:ascii="Courier New"/>')))) == [LONG]


def test_fields_citations_formulas_and_typed_markers():
    raised = '<w:vertAlign w:val="superscript"/>'
    field = "<w:r><w:instrText>REF fig1</w:instrText></w:r>"
    square = "<m:oMath><m:sSup><m:e><m:t>v</m:t></m:e><m:sup><m:t>2</m:t></m:sup></m:sSup></m:oMath>"
    reading = read(
        paragraph(run("Eels climb.") + run("1", raised) + run(",2", raised) + field + run(" Salmon leap.")),
        paragraph(run("a)") + "<w:r><w:tab/></w:r>" + run("Let ") + square + run(" grow.")),
    )
    assert texts(reading) == ["Eels climb [1,2]. Salmon leap.", "Let v² grow."]


def test_a_text_box_is_read_once_in_its_place_and_a_footnote_is_matter():
    box = f"<w:txbxContent>{paragraph('Eels bite.')}</w:txbxContent>"
    forms = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    drawing = f"<w:r><mc:AlternateContent>{forms}</mc:AlternateContent></w:r>"
    note = f"<w:footnote>{paragraph('Only at night.')}</w:footnote>"
    reading = read(paragraph(run(LONG) + drawing), footnotes=note)
    assert (texts(reading), texts(reading, Kind.MATTER)) == ([LONG, "Eels bite."], ["Only at night."])
    assert texts(read(paragraph(drawing))) == ["Eels bite."]


@pytest.mark.parametrize("data", [docx(paragraph(LONG))[:-30], zipped({"xl/workbook.xml": "<a/>"})])
def test_a_damaged_file_is_refused(data):
    with pytest.raises(InputError, match="damaged"):
        read_docx(data)

"""Highlights, read back with a second library, and pictures of pages."""

import io
import zlib
from dataclasses import replace

import numpy as np
import pypdf
import pytest
from command_line import run
from pdf_builder import Pdf
from pdf_reading import letters_under, text, turned

import nestsum
from nestsum.errors import InputError, OptionError
from nestsum.reading import read_bytes
from nestsum.render.highlight import highlight
from nestsum.render.page_image import MAX_SIDE, page_image
from nestsum.render.role_colours import ROLE_COLOURS
from nestsum.summary import ROLES


def two_pages(turns=0):
    pdf = Pdf(columns=2)
    pdf.bottom = 140
    pdf.paragraph(text(12))
    return turned(pdf, turns, crop=True)


def marks(data):
    pages = enumerate(pypdf.PdfReader(io.BytesIO(data), strict=True).pages, 1)
    return [(number, mark.get_object()) for number, page in pages for mark in page.get("/Annots", [])]


def quads(mark):
    return np.reshape(np.array(mark["/QuadPoints"], float), (-1, 4, 2))


def pixels(image):
    packed = image.png[image.png.index(b"IDAT") + 4 :]
    rows = np.frombuffer(zlib.decompressobj().decompress(packed), np.uint8).reshape(image.height, -1)
    return rows[:, 1:].reshape(image.height, image.width, 3)


@pytest.mark.parametrize("turns", range(4))
def test_marks_cover_the_summary_and_run_with_its_lines(turns):
    data = two_pages(turns)
    document = read_bytes(data)
    (across,) = (s.index for s in document.sentences if s.boxes[0].page != s.boxes[-1].page)
    summary = nestsum.summarize(document, sentences=3, keep=[across])
    marked = highlight(data, summary)
    assert marked.startswith(data)
    found = marks(marked)
    assert [mark["/Subtype"] for _, mark in found] == ["/Highlight"] * 4
    boxes = [(page, *quad.min(0), *quad.max(0)) for page, mark in found for quad in quads(mark)]
    assert letters_under(marked, boxes) == "".join(filter(str.isalnum, summary.text))
    top_left, top_right, *_ = quads(found[0][1])[0]
    assert tuple(np.sign(top_right - top_left)) == [(1, 0), (0, 1), (-1, 0), (0, -1)][turns]


def test_a_role_gives_the_colour_and_the_label_and_earlier_marks_stay():
    data = two_pages()
    summary = nestsum.summarize(read_bytes(data), sentences=1, keep=[0])
    for role in ROLES:
        first = replace(summary.sentences[0], role=role)
        data = highlight(data, replace(summary, all_sentences=(first,)))
    for role, (_, mark) in zip(ROLES, marks(data), strict=True):
        assert mark["/Contents"] == f"{role.capitalize()}: {text(1)}"
        assert "#" + bytes(round(255 * part) for part in mark["/C"]).hex() == ROLE_COLOURS[role]


def test_a_file_whose_table_of_objects_is_wrong_or_a_stream_comes_out_sound():
    writer, streamed = pypdf.PdfWriter(io.BytesIO(two_pages()), incremental=True), io.BytesIO()
    writer.add_metadata({"/Subject": "Pumps"})
    writer.write(streamed)
    assert b"/XRef" in streamed.getvalue()
    for data in (streamed.getvalue(), two_pages().replace(b"startxref\n", b"startxref\n9")):
        assert marks(highlight(data, nestsum.summarize(read_bytes(data), sentences=1)))


def test_a_file_that_only_its_owner_has_locked_is_marked_and_stays_locked():
    writer, locked = pypdf.PdfWriter(clone_from=io.BytesIO(two_pages())), io.BytesIO()
    writer.encrypt("", "owner", algorithm="RC4-128")
    writer.write(locked)
    summary = nestsum.summarize(read_bytes(locked.getvalue()), sentences=1, keep=[0])
    marked = highlight(locked.getvalue(), summary)
    assert pypdf.PdfReader(io.BytesIO(marked)).is_encrypted
    assert marks(marked)[0][1]["/Contents"].endswith(text(1))


def test_the_command_writes_a_new_file_and_never_overwrites(tmp_path):
    source = tmp_path / "pumps.pdf"
    source.write_bytes(two_pages())
    assert run("highlight", source, "-n", 1, "--keep", 0).code == 0
    out = tmp_path / "pumps-highlighted.pdf"
    written = out.read_bytes()
    assert len(marks(written)) == 1
    for taken in (out, source):
        outcome = run("highlight", source, "--out", taken)
        assert outcome.code and "never overwritten" in outcome.err
    assert (out.read_bytes(), source.read_bytes()) == (written, two_pages())
    assert "cannot be written" in run("highlight", source, "--out", tmp_path / "none" / "x.pdf").err


def test_another_format_is_refused(tmp_path):
    (tmp_path / "pumps.txt").write_text(text(5))
    outcome = run("highlight", tmp_path / "pumps.txt", "--out", tmp_path / "marked.pdf")
    assert outcome.code == 1 and "only a PDF" in outcome.err
    assert not (tmp_path / "marked.pdf").exists()


@pytest.mark.parametrize("turns", range(4))
def test_a_pictures_transform_leads_to_the_marks(turns):
    data = two_pages(turns)
    summary = nestsum.summarize(read_bytes(data), sentences=1, keep=[1])
    plain, marked = (page_image(file, 1, 600) for file in (data, highlight(data, summary)))
    assert plain.page_count == 2 and plain.width in (600, 601) and plain.height > plain.width
    rows, columns = np.nonzero((pixels(plain) != pixels(marked)).any(axis=2))
    places = np.array([plain.pixels(box) for box in summary.sentences[0].boxes])
    expected = [*places[:, :2].min(0), *places[:, 2:].max(0)]
    assert [columns.min(), rows.min(), columns.max(), rows.max()] == pytest.approx(expected, abs=2)


def test_a_picture_is_bounded_and_bad_requests_are_named():
    tall = two_pages().replace(b"/CropBox [70 10 612 732]", b"/CropBox [70 10 80 732]")
    assert page_image(tall, 1).height <= MAX_SIDE + 1
    with pytest.raises(OptionError, match="no page 3"):
        page_image(tall, 3)
    with pytest.raises(OptionError, match="width"):
        page_image(tall, 1, 0)
    with pytest.raises(InputError, match="damaged"):
        page_image(b"%PDF-1.4", 1)

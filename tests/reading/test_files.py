import contextlib
import gc
import gzip
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from outlines import assert_offsets_match, texts
from samples import ORCHARD, ORCHARD_SENTENCES

from nestsum import InputError, OptionError, read, read_bytes, read_text
from nestsum.reading.detection import detect
from nestsum.reading.limits import MAX_BYTES, MAX_CHARACTERS, MAX_LINES, MAX_SENTENCES


def zipped(*names):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in names:
            archive.writestr(name, "x")
    return buffer.getvalue()


CONTENTS = [
    ("PDF", b"%PDF-1.7\n1 0 obj"),
    ("DOCX", zipped("word/document.xml")),
    ("EPUB", zipped("META-INF/container.xml")),
    ("JATS", b'<?xml version="1.0"?>\n<!-- a note -->\n<article><front/></article>'),
    ("HTML", b"<!DOCTYPE html><p>Frost came."),
    ("HTML", "<html><p>Frost came.</p></html>".encode("utf-16")),
    ("HTML", b"<article><p>Frost came.</p></article>"),
    ("LaTeX", b"% notes\n\\documentclass{article}"),
    ("Markdown", b"# Frost\n\nSee [the map](map.png)."),
    ("Markdown", b'<p align="center">Logo</p>\n\n# Use\n\n```tex\n\\documentclass{article}\n```\n'),
    ("plain text", b"A PDF file starts with %PDF-1.7 and a web page with <html>."),
]


@pytest.mark.parametrize("name", ["", "a.pdf", "a.docx", "a.xml"])
@pytest.mark.parametrize(("format", "data"), CONTENTS, ids=[format for format, _ in CONTENTS])
def test_the_content_decides_the_format(format, data, name):
    assert detect(data, name).name == format


@pytest.mark.parametrize(
    ("data", "format"),
    [
        (b"Type this:\n\n\\section{Frost}\n\nLosses rose 50% in May.", "plain text"),
        (b"Type this:\n\n\\documentclass{article}\n", "plain text"),
        (b"See **all** of `plan.txt`.\n\n    Frost came early.", "plain text"),
        (b"<b> opens bold type.\n<p> opens a paragraph.", "plain text"),
        (b"<!DOCTYPE html><p>Frost came.", "HTML"),
        (b"%PDF-1.7\n1 0 obj", "PDF"),
    ],
)
def test_a_txt_file_is_plain_text_unless_it_is_wholly_something_else(data, format):
    assert detect(data, "notes.TXT").name == format


@pytest.mark.parametrize("sentence", ["Use ¼ of the seed.", "A tray costs £3."])
def test_a_short_text_in_windows_1252(sentence):
    document = read_bytes(f"{sentence} Water it well.".encode("cp1252"))
    assert (texts(document)[0], document.warnings) == (sentence, ())


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_doubtful_encoding_is_named_and_can_be_given(name):
    sentence = "Keep it at 4 °C and give 5 µg a day."
    data = f"# Dose\n\n{sentence}".encode("cp1252")
    guessed = read_bytes(data, name=name)
    assert texts(guessed) == [sentence] or "--encoding" in guessed.warnings[0]
    assert texts(read_bytes(data, name=name, encoding="cp1252")) == [sentence]


def test_a_byte_order_mark_wins_over_the_given_encoding():
    assert texts(read_bytes("Zoë pruned.".encode("utf-8-sig"), encoding="cp1252")) == ["Zoë pruned."]


def test_bytes_that_cannot_be_read_stay_marked_with_a_warning():
    document = read_bytes("The tray costs £3 at the shop.".encode("cp1252"), encoding="utf-8")
    assert texts(document) == ["The tray costs \ufffd3 at the shop."]
    assert "1 of its characters could not be read" in document.warnings[0]


def test_the_name_settles_a_close_call():
    data = b"# Frost\n\nIt came *early*."
    assert (detect(data, "a.MD").name, detect(data, "a.txt").name) == ("Markdown", "plain text")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_encodings(tmp_path, encoding):
    sentences = ["The café’s crème brûlée costs £4.", *ORCHARD_SENTENCES]
    path = tmp_path / "note"
    path.write_bytes("\r\n".join(sentences).encode(encoding))
    document = read(path)
    assert (document.id, document.text, texts(document)) == (str(path), "\r\n".join(sentences), sentences)


def test_an_accent_far_into_a_file():
    assert texts(read_bytes(f"{ORCHARD} ".encode() * 700 + "So said Zoë.".encode()))[-1] == "So said Zoë."


REFUSED = {
    "is empty": b"",
    "text is empty": b" \r\n\t",
    "binary": bytes(range(256)) * 4,
    "image": b"\x89PNG\r\n\x1a\n\0\0",
    r"\.doc": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "encrypted": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "spreadsheets": zipped("xl/workbook.xml"),
    "ZIP archive": zipped("notes.txt"),
    "cut short": zipped("word/document.xml")[:40],
    "unpack": gzip.compress(b"Frost came.", mtime=0),
    "not a JATS": b'<?xml version="1.0"?><rss/>',
    "many documents": b'{"sections": []}\n{"sections": []}\n',
    'no "sections"': b'{"name": "orchard"}',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_gives_the_name_the_cause_and_a_remedy(cause):
    with pytest.raises(InputError, match=f"^in.txt: [^\n]*{cause}") as refusal:
        read_bytes(REFUSED[cause], name="in.txt")
    assert str(refusal.value).count(": ") >= 2


def test_paths_that_cannot_be_read(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: there is no such file"):
        read(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="is a folder"):
        read(tmp_path)
    with pytest.raises(InputError, match="cannot be read"):
        read(ORCHARD * 20)


def test_limits(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 200 MB"):
        read(tmp_path / "huge")
    with pytest.raises(InputError, match="limit of 1,000,000 lines"):
        read_text("a\n" * (MAX_LINES + 1))
    with pytest.raises(InputError, match="limit of 50,000,000 characters"):
        read_text("a" * (MAX_CHARACTERS + 1))


def test_the_wrong_type_names_the_right_function():
    with pytest.raises(OptionError, match="read_text"):
        read_bytes(ORCHARD)
    with pytest.raises(OptionError, match="read_bytes"):
        read_text(ORCHARD.encode())


def test_one_record_laid_out_over_many_lines_is_a_document():
    data = json.dumps({"sections": [{"paragraphs": [ORCHARD]}]}, indent=2).encode()
    assert texts(read_bytes(data)) == ORCHARD_SENTENCES


@given(st.sampled_from([b"", b"Frost came. ", b"PK\3\4", b'{"sections":', b"\xff\xfe"]), st.binary())
def test_any_bytes_give_a_document_or_an_input_error(start, rest):
    with contextlib.suppress(InputError):
        assert_offsets_match(read_bytes(start + rest))


def test_too_many_sentences():
    with pytest.raises(InputError, match="limit of 400,000 sentences"):
        read_text("It is. " * (MAX_SENTENCES + 2))


@pytest.mark.parametrize("is_on", [True, False])
def test_reading_leaves_the_cycle_collector_as_it_was(is_on):
    (gc.enable if is_on else gc.disable)()
    try:
        with pytest.raises(InputError):
            read_text("")
        assert gc.isenabled() is is_on
    finally:
        gc.enable()

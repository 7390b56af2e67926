"""A document can make no reader fetch an address, read another file, run a command or exhaust the machine."""

import socket
import struct
import zipfile
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markup_builder import docx, epub, jats, paragraph, table, texts, zipped

import nestsum
from nestsum.errors import InputError
from nestsum.reading.formats.docx import read_docx
from nestsum.reading.formats.epub import read_epub
from nestsum.reading.formats.html import read_html
from nestsum.reading.formats.jats import read_jats
from nestsum.reading.formats.latex import read_latex
from nestsum.reading.formats.latex import source as latex_source
from nestsum.reading.formats.markdown import read_markdown
from nestsum.reading.limits import MAX_NESTING
from nestsum.reading.markup import archive


@pytest.fixture
def address():
    """A listener of our own, which nothing may call."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/part"
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_no_address_is_fetched(address):
    page = (
        f'<nav><a href="{address}">Home</a></nav><link rel="stylesheet" href="{address}">'
        f'<img src="{address}"><iframe src="{address}"></iframe><p>Eels came.</p>'
    )
    doctype = f'<!DOCTYPE a SYSTEM "{address}">'
    readings = [
        read_html(f'<meta http-equiv="refresh" content="0;url={address}">{page}'.encode()),
        read_markdown(f"![eel]({address})\n\n{page}".encode()),
        read_epub(epub({"a.xhtml": page, address: None})),
        read_jats(jats("<p>Eels came.</p>", prolog=doctype)),
        read_docx(docx(paragraph("Eels came."), prolog=doctype)),
        read_latex(rf"\input{{{address}}}\includegraphics{{{address}}}Eels came.".encode(), None),
    ]
    assert [texts(reading) for reading in readings] == [["Eels came."]] * 6


def test_no_external_entity_is_expanded(tmp_path, address):
    (tmp_path / "private.txt").write_text("Private words.")
    for target in ((tmp_path / "private.txt").as_uri(), address):
        prolog = f'<!DOCTYPE a [<!ENTITY part SYSTEM "{target}">]>'
        with pytest.raises(InputError, match="&part; stands for a file"):
            read_jats(jats("<p>&part;</p>", prolog=prolog))
        with pytest.raises(InputError, match="&part; stands for a file"):
            read_docx(docx(paragraph("&part;"), prolog=prolog))


def test_entities_cannot_multiply():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    with pytest.raises(InputError, match="entit"):
        read_jats(jats("<p>&e9;</p>", prolog=f'<!DOCTYPE a [<!ENTITY e0 "eel">{entities}]>'))


def test_latex_reads_nothing_outside_its_folder_and_runs_nothing(tmp_path, monkeypatch):
    private, folder = tmp_path / "private.tex", tmp_path / "paper"
    private.write_text("Private words.")
    folder.mkdir()
    (folder / "link.tex").symlink_to(private)
    monkeypatch.chdir(folder)
    source = rf"""\input{{../private}} \input{{{private}}} \input{{link}} \import{{../}}{{private}}
        \newcommand{{\fetch}}[1]{{\input{{#1}}}} \fetch{{{private}}} \lstinputlisting{{{private}}}
        \input{{|"touch ran"}} \immediate\write18{{touch ran}}

        Eels came."""
    reading = read_latex(source.encode(), folder)
    assert not any("Private" in block.text for block in reading.blocks)
    assert texts(reading)[-1] == "Eels came."
    assert len(reading.warnings) >= 4
    assert not (folder / "ran").exists()


def test_included_files_cannot_multiply(tmp_path, monkeypatch):
    monkeypatch.setattr(latex_source, "MAX_INCLUDES", 50)
    for level in range(30):
        (tmp_path / f"{level}.tex").write_text(rf"\input{{{level + 1}}}" * 2)
    with pytest.raises(InputError, match="limit"):
        read_latex(rb"\input{0}", tmp_path)


def test_an_archive_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read_docx(docx(paragraph("eel " * 30_000)))
    with pytest.raises(InputError, match="unpacks to more than"):
        read_epub(epub({f"{number}.xhtml": "eel " * 10_000 for number in range(3)}))


def test_a_part_that_understates_its_size_is_refused():
    data = bytearray(zipped({"word/document.xml": " " * 1_000_000}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    with pytest.raises(InputError, match="cannot be unpacked"):
        read_docx(bytes(data))


NESTED = {
    "html": lambda depth: read_html(b"<div>" * depth + b"Eels came." + b"</div>" * depth),
    "markdown": lambda depth: read_markdown(b">" * depth + b" Eels came."),
    "jats": lambda depth: read_jats(jats("<xref>" * depth + "Eels came." + "</xref>" * depth)),
    "docx": lambda depth: read_docx(docx("<w:sdt>" * depth + paragraph("Eels came.") + "</w:sdt>" * depth)),
    "latex": lambda depth: read_latex(
        rb"\begin{quote}" * depth + b"Eels came." + rb"\end{quote}" * depth, None
    ),
}


@pytest.mark.parametrize("read", NESTED.values(), ids=NESTED)
def test_nesting_is_read_up_to_the_limit_and_refused_past_it(read):
    assert texts(read(MAX_NESTING - 10)) == ["Eels came."]
    for depth in (MAX_NESTING + 10, 3 * MAX_NESTING):
        with pytest.raises(InputError, match="nested"):
            read(depth)


PAGE = (
    "<h1>Weir</h1><p>Eels<sup>1</sup> <b>came</b>.<br><br>"
    "<math><mfrac><mi>a</mi><mi>b</mi></mfrac></math></p>"
    '<table><tr><td>Many did.</td></tr></table><ul><li><a href="#a">Some</a> left.</li></ul>'
)
NOTE = "---\ntitle: Weir\n---\n# Nets\nEels[^1] came [@roe1999] at $x^2$.\n\n$$a$$\n\n[^1]: Late.\n\n"
SAMPLES = {
    "a.html": PAGE.encode(),
    "a.md": (NOTE + PAGE).encode(),
    "a.xml": jats('<sec><title>Nets</title><p>Eels came.<xref ref-type="bibr">1</xref> Few left.</p></sec>'),
    "a.docx": docx(paragraph("Nets", style="Heading1"), table([paragraph("Eels came. Few left.")])),
    "a.epub": epub({"a.xhtml": PAGE}),
}
PIECES = [
    b"",
    b"<",
    b">",
    b"</p>",
    b"<p>",
    b"&",
    b'"',
    b"\n\n",
    b"\x00",
    b"\xff",
    b"\xef\xb7\x90",
    b"$$",
    b"9",
    b".",
]
EDITS = st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 12), st.sampled_from(PIECES)), max_size=3)


def edited(data, edits):
    for at, length, piece in edits:
        at %= len(data) + 1
        data = data[:at] + piece + data[at + length :]
    return data


def check(path, data):
    path.write_bytes(data)
    try:
        document = nestsum.read(path)
    except InputError as error:
        assert "\n" not in str(error)
        return
    assert document.sentences
    for sentence in document.sentences:
        assert " ".join(document.text[sentence.start : sentence.end].split()) == sentence.text


@pytest.mark.parametrize("name", SAMPLES)
@given(edits=EDITS)
def test_a_damaged_file_is_read_with_true_offsets_or_refused(tmp_path_factory, name, edits):
    check(tmp_path_factory.getbasetemp() / name, edited(SAMPLES[name], edits))


@pytest.mark.parametrize("name", ["a.docx", "a.epub"])
@given(edits=EDITS, which=st.integers(0, 3))
def test_a_damaged_part_is_read_with_true_offsets_or_refused(tmp_path_factory, name, edits, which):
    with zipfile.ZipFile(BytesIO(SAMPLES[name])) as source:
        parts = {part: source.read(part) for part in source.namelist()}
    part = list(parts)[which % len(parts)]
    check(tmp_path_factory.getbasetemp() / name, zipped(parts | {part: edited(parts[part], edits)}))


@settings(max_examples=15)
@given(edits=EDITS)
def test_damaged_latex_is_read_with_true_offsets_or_refused(tmp_path_factory, edits):
    source = (
        rb"\documentclass{book}\begin{document}\section{Nets}Eels came \cite{a} at $x^2$.\[a\]\end{document}"
    )
    check(tmp_path_factory.getbasetemp() / "a.tex", edited(source, edits))

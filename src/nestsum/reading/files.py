"""Reads one document from a path, from bytes or from a string."""

import os
from pathlib import Path

from nestsum.document import Document
from nestsum.errors import InputError, OptionError
from nestsum.reading.assembly.assemble import assemble, assemble_in_place, check_length
from nestsum.reading.blocks import Reading
from nestsum.reading.decoding import decode
from nestsum.reading.detection import Format, detect
from nestsum.reading.paths import StrPath, check_size, file_bytes, naming
from nestsum.reading.records import document_from_record, parse_record, story_record


def read(path: StrPath, *, include_matter: bool = False) -> Document:
    """Read a PDF, DOCX, HTML, EPUB, JATS, LaTeX, Markdown or text file. Its content decides which.

    With `include_matter`, the abstract, references and the like can be chosen too.
    """
    name = os.fspath(path)
    with naming(name):
        return _read(file_bytes(Path(name)), name, Path(name).parent, include_matter)


def read_bytes(data: bytes, *, name: str = "", include_matter: bool = False) -> Document:
    """Read the content of a file, such as an upload. `name` becomes the id; no file is opened."""
    if not isinstance(data, bytes | bytearray | memoryview):
        raise OptionError("read_bytes takes bytes: pass a string to read_text, or a path to read")
    with naming(name):
        return _read(bytes(data), name, None, include_matter)


def read_text(text: str, *, id: str = "", include_matter: bool = False) -> Document:
    """Read a string as plain text. Offsets point into that string, which `Document.text` holds unchanged."""
    if not isinstance(text, str):
        raise OptionError("read_text takes a string: pass bytes to read_bytes, or a path to read")
    with naming(id):
        return _read_plain(text, id, include_matter)


def _read(data: bytes, name: str, folder: Path | None, include_matter: bool) -> Document:
    check_size(len(data))
    if not data:
        raise InputError("the file is empty: check that it was saved or downloaded in full")
    format = detect(data, name)
    if format is Format.TEXT:
        return _read_plain(decode(data), name, include_matter)
    if format is Format.STORY:
        return document_from_record(story_record(decode(data), name), name)
    if format is Format.JSON:
        return _read_record(data, name)
    return assemble(_read_blocks(format, data, folder), id=name, include_matter=include_matter)


def _read_plain(text: str, id: str, include_matter: bool) -> Document:
    from nestsum.reading.formats.plain import read_plain

    check_length(len(text))
    if not text.replace("\ufeff", "").strip():
        raise InputError("the text is empty: give it at least one sentence")
    reading, starts = read_plain(text)
    return assemble_in_place(reading, text, starts, id=id, include_matter=include_matter)


def _read_record(data: bytes, name: str) -> Document:
    """A single corpus record, such as `nestsum outline --format json` prints."""
    first, _, rest = data.strip().partition(b"\n")
    if first.rstrip().endswith(b"}") and rest.lstrip().startswith(b"{"):
        raise InputError("this is a corpus of many documents: pass it as a .jsonl file, or to read_corpus")
    return document_from_record(parse_record(data), name)


def _read_blocks(format: Format, data: bytes, folder: Path | None) -> Reading:
    # Each reader's library is loaded only for its own format, which keeps a cold start short.
    if format is Format.PDF:
        from nestsum.reading.formats.pdf import read_pdf

        return read_pdf(data)
    if format is Format.DOCX:
        from nestsum.reading.formats.docx import read_docx

        return read_docx(data)
    if format is Format.EPUB:
        from nestsum.reading.formats.epub import read_epub

        return read_epub(data)
    if format is Format.JATS:
        from nestsum.reading.formats.jats import read_jats

        return read_jats(data)
    if format is Format.HTML:
        from nestsum.reading.formats.html import read_html

        return read_html(data)
    if format is Format.LATEX:
        from nestsum.reading.formats.latex import read_latex

        return read_latex(data, folder)
    from nestsum.reading.formats.markdown import read_markdown

    return read_markdown(data)

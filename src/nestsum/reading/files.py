"""Reads one document from a path, from bytes or from a string."""

import os
from pathlib import Path

from nestsum.document import Document
from nestsum.errors import InputError, OptionError
from nestsum.options import check_encoding
from nestsum.reading.assembly.assemble import assemble
from nestsum.reading.detection import detect
from nestsum.reading.paths import StrPath, check_size, file_bytes, naming


def read(path: StrPath, *, include_matter: bool = False, encoding: str | None = None) -> Document:
    """Read a file in any of the formats in docs/formats.md. Its content decides which.

    With `include_matter`, the abstract, references and the like can be chosen too. `encoding` is for
    a text file whose encoding is in doubt.
    """
    name = os.fspath(path)
    with naming(name):
        return _read(file_bytes(Path(name)), name, Path(name).parent, include_matter, encoding)


def read_bytes(
    data: bytes, *, name: str = "", include_matter: bool = False, encoding: str | None = None
) -> Document:
    """Read the content of a file, such as an upload. `name` becomes the id; no file is opened."""
    if not isinstance(data, bytes | bytearray | memoryview):
        raise OptionError("read_bytes takes bytes: pass a string to read_text, or a path to read")
    with naming(name):
        return _read(bytes(data), name, None, include_matter, encoding)


def read_text(text: str, *, id: str = "", include_matter: bool = False) -> Document:
    """Read a string as plain text. Offsets point into that string, which `Document.text` holds unchanged."""
    from nestsum.reading.formats.plain import read_plain

    if not isinstance(text, str):
        raise OptionError("read_text takes a string: pass bytes to read_bytes, or a path to read")
    with naming(id):
        return assemble(read_plain(text), id=id, include_matter=include_matter)


def _read(
    data: bytes, name: str, folder: Path | None, include_matter: bool, encoding: str | None
) -> Document:
    if encoding is not None:
        check_encoding(encoding)
    check_size(len(data))
    if not data:
        raise InputError("the file is empty: check that it was saved or downloaded in full")
    reading = detect(data, name).read(data, encoding=encoding, folder=folder, name=name)
    if isinstance(reading, Document):
        return reading
    return assemble(reading, id=name, include_matter=include_matter)

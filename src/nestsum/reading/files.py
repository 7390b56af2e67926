"""Reads one document from a path, from bytes or from a string."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nestsum.document import Document
from nestsum.errors import InputError, OptionError
from nestsum.options import check_encoding
from nestsum.reading.assembly.assemble import assemble
from nestsum.reading.blocks import Reading
from nestsum.reading.detection import detect
from nestsum.reading.paths import StrPath, check_size, file_bytes, naming


def read(
    path: StrPath, *, include_matter: bool = False, encoding: str | None = None, allow_empty: bool = False
) -> Document:
    """Read a file in any of the formats in docs/formats.md. Its content decides which.

    With `include_matter`, the abstract, references and the like can be chosen too. `encoding` is for
    a text file whose encoding is in doubt. With `allow_empty`, a file with no sentences, such as a lone
    table, is no error: a question can still reach its rows.
    """
    name = os.fspath(path)
    with naming(name), _without_collection():
        data, folder = file_bytes(Path(name)), Path(name).parent
        return _document(_read(data, name, folder, encoding), name, include_matter, allow_empty)


def read_bytes(
    data: bytes,
    *,
    name: str = "",
    include_matter: bool = False,
    encoding: str | None = None,
    allow_empty: bool = False,
) -> Document:
    """Read the content of a file, such as an upload. `name` becomes the id; no file is opened."""
    if not isinstance(data, bytes | bytearray | memoryview):
        raise OptionError("read_bytes takes bytes: pass a string to read_text, or a path to read")
    with naming(name), _without_collection():
        return _document(_read(bytes(data), name, None, encoding), name, include_matter, allow_empty)


def read_text(
    text: str, *, id: str = "", include_matter: bool = False, allow_empty: bool = False
) -> Document:
    """Read a string as plain text. Offsets point into that string, which `Document.text` holds unchanged."""
    from nestsum.reading.formats.strings import read_string

    if not isinstance(text, str):
        raise OptionError("read_text takes a string: pass bytes to read_bytes, or a path to read")
    with naming(id), _without_collection():
        return _document(read_string(text), id, include_matter, allow_empty)


@contextmanager
def _without_collection() -> Iterator[None]:
    """Reading keeps most of what it makes, which the cycle collector would search again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read(data: bytes, name: str, folder: Path | None, encoding: str | None) -> Reading | Document:
    if encoding is not None:
        check_encoding(encoding)
    check_size(len(data))
    if not data:
        raise InputError("the file is empty: check that it was saved or downloaded in full")
    return detect(data, name).read(data, encoding=encoding, folder=folder, name=name)


def _document(reading: Reading | Document, id: str, include_matter: bool, allow_empty: bool) -> Document:
    if isinstance(reading, Document):
        return reading
    if reading.text is not None and not allow_empty and not reading.text.replace("\ufeff", "").strip():
        raise InputError("the text is empty: give it at least one sentence")
    return assemble(reading, id=id, include_matter=include_matter, allow_empty=allow_empty)

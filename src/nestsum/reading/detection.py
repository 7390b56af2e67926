"""Tells a file's format from its content. The name only settles what the content leaves open."""

import io
import re

from nestsum.errors import InputError
from nestsum.reading import refusals
from nestsum.reading.formats import FORMATS, SUFFIXES, Format
from nestsum.reading.formats.sniffing import Head, ascii_head


def detect(data: bytes, name: str) -> Format:
    """The format of a file that can be read; otherwise an InputError that says what the file is."""
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return _zip_format(data)
    refusals.refuse_binary(data)
    for format in FORMATS:
        if format.magic and re.match(format.magic, data, re.DOTALL):
            return format
    head = Head(ascii_head(data), name.lower())
    found = next((format for format in FORMATS if format.test and format.test(head)), FORMATS[-1])
    if found.is_loose:
        refusals.refuse_xml(head)
        # A file that is named as a format that is read, such as .txt, is never refused for its looks.
        if not head.name.endswith(SUFFIXES):
            refusals.refuse_markup(head)
    return found


def _zip_format(data: bytes) -> Format:
    import zipfile

    try:
        names = set(zipfile.ZipFile(io.BytesIO(data)).namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise InputError("this Office, EPUB or ZIP file is damaged or cut short: get a whole copy") from error
    if b"mimetypeapplication/epub+zip" in data[:100]:
        # Its reader says what is missing.
        names.add("META-INF/container.xml")
    refusals.refuse_open_document(data)
    for format in FORMATS:
        if format.member and any(re.match(format.member, name) for name in names):
            return format
    raise refusals.archive_refusal(names)

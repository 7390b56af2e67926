"""Tells a file's format from its content. The name only settles what the content leaves open."""

import io
import re

from nestsum.errors import InputError
from nestsum.reading.formats import FORMATS, Format
from nestsum.reading.formats.sniffing import Head, ascii_head, is_xml

_CONVERT = "save it as PDF, DOCX or plain text"
_REFUSED = [
    (rb"\{\\rtf", f"RTF is not read: {_CONVERT}"),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0|\0\0\0.ftyp(?:hei|avi)|AT&TFORM",
        "this is an image, which has no text: run OCR on it first, for example with ocrmypdf",
    ),
    (
        rb"ID3[\2-\4]|OggS\0|fLaC\0|RIFF....(?:WAVE|AVI )|\0\0\0.ftyp|\x1a\x45\xdf\xa3",
        "this is audio or video: transcribe it first",
    ),
    (
        rb"\x1f\x8b|\xfd7zXZ|BZh\d1AY|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]",
        "this is a compressed file or an archive: unpack it first",
    ),
    (rb"%!PS", "PostScript is not read: convert it to PDF, for example with ps2pdf"),
    (rb".{60}BOOKMOBI", "Kindle books are not read: convert it to EPUB"),
]
_OLE = b"\xd0\xcf\x11\xe0"


def detect(data: bytes, name: str) -> Format:
    """The format of a file that can be read; otherwise an InputError that says what the file is."""
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return _zip_format(data)
    if data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("this Office file is encrypted: remove its password and save it again")
        raise InputError(f"the old Office formats, such as .doc, are not read: {_CONVERT}")
    for signature, message in _REFUSED:
        if re.match(signature, data, re.DOTALL):
            raise InputError(message)
    for format in FORMATS:
        if format.magic and re.match(format.magic, data, re.DOTALL):
            return format
    head = Head(ascii_head(data), name.lower())
    for format in FORMATS:
        if format.test and format.test(head):
            return format
    if is_xml(head):
        raise InputError(f"this XML is not a JATS article or XHTML: {_CONVERT}")
    return FORMATS[-1]


def _zip_format(data: bytes) -> Format:
    import zipfile

    try:
        names = set(zipfile.ZipFile(io.BytesIO(data)).namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise InputError("this DOCX, EPUB or ZIP file is damaged or cut short: get a whole copy") from error
    if b"mimetypeapplication/epub+zip" in data[:100]:
        # Its reader says what is missing.
        names.add("META-INF/container.xml")
    for format in FORMATS:
        if format.member and any(re.match(format.member, name) for name in names):
            return format
    if "content.xml" in names:
        raise InputError(f"OpenDocument files, such as .odt, are not read: {_CONVERT}")
    if any(name.startswith(("xl/", "ppt/")) for name in names):
        raise InputError("spreadsheets and slides are not read: export the text as PDF or plain text")
    raise InputError("this is a ZIP archive, not a document: unpack it and pass the files inside")

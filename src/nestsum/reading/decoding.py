"""From bytes to text."""

import codecs

from nestsum.errors import InputError

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_DOUBTFUL_CONFIDENCE = 0.15


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with its line ends as they are. With no `encoding`, chardet tells it."""
    return decode_with_warnings(data, encoding)[0]


def decode_with_warnings(data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """A byte order mark declares the encoding, and wins over one that is given."""
    if encoding is not None and not data.startswith(_BYTE_ORDER_MARKS):
        return data.decode(encoding, errors="replace"), []
    import chardet

    # All of the file is examined, as its first accent may come late.
    guess = chardet.detect(
        data, prefer_superset=True, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=max(len(data), 1)
    )
    name = guess["encoding"]
    if name is None:
        raise InputError("this is binary data, not a document: save it as PDF, DOCX, HTML or plain text")
    # Windows-1252 is what most short files in an old encoding are.
    is_doubtful = guess["confidence"] < _DOUBTFUL_CONFIDENCE and name != "Windows-1252"
    warning = f"its encoding is in doubt, and was taken for {name}: if characters look wrong, pass --encoding"
    return data.decode(name, errors="replace"), [warning] if is_doubtful else []

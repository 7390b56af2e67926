"""From bytes to text."""

import codecs
import re

from nestsum.errors import InputError

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# Binary data, UTF-16 and ISO-2022 have these, and may be valid UTF-8 all the same.
_CONTROLS = bytes([*range(9), *range(14, 32)])
# Browsers read these labels as the larger encodings that authors mean by them.
_SUPERSETS = {
    **dict.fromkeys(["gb2312", "gbk"], "gb18030"),
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
    "tis-620": "cp874",
}
_USUAL = "Windows-1252"
"""What most short files in an old encoding are."""
_DOUBTFUL_CONFIDENCE, _FEWEST_TELLING_BYTES = 0.15, 24
_SIGNS = "€£¥¢°µ±×÷¼½¾²³§©®™‘’“”–—…•·\xa0"
# What another encoding makes of a word: a capital or a sign in its middle, or a sign that nobody types.
_GARBLED = r"[a-z][À-ÖØ-ÞŠŒŽŸ]|[^\W\d_][¡-©«-¬®-±¶¸»-¿‚„†‡‰‹›][^\W\d_]|¡[CF]\b|¤"


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with its line ends as they are. With no `encoding`, chardet tells it."""
    return decode_with_warnings(data, encoding)[0]


def decode_with_warnings(data: bytes, encoding: str | None = None, label: str = "") -> tuple[str, list[str]]:
    """A byte order mark wins, then the `encoding` that the user gave, then the `label` in the file."""
    if data.startswith(_BYTE_ORDER_MARKS):
        return _guess(data)
    if encoding is not None:
        return data.decode(encoding, errors="replace"), []
    if declared := declared_encoding(label):
        is_stale = declared != "utf-8" and not data.isascii() and _as_utf8(data) is not None
        warning = (
            f"it declares the encoding {label} and was read so, but its bytes look like UTF-8: "
            "if characters look wrong, pass --encoding utf-8"
        )
        return data.decode(declared, errors="replace"), [warning] if is_stale else []
    # Most files are this, and chardet would load its models only to name their language.
    text = _as_utf8(data)
    return _guess(data) if text is None else (text, [])


def declared_encoding(label: str) -> str | None:
    """The encoding of a label that was found in ASCII. Programs call any text ASCII, so that says nothing."""
    try:
        name = codecs.lookup(label).name
        is_possible = name != "ascii" and b"<\\".decode(name, errors="replace") == "<\\"
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name) if is_possible or name == "utf-7" else None


def _as_utf8(data: bytes) -> str | None:
    try:
        return None if any(control in data for control in _CONTROLS) else data.decode()
    except UnicodeDecodeError:
        return None


def _guess(data: bytes) -> tuple[str, list[str]]:
    import chardet

    # All of the file is examined, as its first accent may come late.
    eras = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
    guess = chardet.detect(data, prefer_superset=True, encoding_era=eras, max_bytes=max(len(data), 1))
    name = guess["encoding"]
    if name is None:
        raise InputError("this is binary data, not a document: save it as PDF, DOCX, HTML or plain text")
    text = data.decode(name, errors="replace")
    if name.lower().startswith("utf") or data.isascii():
        return text, []
    usual = data.decode(_USUAL, errors="replace")
    telling = re.sub(r"[\0-\x7f]+", "", usual)
    is_unsure = guess["confidence"] < _DOUBTFUL_CONFIDENCE or len(telling) < _FEWEST_TELLING_BYTES
    # A few signs, as in "4 °C", say nothing of a language, which is all that chardet goes by.
    if is_unsure and not telling.strip(_SIGNS) and not name.startswith("Mac"):
        name, text = (name, text) if re.search(_GARBLED, usual) else (_USUAL, usual)
    doubt = re.search(_GARBLED if text == usual else r"[^\0-\x7f]", text)
    if not doubt or not (is_unsure or text == usual):
        return text, []
    sample = " ".join(text[max(doubt.start() - 12, 0) : doubt.end() + 12].split())
    return text, [
        f"it declares no encoding and its bytes fit several, so it was read as {name}: "
        f'if "{sample}" is wrong, pass --encoding'
    ]

"""A text with no markup, which is a transcript or else plain text."""

from dataclasses import replace

from nestsum.reading.blocks import Reading
from nestsum.reading.decoding import decode_with_warnings
from nestsum.reading.formats.plain import read_plain
from nestsum.reading.formats.sniffing import may_be_spoken


def read_text_file(data: bytes, encoding: str | None = None) -> Reading:
    text, warnings = decode_with_warnings(data, encoding)
    reading = read_string(text, in_place=False)
    return replace(reading, warnings=warnings + reading.warnings)


def read_string(text: str, *, in_place: bool = True) -> Reading:
    """With `in_place`, the reading's text is this text, whatever its cues or tags cut in two."""
    if may_be_spoken(text):
        from nestsum.reading.formats.transcript import read_transcript

        if reading := read_transcript(text, in_place=in_place):
            return reading
    if in_place and ("</" in text or "<!--" in text):
        from nestsum.reading.formats.inline_html import read_with_html

        return read_with_html(text)
    return read_plain(text)

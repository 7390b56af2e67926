"""A text with no markup, which is a transcript or else plain text."""

import re
from dataclasses import replace

from nestsum.document import Reason
from nestsum.reading.blocks import Block, Kind, Reading
from nestsum.reading.decoding import decode_with_warnings
from nestsum.reading.formats.front_matter import find_front_matter
from nestsum.reading.formats.plain import read_plain
from nestsum.reading.formats.sniffing import may_be_spoken
from nestsum.reading.metadata import stated_in

_LINE = re.compile(r"[^\s\ufeff](?:[^\r\n]*\S)?")


def read_text_file(data: bytes, encoding: str | None = None) -> Reading:
    text, warnings = decode_with_warnings(data, encoding)
    reading = read_string(text, in_place=False)
    return replace(reading, warnings=warnings + reading.warnings)


def read_string(text: str, *, in_place: bool = True) -> Reading:
    """With `in_place`, the reading's text is this text, whatever its cues or tags cut in two."""
    fields, end = find_front_matter(text)
    if not end:
        return _read_body(text, in_place)
    # Blanked, it keeps the offsets, and cannot pass for turns, HTML or a fence.
    body = _read_body("\n".rjust(end) + text[end:], in_place)
    lines = list(_LINE.finditer(text, 0, end))[1:-1]
    front = [Block(Kind.OMITTED, line[0], reason=Reason.FRONT_MATTER) for line in lines]
    stated = stated_in({name.lower(): value for name, value in fields.items()})
    reading = replace(
        body,
        blocks=front + body.blocks,
        authors=stated["authors"] or body.authors,
        year=stated["year"] or body.year,
        doi=stated["doi"] or body.doi,
    )
    if body.text is None:
        return reading
    return replace(reading, text=text, starts=[*(line.start() for line in lines), *body.starts])


def _read_body(text: str, in_place: bool) -> Reading:
    if may_be_spoken(text):
        from nestsum.reading.formats.transcript import read_transcript

        if reading := read_transcript(text, in_place=in_place):
            return reading
    if in_place and ("</" in text or "<!--" in text):
        from nestsum.reading.formats.inline_html import read_with_html

        return read_with_html(text)
    return read_plain(text)

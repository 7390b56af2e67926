"""A web page saved as one file, with its frames and pictures."""

from dataclasses import replace

from nestsum.document import Reason
from nestsum.errors import InputError
from nestsum.reading.blocks import Kind, Reading
from nestsum.reading.decoding import decode_with_warnings
from nestsum.reading.formats.html import read_html
from nestsum.reading.formats.mail.mime import charset_of, parse_messages, part_bytes
from nestsum.reading.markup.elements import parse_html
from nestsum.reading.markup.flow import omitted
from nestsum.reading.markup.soup import page_label
from nestsum.reading.markup.tally import Tally
from nestsum.reading.markup.xhtml import blocks_of

_FRAME_OUTWEIGHS = 10


def read_mhtml(data: bytes, encoding: str | None = None) -> Reading:
    """The first page is the main one, unless it is little more than a frame around another."""
    parts = [
        part for part in parse_messages(data)[0].walk() if part.get_content_subtype() in ("html", "xhtml+xml")
    ]
    pages = [(page, *charset_of(part, encoding)) for part in parts if (page := part_bytes(part)).strip()]
    if not pages:
        raise InputError("this MHTML file holds no web page: save the page again")
    if len(pages) == 1:
        return read_html(*pages[0])
    tally = Tally()
    texts = (decode_with_warnings(page, given, label or page_label(page))[0] for page, given, label in pages)
    frames = [blocks_of(parse_html(text, tally)) for text in texts]
    sizes = [sum(len(block.text) for block in blocks if block.kind is Kind.PARAGRAPH) for blocks in frames]
    main = sizes.index(max(sizes)) if max(sizes) > _FRAME_OUTWEIGHS * sizes[0] else 0
    reading = read_html(*pages[main])
    others = [
        omitted(block, Reason.CLUTTER) for at, blocks in enumerate(frames) if at != main for block in blocks
    ]
    return replace(reading, blocks=reading.blocks + others)

"""Finds what looks like a heading but opens nothing: a divider page, or a line with no text under it."""

from itertools import groupby, pairwise

from nestsum.document import Reason
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.patterns import (
    NUMBERING,
)
from nestsum.reading.formats.pdf.roles.looks import look
from nestsum.reading.heading_names import Name


def mark_dividers(passages: list[Passage]) -> None:
    """A page that only announces the chapter whose heading opens the next page."""
    pages = [list(group) for _, group in groupby(passages, key=lambda passage: passage.page)]
    for page, (heading, *_) in pairwise(pages):
        if len(page) < 6 and heading.role is Role.HEADING and all(p.role is not Role.TITLE for p in page):
            letters, announced = (
                "".join(filter(str.isalnum, text.lower()))
                for text in (heading.text, "".join(p.text for p in page))
            )
            if len(letters) > 5 and letters == announced:
                for passage in page:
                    passage.mark(Role.SCRAP, Reason.REPEAT)


def demote_empty_headings(passages: list[Passage]) -> None:
    """A heading with no text under it is a label, unless its number, name or twin vouches for it."""
    kept: list[Passage] = []
    depth = 0  # Headings less deep than this have text under them.
    for passage in reversed(passages):
        if passage.role is Role.TEXT or (passage.reason is Reason.TABLE and not passage.norms.scholarly):
            depth = len(passages)
        elif passage.role is Role.HEADING:
            below = kept[-1] if kept and kept[-1].role is Role.HEADING else None
            twin = below and passage.stands_over(below, 30) and look(passage) == look(below)
            vouched = twin or NUMBERING.match(passage.text) or passage.name is not Name.BODY
            if passage.level >= depth and not vouched:
                passage.mark(Role.SCRAP, Reason.LABEL)
                continue
            depth = passage.level
        kept.append(passage)

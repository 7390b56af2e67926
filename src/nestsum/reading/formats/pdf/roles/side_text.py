"""Tells the body from the prose beside it: footnotes, sidebars, imprints and small print."""

from itertools import groupby, pairwise

from nestsum.document import Reason
from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.geometry import Style
from nestsum.reading.formats.pdf.layout.norms import Norms
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.patterns import NUMBERING, ends_sentence, is_prose
from nestsum.reading.formats.pdf.roles.looks import is_text
from nestsum.reading.heading_names import Name

_NEIGHBOURS = 200
"""The passages of a page that are searched for running text below a footnote."""


def _is_footnote(passage: Passage, page: list[Passage], norms: Norms) -> bool:
    """Smaller type with no running text below it in its column."""
    if passage.style.size > 0.97 * norms.style.size:
        return False
    return not any(
        passage.stands_over(other, float("inf"))
        for other in page
        if other.role is Role.HEADING or (other.style.sized_like(norms.style) and is_text(other, norms))
    )


def _in_column(passage: Passage, norms: Norms) -> bool:
    """Whether it keeps the margins of the running text, or nearly."""
    column = norms.column_of(passage.stack)
    if column is None:
        return False
    if len(passage.stack.lines) > 2:
        return passage.stack.right - passage.stack.left > 0.7 * column.width
    return passage.stack.left - column.left < 5 * passage.style.size


def _is_body(passage: Passage, before: Passage | None, page: list[Passage], norms: Norms) -> bool:
    style = passage.style
    if style.sized_like(norms.style) and any(
        run.family == norms.style.family for line in passage.lines for _, run in line.runs
    ):
        return True
    if passage.stack.framed or not _in_column(passage, norms):
        return False
    beside_text = before is not None and before.role in (Role.FLOAT, Role.MATTER)
    if before and beside_text and before.stands_over(passage, 2.2 * norms.leading):
        return False  # A note to a table, or the rest of a legend.
    if style.sized_like(norms.style):
        return True
    near = 0.88 < norms.scale(style) < 1.35 and is_prose(passage.text)
    follows = before is not None and before.role is not Role.SCRAP
    return near and follows and not _is_footnote(passage, page, norms)


def _is_notice(passage: Passage, before: Passage | None, norms: Norms) -> bool:
    """Keywords, an imprint or a marked footnote, whatever its type."""
    if keywords.IMPRINT.match(passage.text) or keywords.KEYWORDS.match(passage.text):
        return True
    if before and before.name is Name.KEYWORDS and not ends_sentence(passage.text):
        return True
    return passage.lines[0].marked and norms.scale(passage.style) < 0.97


def _reason(passage: Passage, before: Passage | None, page: list[Passage], norms: Norms) -> Reason:
    if keywords.IMPRINT.match(passage.text) or keywords.KEYWORDS.match(passage.text):
        return Reason.FRONT_MATTER
    if before and before.role is Role.FLOAT and before.stands_over(passage, 2.2 * norms.leading):
        return Reason.CAPTION
    if not is_prose(passage.text):
        return Reason.LABEL
    return Reason.FOOTNOTE if _is_footnote(passage, page, norms) else Reason.FIGURE


def mark_side_text(passages: list[Passage], norms: Norms) -> None:
    """Text in a type of its own is body where a heading opens it, or the running text surrounds it."""
    section_style: Style | None = None
    before: Passage | None = None
    for _, group in groupby(passages, key=lambda passage: passage.page):
        page = list(group)
        for passage in page:
            if passage.role is Role.TEXT:
                text, style = passage.text, passage.style
                if before and before.role is Role.HEADING and (ends_sentence(text) or is_prose(text)):
                    section_style = (
                        None if style.sized_like(norms.style) and not passage.stack.framed else style
                    )
                elif section_style and len(passage.lines) > 2 and norms.is_body(style):
                    section_style = None
                note = before and before.role is Role.FLOAT and before.stands_over(passage, 2 * norms.leading)
                opened = section_style and style.sized_like(section_style) and not note
                body = opened or _is_body(passage, before, page[:_NEIGHBOURS], norms)
                if not body or _is_notice(passage, before, norms):
                    passage.set_aside(_reason(passage, before, page[:_NEIGHBOURS], norms))
            before = passage


def mark_small_print(passages: list[Passage], norms: Norms) -> None:
    """Sections in the small type of the acknowledgements, and after them, are back matter too."""
    small: Style | None = None
    for before, passage in pairwise(passages):
        if passage.role is not Role.TEXT or 2 * passage.page <= passages[-1].page:
            continue
        if before.role is Role.HEADING:
            if before.name is Name.MATTER and norms.scale(passage.style) < 0.92:
                small = passage.style
            elif before.name in (Name.STANDARD, Name.APPENDIX) or NUMBERING.match(before.text):
                small = None
        if small and passage.style.sized_like(small):
            passage.mark(Role.MATTER, Reason.STATEMENT)

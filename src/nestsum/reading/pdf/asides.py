"""Tells the body from the prose beside it: references, footnotes, sidebars and imprints."""

import re
from itertools import groupby, pairwise

from nestsum.reading.headings import Name
from nestsum.reading.pdf import labels
from nestsum.reading.pdf.headings import is_text
from nestsum.reading.pdf.norms import Norms
from nestsum.reading.pdf.page import Style
from nestsum.reading.pdf.passages import Passage, Role
from nestsum.reading.pdf.wording import NUMBERING, ends_sentence, is_prose, running_words, word_count

_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_ENTRY = re.compile(
    r"\[\w{1,8}\+?\d*\]\s|(?:\(?\d{1,3}[.)]?\s*)?"
    r"(?:[A-Z][\w'’-]+,? (?:[A-Z]\.?[ -]?){1,3}[,.;:( ]|(?:[A-Z]\.[ -]?){1,3}[A-Z][\w'’-]+(?:,| and| et al))"
)


def _is_reference(passage: Passage) -> bool:
    text = passage.text
    return bool(_ENTRY.match(text) and _YEAR.search(text)) and running_words(text) < 0.6 * word_count(text)


def mark_references(passages: list[Passage], norms: Norms) -> None:
    """What stands under a heading such as References, and any run of entries that has no heading."""
    listing = False
    for passage in passages:
        if passage.role is Role.HEADING:
            listing = bool(passage.name is Name.REFERENCES)
        elif listing and passage.role is not Role.DISPLAY:
            passage.role = Role.MATTER
    texts = [p for p in passages if p.role in (Role.TEXT, Role.HEADING) and 3 * p.page > passages[-1].page]
    entries = [index for index, passage in enumerate(texts) if _is_reference(passage)]
    runs: list[list[int]] = []
    for index in entries:
        between = texts[runs[-1][-1] + 1 : index] if runs and index - runs[-1][-1] < 6 else None
        if between is not None and not any(p.role is Role.HEADING or len(p.lines) > 5 for p in between):
            runs[-1].append(index)
        else:
            runs.append([index])
    for run in runs:
        if len(run) > 2:
            last = texts[run[-1]]
            rest = [p for p in texts[run[-1] : run[-1] + 5] if p.stack is last.stack]
            for passage in texts[run[0] : run[-1]] + rest:
                passage.role = Role.MATTER


def mark_small_print(passages: list[Passage], norms: Norms) -> None:
    """Sections in the small type of the acknowledgements, and after them, are back matter too."""
    small: Style | None = None
    for heading, text in pairwise(passages):
        if heading.role is Role.HEADING and text.role is Role.TEXT:
            if heading.name is Name.MATTER and text.style.size < 0.92 * norms.style.size:
                small = text.style
            elif heading.name in (Name.STANDARD, Name.APPENDIX) or NUMBERING.match(heading.text):
                small = None
        if (
            small
            and text.role is Role.TEXT
            and text.style.sized_like(small)
            and 2 * text.page > passages[-1].page
        ):
            text.role = Role.MATTER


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
    if (
        before
        and before.role in (Role.FLOAT, Role.MATTER)
        and before.stands_over(passage, 2.2 * norms.leading)
    ):
        return False  # A note to a table, or the rest of a legend.
    if style.sized_like(norms.style):
        return True
    near = 0.88 < style.size / norms.style.size < 1.35 and is_prose(passage.text)
    follows = before is not None and before.role is not Role.SCRAP
    return near and follows and not _is_footnote(passage, page, norms)


def mark_asides(passages: list[Passage], norms: Norms) -> None:
    """Text in a style of its own is body where a heading opens it or the running text surrounds it."""
    adopted: Style | None = None
    before: Passage | None = None
    for number, group in groupby(passages, key=lambda passage: passage.page):
        page = list(group)
        early = number < passages[0].page + 3
        # The back of a book's title page.
        imprint = (
            number > passages[0].page
            and early
            and not any(p.role is Role.HEADING for p in page)
            and any(
                re.match(r"Copyright (?:©|c|\(|\d)|©|ISBN", p.text) and p.style.sized_like(norms.style)
                for p in page
            )
        )
        for passage in page:
            if passage.role is Role.TEXT:
                text, style = passage.text, passage.style
                if before and before.role is Role.HEADING and (is_prose(text) or ends_sentence(text)):
                    adopted = None if style.sized_like(norms.style) and not passage.stack.framed else style
                elif is_text(passage, norms) and len(passage.lines) > 2 and norms.is_body(style):
                    adopted = None
                listed = before is not None and before.name is Name.KEYWORDS and not ends_sentence(text)
                notice = listed or labels.IMPRINT.match(text) or labels.KEYWORDS.match(text)
                noted = (
                    before is not None
                    and before.role is Role.FLOAT
                    and before.stands_over(passage, 2 * norms.leading)
                )
                opened = adopted is not None and style.sized_like(adopted) and not noted
                footnote = passage.lines[0].marked and style.size < 0.97 * norms.style.size
                if (
                    imprint
                    or notice
                    or footnote
                    or not (opened or _is_body(passage, before, page[:200], norms))
                ):
                    passage.role = Role.MATTER if is_prose(text) else Role.SCRAP
            before = passage

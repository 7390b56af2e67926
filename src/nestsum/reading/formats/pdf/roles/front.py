"""The front of a document: its title and abstract, and the bylines and imprints around them."""

import re
from itertools import groupby, pairwise, takewhile

from nestsum.document import Reason
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.patterns import ends_sentence
from nestsum.reading.formats.pdf.roles.abstract import mark_abstract
from nestsum.reading.formats.pdf.roles.looks import is_byline, is_name_line, is_text, opens_body
from nestsum.reading.formats.pdf.roles.title import mark_title
from nestsum.reading.heading_names import Name

_FRONT_PAGES, _FRONT_PASSAGES, _LONGEST_PAPER = 3, 400, 80
_COPYRIGHT = re.compile(r"Copyright (?:©|c ?\d|\(|\d)|©|ISBN")


def _set_aside(passages: list[Passage]) -> None:
    for passage in passages:
        if passage.role in (Role.TEXT, Role.HEADING):
            passage.set_aside(Reason.FRONT_MATTER)


def _mark_bylines(page: list[Passage], passages: list[Passage]) -> None:
    """On the title's page, names, dates and addresses stand before the first heading or running text."""
    under_title = False
    for passage, following in pairwise([*page, page[-1]]):
        under_title = under_title or passage.role in (Role.TITLE, Role.ABSTRACT)
        if passage.role is Role.HEADING:
            if under_title and (is_text(following) or not is_name_line(passage, passages)):
                return
            passage.mark(Role.SCRAP, Reason.FRONT_MATTER)
        elif passage.reason is Reason.TABLE and not passage.norms.scholarly:
            return  # A form's fields have begun.
        elif passage.role is Role.TEXT:
            if is_byline(passage):
                passage.mark(Role.SCRAP, Reason.FRONT_MATTER if passage.norms.scholarly else Reason.LABEL)
            elif is_text(passage):
                return


def _is_cover(page: list[Passage]) -> bool:
    rest = (p for p in page if p.role in (Role.TEXT, Role.HEADING))
    return not any(ends_sentence(p.text) or p.prose or opens_body(p) for p in rest)


def _is_imprint(page: list[Passage]) -> bool:
    """Whether it is the back of a book's title page."""
    notice = any(_COPYRIGHT.match(p.text) and p.style.sized_like(p.norms.style) for p in page)
    return notice and not any(p.role is Role.HEADING for p in page)


def mark_front(passages: list[Passage], stated_title: str) -> None:
    first, last = passages[0].page, passages[-1].page
    front = list(takewhile(lambda p: p.page < first + _FRONT_PAGES, passages[:_FRONT_PASSAGES]))
    paper = last < _LONGEST_PAPER and any(
        p.role is Role.MATTER or (p.role is Role.HEADING and p.name is Name.REFERENCES) for p in passages
    )
    mark_title(front, passages, stated_title, paper)
    mark_abstract(front, paper)

    if abstract := [index for index, passage in enumerate(front) if passage.role is Role.ABSTRACT]:
        # Nothing before the abstract is body, unless it fills pages of its own as a foreword does.
        earlier = [p for p in front if p.page < front[abstract[0]].page]
        foreword = any(is_text(p) and len(p.lines) > 3 for p in earlier)
        _set_aside(front[len(earlier) if foreword else 0 : abstract[-1]])

    title_page, *next_pages = (list(page) for _, page in groupby(front, key=lambda passage: passage.page))
    if any(passage.role is Role.TITLE for passage in title_page):
        if first < last and _is_cover(title_page):
            _set_aside(title_page)
            for page in next_pages:
                if page[0].page < last and _is_imprint(page):
                    _set_aside(page)
        else:
            _mark_bylines(title_page, passages)

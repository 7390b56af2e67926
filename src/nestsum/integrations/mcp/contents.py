"""A document's table of contents, and the parts that a tool's arguments name."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nestsum.document import Document, Reason, Section, Sentence
from nestsum.errors import OptionError
from nestsum.integrations.excerpts import Passage, paragraphs_of
from nestsum.language.words import count_words
from nestsum.render.phrasing import counted

_MOST_HEADINGS = 40
_LONGEST_TITLE = 200
_MOST_CANDIDATES = 10
_PAGES = re.compile(r"\s*(\d{1,6})(?:\s*[-–]\s*(\d{1,6}))?\s*")


def contents(document: Document, section: str | None) -> Iterator[str]:
    """The first level that has a choice to offer, however long, and deeper ones while there is room."""
    yield f"{document.title[:_LONGEST_TITLE] or document.id} ({_size(document.sections)})"
    if document.abstract and not section:
        yield 'It has an abstract: read the section "Abstract".'
    places = _named(document, section) if section else range(len(document.sections))
    levels = Counter(document.sections[place].level for place in places)
    shown: list[int] = []
    for level in sorted(levels):
        listed = sum(levels[above] for above in shown)
        if listed > 1 and listed + levels[level] > _MOST_HEADINGS:
            break
        shown.append(level)
    for place in places:
        if (own := document.sections[place]).level in shown:
            under = [document.sections[one] for one in _under(document, place)]
            folded = (
                f", {counted(len(under) - 1, 'subsection')}" if own.level == shown[-1] and under[1:] else ""
            )
            title = own.title[:_LONGEST_TITLE] or "(no heading)"
            yield f"{'  ' * shown.index(own.level)}[{place + 1}] {title} ({_size(under)}{folded})"


def narrowed(document: Document, section: str) -> Document:
    """A section with its subsections, as a document."""
    if _is_apart(document, section):
        asides = tuple(aside for aside in document.asides if _is_under(aside.section, section))
        return replace(document, sections=(), asides=asides, abstract=())
    places = _named(document, section)
    sections = document.sections[places.start : places.stop]
    paths = {one.path for one in sections}
    asides = tuple(aside for aside in document.asides if aside.section in paths)
    return replace(document, sections=sections, asides=asides, abstract=())


def passages_in(document: Document, section: str | None, pages: str | None) -> list[Passage]:
    found = paragraphs_of(document)
    wanted = _page_range(pages, [one.page for one in found if one.page]) if pages else None
    in_pages = [one for one in found if wanted is None or one.page in wanted]
    if not section:
        return in_pages
    if _is_apart(document, section):
        return [one for one in in_pages if _is_under(one.section, section)]
    places = _named(document, section)
    paths = {document.sections[place].path for place in places}
    # Two sections may have the same headings, so its neighbours' sentences bound it too.
    before, after = (
        _sentences(document.sections[: places.start]),
        _sentences(document.sections[places.stop :]),
    )
    return [
        one
        for one in in_pages
        if one.section in paths
        and not (before and one.start < before[-1].end)
        and not (after and one.end > after[0].start)
    ]


def _is_apart(document: Document, heading: str) -> bool:
    """A heading such as "Abstract" or "Funding" stands over no section of the body."""
    paths = [aside.section for aside in document.asides]
    paths += [one.section for one in document.omitted if one.reason is Reason.CODE]
    return not _matches(document, heading) and any(_is_under(path, heading) for path in paths)


def _is_under(path: Sequence[str], heading: str) -> bool:
    return _plain(heading) in map(_plain, path)


def _plain(title: str) -> str:
    return " ".join(title.casefold().split())


def _matches(document: Document, name: str) -> list[int]:
    """By number, or else by title."""
    number = re.fullmatch(r"\[?([0-9]{1,6})\]?", name.strip())
    if number and 1 <= int(number[1]) <= len(document.sections):
        return [int(number[1]) - 1]
    return [place for place, one in enumerate(document.sections) if _plain(one.title) == _plain(name)]


def _named(document: Document, name: str) -> range:
    """The positions of a section and its subsections."""
    found = _matches(document, name) or [
        place for place, one in enumerate(document.sections) if _plain(name) in _plain(one.title)
    ]
    if not found:
        raise OptionError(f"there is no section {name}: give a number or a title from outline")
    if found[1:]:
        listed = "; ".join(
            f"[{place + 1}] {' › '.join(document.sections[place].path)}" for place in found[:_MOST_CANDIDATES]
        )
        raise OptionError(f"{len(found)} sections match {name}, so give one's number: {listed}")
    return _under(document, found[0])


def _under(document: Document, place: int) -> range:
    sections, end = document.sections, place + 1
    while end < len(sections) and sections[place].title and sections[end].level > sections[place].level:
        end += 1
    return range(place, end)


def _sentences(sections: Sequence[Section]) -> list[Sentence]:
    return [one for section in sections for paragraph in section.paragraphs for one in paragraph]


def _size(sections: Sequence[Section]) -> str:
    sentences = _sentences(sections)
    words = counted(sum(count_words(one.text) for one in sentences), "word")
    if not (pages := [one.page for one in sentences if one.page]):
        return words
    return f"p. {min(pages)}{f'-{max(pages)}' * (min(pages) < max(pages))}, {words}"


def _page_range(pages: str, present: Sequence[int]) -> range:
    if not present:
        raise OptionError("this file has no pages: give a section")
    match = _PAGES.fullmatch(pages)
    wanted = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not wanted or not 1 <= wanted.start <= max(present):
        raise OptionError(
            f'pages is {pages!r}: give a page or a range such as "3-5", from 1 to {max(present)}'
        )
    return wanted

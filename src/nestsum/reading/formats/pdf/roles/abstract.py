"""Finds the abstract: after its label, or by its place between a paper's title and its text."""

import re
from itertools import takewhile

from nestsum.document import Reason
from nestsum.language.words import count_words
from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.patterns import NUMBERING, ends_sentence, key
from nestsum.reading.formats.pdf.roles.looks import is_byline, is_name_line, is_text, opens_body
from nestsum.reading.heading_names import Name

_MAX_WORDS = 650
_RUN_IN = re.compile(r"(?i:(a ?b ?s ?t ?r ?a ?c ?t|summary|摘\s?要))\s*(?:([:：.—–|]|- )\s*|(?=[A-Z]))")


def _run_in_label(passage: Passage) -> re.Match[str] | None:
    """A label that shares the first line. Its type or a stop must part it from the sentence."""
    match = _RUN_IN.match(passage.text)
    if not match or match[1].islower() or match.end() == len(passage.text):
        return None
    return match if match[2] or match[1].isupper() or passage.lead.startswith(match[1]) else None


def _take_label(front: list[Passage], paper: bool) -> int | None:
    """Remove the abstract's label, if there is one, and give the index at which its text starts."""
    for index, passage in enumerate(front):
        if passage.role in (Role.TITLE, Role.DISPLAY):
            continue
        if opens_body(passage) and passage.page < front[-1].page:
            if any(len(p.lines) > 3 for p in front[index : index + 2]):
                return None
            continue
        run_in = _run_in_label(passage)
        name = key(run_in[1] if run_in else passage.text[:60])
        if name == "summary":
            # In a report, and in some journals, a summary is the first section.
            if not paper or not any(map(opens_body, front[index + 1 :])):
                continue
        elif not (run_in or passage.name is Name.ABSTRACT or name == "articleinfoabstract"):
            continue
        if run_in:
            passage.label = passage.cut(run_in.end())
            passage.mark(Role.TEXT)
            return index
        passage.mark(Role.SCRAP, Reason.LABEL)
        return index + 1
    return None


def _unlabelled_start(front: list[Passage]) -> int | None:
    """The first prose under a paper's title, if an introduction follows it or it is set unlike the body."""
    before = list(takewhile(lambda p: not opens_body(p), front))
    widths = [column.width for column in front[0].norms.columns]
    for index, passage in enumerate(before):
        if passage.role is not Role.TEXT or passage.page > front[0].page:
            continue
        sidebar = passage.scale < 0.8 or passage.column.width < 0.6 * min(widths)
        if sidebar or is_byline(passage) or keywords.IMPRINT.match(passage.text):
            continue
        if count_words(passage.stack.text) < 30:
            continue
        in_column = any(abs(passage.column.width - width) < 0.08 * width for width in widths)
        if not (passage.norms.is_body(passage.style) and in_column):
            return index
        above = before[index - 1]
        headed = above.role is Role.HEADING and not is_name_line(above, front)
        return index if len(before) < len(front) and not headed else None
    return None


def _continues(first: Passage, passage: Passage) -> bool:
    """Whether a passage is set as the abstract's first one is."""
    bold = first.style.bold and len(first.lines) > 3
    if not passage.style.sized_like(first.style) or (bold and not passage.style.bold):
        return False
    if not passage.norms.is_body(passage.style):
        return True
    if not passage.norms.is_body(first.style):
        return passage.stack is first.stack
    return passage.column.width > 0.8 * first.column.width or len(passage.lines) < 3


def _is_part_label(passages: list[Passage], index: int, first: Passage | None) -> bool:
    """Whether it is a line such as "Methods" in a structured abstract, and not the body's first heading."""
    passage = passages[index]
    if not keywords.ABSTRACT_PART.fullmatch(key(passage.text)) or NUMBERING.match(passage.text):
        return False
    if first is None:
        return True
    structured = passages[0].role is Role.SCRAP and not opens_body(passage)
    following = passages[min(index + 1, len(passages) - 1)]
    return structured and following.style.like(first.style) and _continues(first, following)


def _could_open(passage: Passage) -> bool:
    return passage.scale > 0.72 and (passage.prose or bool(passage.lead))


def _extent(passages: list[Passage]) -> list[Passage]:
    """The abstract that these passages start with. It ends at keywords, a heading or the body's type."""
    found: list[Passage] = []
    for index, passage in enumerate(passages):
        first, text = found[0] if found else None, passage.text
        label = passage.emphatic and count_words(text) < 5 and not ends_sentence(text)
        if keywords.KEYWORDS.match(text):
            if first:
                break
        elif label or passage.role is Role.HEADING:
            if _is_part_label(passages, index, first):
                passage.mark(Role.SCRAP, Reason.LABEL)
            elif passage.role is Role.HEADING:
                break
        elif passage.role is Role.TEXT and not keywords.IMPRINT.match(text):
            if _continues(first, passage) if first else _could_open(passage):
                found.append(passage)
            elif first and is_text(passage) and len(passage.lines) > 2:
                break
    if sum(count_words(passage.text) for passage in found[:-1]) > _MAX_WORDS and is_text(found[0]):
        # Nothing ended it, so the body follows without a heading.
        stack = found[0].stack
        return [p for p in found if p.stack is stack] if len(stack.lines) < 25 else found[:1]
    return found


def mark_abstract(front: list[Passage], paper: bool) -> None:
    start = _take_label(front, paper)
    if start is None and paper and any(passage.role is Role.TITLE for passage in front):
        start = _unlabelled_start(front)
    if start is not None:
        for passage in _extent(front[start:]):
            passage.role = Role.ABSTRACT

"""Finds the abstract, and the title page before it."""

import re
from collections.abc import Sequence

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.assembly.headed_parts import Part, mark, subsections
from nestsum.reading.assembly.pieces import Piece
from nestsum.reading.assembly.statements import is_statement
from nestsum.reading.heading_names import Name, run_in_name
from nestsum.reading.prose import reads_as_prose

# In characters.
_LONGEST_ABSTRACT, _LONGEST_FRONT = 4500, 2000
_INTRODUCTION = re.compile(f"{EVERY_LANGUAGE.pattern('paper.opening')}$")


def mark_abstract(parts: Sequence[Part], pieces: Sequence[Piece], *, is_paper: bool) -> None:
    """Only one near the start: a later "Abstract" is a topic, or belongs to a chapter."""
    is_marked = any(piece.reason is Reason.ABSTRACT for piece in pieces)
    before = 0
    for position, part in enumerate(parts):
        opens_paper = is_paper and any(
            other.name in (Name.STANDARD, Name.KEYWORDS) for other in parts[position + 1 : position + 2]
        )
        is_first = not any(other.name is Name.STANDARD for other in parts[max(0, position - 9) : position])
        is_summary = part.name is Name.SUMMARY and opens_paper and is_first and part.size < _LONGEST_ABSTRACT
        if part.name is Name.ABSTRACT or (is_summary and not is_marked):
            _mark_abstract_at(parts, position, is_marked)
            for earlier in parts[:position] if is_first else ():
                _mark_title_page(earlier, earlier.paragraphs)
            return
        if part.name in (Name.BODY, Name.STANDARD, Name.SUMMARY):
            before += part.size
        if before > 2 * _LONGEST_FRONT:
            break
    if not is_marked:
        _mark_run_in_abstract(parts)


def _mark_title_page(part: Part, paragraphs: Sequence[Piece]) -> None:
    """Authors and addresses stand before the abstract. Ordinary sentences there are body."""
    texts = [piece.block.text for piece in paragraphs]
    if sum(map(len, texts)) >= _LONGEST_FRONT or (part.heading and any(map(is_stopped, texts))):
        return
    front = [piece for piece in paragraphs if not _is_ordinary(piece.block.text)]
    part.mark(Reason.FRONT_MATTER, front)


def _is_ordinary(text: str) -> bool:
    return is_stopped(text) and reads_as_prose(text) and not is_statement(text)


def _mark_abstract_at(parts: Sequence[Part], position: int, is_marked: bool) -> None:
    part = parts[position]
    if part.size > _LONGEST_ABSTRACT:
        # The body follows with no heading of its own.
        part.mark(Reason.ABSTRACT, part.paragraphs[:1])
        return
    part.mark(Reason.ABSTRACT)
    labels = subsections(parts, position)
    if not labels and not part.paragraphs and not is_marked:
        labels = _flat_labels(parts[position + 1 : position + 12])
    if part.size + sum(label.size for label in labels) <= _LONGEST_ABSTRACT:
        for label in labels:
            if part.paragraphs and _INTRODUCTION.search(label.title):
                break
            label.mark(Reason.FRONT_MATTER if label.name is Name.KEYWORDS else Reason.ABSTRACT)


def _flat_labels(following: Sequence[Part]) -> list[Part]:
    """The labels of a structured abstract, where they look like the headings that follow it."""
    labels: dict[str, Part] = {}
    for part in following:
        title = part.title
        if part.name is not Name.STANDARD or title in labels or (labels and _INTRODUCTION.search(title)):
            break
        labels[title] = part
    return list(labels.values())


def _mark_run_in_abstract(parts: Sequence[Part]) -> None:
    before = 0
    for position, part in enumerate(parts):
        for index, piece in enumerate(part.paragraphs):
            if run_in_name(piece.block.text)[0] is Name.ABSTRACT:
                mark([piece], Reason.ABSTRACT)
                opening = parts[: position + 1]
                if all(one.name is Name.BODY and not one.title[:1].isdigit() for one in opening):
                    for one in opening:
                        _mark_title_page(one, one.paragraphs[:index] if one is part else one.paragraphs)
                return
            before += len(piece.block.text)
            if before > _LONGEST_FRONT:
                return

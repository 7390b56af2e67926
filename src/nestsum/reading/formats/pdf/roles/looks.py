"""What a passage's type and words suggest that it is. Several rules ask these questions."""

import re
from typing import NamedTuple

from nestsum.language.words import count_words
from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.patterns import (
    BULLET,
    NUMBERING,
    ends_sentence,
    is_capitals,
    key,
    running_words,
)
from nestsum.reading.prose import is_unstopped_statement


class Look(NamedTuple):
    size: float
    bold: bool
    italic: bool
    capitals: bool


def look(passage: Passage) -> Look:
    """How a heading is set. A name within it may be in another weight or in italics."""
    runs = [run for line in passage.lines for run in line.runs]
    first = next((style for text, style in runs if sum(map(str.isalpha, text)) > 1), passage.style)
    italic = first.italic and (passage.run_in or all(style.italic for text, style in runs if len(text) > 8))
    return Look(round(2 * passage.style.size) / 2, first.bold, italic, is_capitals(passage.text))


def is_text(passage: Passage) -> bool:
    """Whether it is surely running text."""
    if passage.role is not Role.TEXT or not passage.style.sized_like(passage.norms.style):
        return False
    text = passage.text
    if passage.emphatic:
        return passage.style.bold == passage.norms.style.bold and passage.prose
    return ends_sentence(text) or text.endswith(":") or bool(BULLET.match(text)) or passage.prose


def opens_body(passage: Passage) -> bool:
    """Whether it is the heading of a first section: an introduction, or number one."""
    if passage.role is not Role.HEADING:
        return False
    first = re.match(r"[1I]\.?\s", passage.text) and not keywords.AFFILIATION.search(passage.text)
    return bool(first or keywords.INTRODUCTION.fullmatch(key(passage.text)))


def is_byline(passage: Passage) -> bool:
    """Whether it is names, addresses or dates, given that it stands under a title."""
    text = passage.text
    running, stopped = running_words(text), ends_sentence(text)
    if keywords.AFFILIATION.search(text) and (passage.norms.scholarly or not stopped):
        return running < 0.5 * count_words(text) or not passage.prose
    if stopped:
        return running < 2 if passage.norms.scholarly else not running and text.count(",") > 1
    is_said = running > 4 or is_unstopped_statement(text)
    if is_said and not passage.norms.scholarly:
        return running < 0.35 * count_words(text)
    return running < 0.5 * count_words(text) or not passage.prose


def is_name_line(heading: Passage, passages: list[Passage]) -> bool:
    """Authors' names stand over text as a heading does, but they are a list, or set like no later heading."""
    text, name = heading.text, key(heading.text)
    known = NUMBERING.match(text) or keywords.ABSTRACT_PART.fullmatch(name) or name.endswith("summary")
    if known or running_words(text) > text.count(" and "):
        return False
    later = (p for p in passages if p.role is Role.HEADING and p.page > heading.page)
    return text.count(",") > 1 or not any(look(p) == look(heading) for p in later)

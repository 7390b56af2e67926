"""Finds what interrupts the text: captions, tables, code and displayed formulas."""

import re

from nestsum.document import Reason
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.words import count_words
from nestsum.reading.formats.pdf.keywords import CAPTION
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.layout.ruled_tables import has_cells
from nestsum.reading.formats.pdf.patterns import (
    BULLET,
    ends_sentence,
    running_words,
    wordiness,
)

_OPERATOR = re.compile("[=≈≃≡≤≥∝∑∏∫√∂∇∈→←]")
_CODE_MARK = re.compile(r"[{}=#<>\\_$|]|\w\(|//|/\*")
_EQUATION_NUMBER = re.compile(r"\([A-Z]?[\d.]+[a-z]?\)$")
_POINTS_ON = re.compile(rf"(?:\b{EVERY_LANGUAGE.pattern('captions.mention')}|\()$")


def _is_caption(passage: Passage, text_before: str) -> bool:
    match = CAPTION.match(passage.text)
    if not match:
        return False
    rest = passage.text[match.end() :]
    if not passage.style.sized_like(passage.norms.style):
        return not rest[:1].islower() or passage.lead != "" or rest[1:2] == " "
    if rest[:1].islower() or rest.startswith((",", ")", ";")):
        return False
    if passage.emphatic or passage.lines[0].runs[0][1].bold:
        return True
    if not passage.norms.scholarly and rest[:1].isalpha() and ends_sentence(rest):
        return False  # A clause, such as "Exhibit 1 Owners must keep a copy."
    return not rest.startswith("(") and not _POINTS_ON.search(text_before[-8:])


def _continues_caption(caption: Passage, passage: Passage) -> bool:
    if not caption.stands_over(passage, 1.1 * passage.norms.leading + 0.2 * passage.style.size):
        return False
    if caption.stack is passage.stack and not passage.norms.is_body(passage.style):
        return True
    return passage.style.sized_like(caption.style) and not ends_sentence(caption.text)


def _is_row(passage: Passage) -> bool:
    """Whether it is part of a table without rules. A loose line of a justified paragraph is not."""
    lines, stack = passage.lines, passage.stack.lines
    if passage.lead and (ends_sentence(passage.text) or len(lines[0].gaps) == 1 < len(lines)):
        return False
    if sum(map(has_cells, lines)) <= 0.5 * len(lines):
        return False
    loose = len(stack) > 3 if len(lines) == 1 else all(map(passage.norms.fills_column, lines[:-1]))
    return not (loose and running_words(passage.text) > 0.6 * count_words(passage.text) > 3)


def _is_code(passage: Passage) -> bool:
    if (
        passage.norms.style.mono
        or not passage.style.mono
        or passage.style.size > 1.1 * passage.norms.style.size
    ):
        return False
    if passage.prose and ends_sentence(passage.text) and not _CODE_MARK.search(passage.text):
        return False  # Typed prose, such as a quoted letter.
    runs = (run for line in passage.lines for run in line.runs)
    return sum(running_words(text) for text, style in runs if passage.norms.is_body(style)) < 2


def _is_formula(passage: Passage) -> bool:
    text, first = passage.text, passage.lines[0]
    numbered = bool(_EQUATION_NUMBER.search(text[-12:])) and (bool(passage.lines[-1].gaps) or len(text) < 8)
    if BULLET.match(text) or not (numbered or _OPERATOR.search(text)):
        return False
    if sum(passage.norms.fills_column(line) and not line.gaps for line in passage.lines) > 1:
        return False
    displayed = first.left - passage.column.left > passage.style.size or len(passage.stack.lines) == 1
    return displayed and wordiness(text) < (0.7 if numbered else 0.35) and running_words(text) < 6


def _is_paragraph(passage: Passage) -> bool:
    """Text between two tables stands between two rules, as a row does."""
    first = passage.lines[0]
    return passage.norms.fills_column(first) and not has_cells(first) and passage.prose


def _spread_formulas(passages: list[Passage]) -> None:
    """Fractions and limits stand on lines of their own, beside the line with the equals sign."""
    for index, formula in [(i, p) for i, p in enumerate(passages) if p.role is Role.DISPLAY]:
        for other in passages[max(index - 12, 0) : index + 12]:
            beside = (
                other.page == formula.page
                and abs(other.lines[0].y - formula.lines[0].y) < 1.3 * other.style.size
            )
            if (
                beside
                and other.role is Role.TEXT
                and wordiness(other.text) < 0.4
                and running_words(other.text) < 2
            ):
                other.mark(Role.DISPLAY, Reason.FORMULA)


def mark_floats(passages: list[Passage]) -> None:
    text_before = ""
    caption = None
    for passage in passages:
        legend = caption is not None and _continues_caption(caption, passage)
        if legend or _is_caption(passage, text_before):
            passage.mark(Role.FLOAT, Reason.CAPTION)
            caption = passage
        elif _is_code(passage):
            passage.mark(Role.FLOAT if passage.lines[0].cell else Role.DISPLAY, Reason.CODE)
        elif passage.lines[0].cell and not _is_paragraph(passage):
            passage.mark(Role.FLOAT, Reason.TABLE)
        elif _is_formula(passage):
            passage.mark(Role.DISPLAY, Reason.FORMULA)
        elif _is_row(passage):
            passage.mark(Role.FLOAT, Reason.TABLE)
        elif passage.norms.is_body(passage.style):
            text_before = passage.text
    _spread_formulas(passages)

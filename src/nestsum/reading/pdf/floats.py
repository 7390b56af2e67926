"""Finds what interrupts the text: captions, tables, code and displayed formulas."""

import re

from nestsum.reading.pdf.labels import CAPTION
from nestsum.reading.pdf.norms import Norms
from nestsum.reading.pdf.passages import Passage, Role
from nestsum.reading.pdf.tables import has_cells
from nestsum.reading.pdf.wording import BULLET, ends_sentence, running_words, wordiness

_OPERATOR = re.compile("[=≈≃≡≤≥∝∑∏∫√∂∇∈→←]")
_EQUATION_NUMBER = re.compile(r"\([A-Z]?[\d.]+[a-z]?\)$")
_POINTS_ON = re.compile(r"(?:\b(?:in|see|and|of|from|to|by)|\()$")


def _is_caption(passage: Passage, text_before: str, norms: Norms) -> bool:
    match = CAPTION.match(passage.text)
    if not match:
        return False
    rest = passage.text[match.end() :]
    if not passage.style.sized_like(norms.style):
        return not rest[:1].islower() or passage.lead != ""
    if rest[:1].islower() or rest.startswith((",", ")", ";")):
        return False
    if passage.emphatic or passage.lines[0].runs[0][1].bold:
        return True
    return not rest.startswith("(") and not _POINTS_ON.search(text_before[-8:])


def _is_code(passage: Passage, norms: Norms) -> bool:
    if norms.style.mono or not passage.style.mono or passage.style.size > 1.1 * norms.style.size:
        return False
    runs = (run for line in passage.lines for run in line.runs)
    return sum(running_words(text) for text, style in runs if norms.is_body(style)) < 2


def _is_formula(passage: Passage) -> bool:
    text, first = passage.text, passage.lines[0]
    numbered = bool(_EQUATION_NUMBER.search(text[-12:])) and (bool(passage.lines[-1].gaps) or len(text) < 8)
    if BULLET.match(text) or not (numbered or _OPERATOR.search(text)):
        return False
    displayed = first.left - passage.column.left > passage.style.size or len(passage.stack.lines) == 1
    return displayed and wordiness(text) < (0.7 if numbered else 0.35) and running_words(text) < 6


def mark_floats(passages: list[Passage], norms: Norms) -> None:
    text_before = ""
    caption = None
    for passage in passages:
        lines = passage.lines
        if caption and caption.stack is passage.stack and not norms.is_body(passage.style):
            passage.role = Role.FLOAT
        elif _is_caption(passage, text_before, norms):
            passage.role, caption = Role.FLOAT, passage
        elif lines[0].cell or _is_code(passage, norms):
            passage.role = Role.FLOAT
        elif _is_formula(passage):
            passage.role = Role.FORMULA
        elif sum(map(has_cells, lines)) > 0.5 * len(lines) and not (
            passage.lead and (ends_sentence(passage.text) or len(lines[0].gaps) == 1 < len(lines))
        ):
            passage.role = Role.FLOAT
        elif norms.is_body(passage.style):
            text_before = passage.text

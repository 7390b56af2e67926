"""The authors, as the lines under the title name them."""

import math
import re
from itertools import pairwise, takewhile

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.page_parts import Line
from nestsum.reading.formats.pdf.patterns import key
from nestsum.reading.heading_names import Name
from nestsum.reading.metadata import stated_in

_MARKS = re.compile(r"[\d*∗†‡§¶#⁰¹²³⁴-⁹⁺⁻✉\ufffd]+|\[\w{0,3}\]|\([^()]{0,40}\)")
_BETWEEN = re.compile(rf"[,;·•|&]|(?i:(?<![^\s,]){EVERY_LANGUAGE.pattern('byline.joining')}\s)")
_DEGREE = re.compile(rf"(?<!\S){EVERY_LANGUAGE.pattern('byline.degree')}\.?(?!\S)")
_PARTICLES = EVERY_LANGUAGE.words("byline.particles")
_NAME_PART = re.compile(r"(?:[^\W\d_]+[.'’-]{0,2})+")
_REACH = 12
"""The stacks below the title that may be its byline."""


def _names_text(line: Line) -> str:
    """With a comma for each wide gap, and in place of what points to an affiliation."""
    text, size = list(line.text), line.style.size
    offset = 0
    for run, style in line.runs:
        if style.size < 0.9 * size and (not run.isupper() or len(run.strip(" ,*")) < 3):
            text[offset : offset + len(run)] = "," * len(run)
        offset += len(run)
    for (_, before), (start, edges) in pairwise(line.places):
        if edges[0] - before[-1] > 0.6 * size and text[start - 1] == " ":
            text[start - 1] = ","
    return "".join(text) + "," * (line.right - line.places[-1][1][-1] > 0.2 * size)


def _is_name(text: str) -> bool:
    parts = [part for part in text.split() if part not in _PARTICLES]
    if not 1 < len(parts) < 6 or keywords.AFFILIATION.search(text) or keywords.name(text) is not Name.BODY:
        return False
    return all(_NAME_PART.fullmatch(part) and not part.islower() for part in parts)


def _names(lines: list[Line]) -> list[str]:
    """Empty unless the lines are nearly all names."""
    text = _names_text(lines[0])
    for before, line in pairwise(lines):
        text += ("" if before.text.endswith("-") else " ") + _names_text(line)
    pieces = (" ".join(_DEGREE.sub("", piece).split()) for piece in _BETWEEN.split(_MARKS.sub(",", text)))
    entries = [piece.rstrip(".’") if piece[-2:-1].islower() else piece for piece in pieces if len(piece) > 3]
    names = list(filter(_is_name, entries))
    return names if len(names) >= 0.75 * len(entries) else []


def _under_title(page: list[Passage], title: Passage) -> list[str]:
    """The first names below it, and all others in their type above the abstract or the text."""
    ends = (p for p in page if p.role is Role.ABSTRACT or (p.role is Role.TEXT and len(p.lines) > 2))
    end = min((p.lines[0].y for p in ends if p.lines[0].y > title.lines[-1].y), default=math.inf)
    stacks = dict.fromkeys(p.stack for p in page if title.lines[-1].y < p.lines[0].y < end)
    found: list[str] = []
    style = None
    for stack in sorted(stacks, key=lambda stack: round(stack.top / 4))[:_REACH]:
        own = style or stack.lines[0].style
        lines = list(takewhile(lambda line: not keywords.AFFILIATION.search(line.text), stack.lines))
        lines = [line for line in lines if line.style.like(own) and line.marked <= lines[0].marked]
        if lines and lines[0] is stack.lines[0] and (names := _names(lines) or _names(lines[:1])):
            style = own
            found += names
    return found


def find_authors(passages: list[Passage], stated: str) -> tuple[str, ...]:
    """`stated` is from the file's properties. It is often the typist, so the page must show it too."""
    titles = [passage for passage in passages[:400] if passage.role is Role.TITLE]
    page = [p for p in passages[:400] if p.page == (titles or passages)[0].page and p.role is not Role.TITLE]
    found = _under_title(page, titles[-1]) if titles and titles[0].norms.scholarly else []
    if not found:
        shown = key(" ".join(passage.text for passage in page if passage.role is not Role.TEXT))
        listed = stated_in({"authors": stated})["authors"]
        found = [name for name in listed if _is_name(name) and key(name) in shown]
    return tuple(dict.fromkeys(found))

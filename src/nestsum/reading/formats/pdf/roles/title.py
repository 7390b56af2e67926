"""Finds the title: the largest type high on the first page, unless the file's properties name other words."""

import math
import re
from itertools import takewhile

from nestsum.language.words import count_words
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.patterns import NUMBERING, key
from nestsum.reading.formats.pdf.roles.looks import is_text, look, opens_body
from nestsum.reading.heading_names import Name

_MASTHEAD = re.compile(
    r"(?i)www\.|https?:|^(?:\w+ ){0,2}journal (?:of|for)\b|journal$"
    r"|\bvol(?:ume|\.) ?\d|^\w+ (?:article|paper)$"
)


def _continues(last: Passage, passage: Passage) -> bool:
    style = passage.style
    reach = (2.1 if style.size > 1.3 * passage.norms.style.size else 1.5) * style.size
    return last.stands_over(passage, reach) and (last.style.size, last.style.bold) == (style.size, style.bold)


def _choices(page: list[Passage]) -> list[list[Passage]]:
    """Each run of display lines that stands above the running text."""
    text_top = min((p.lines[0].y for p in page if is_text(p) and len(p.lines) > 3), default=math.inf)
    choices: list[list[Passage]] = []
    for passage in page:
        size = passage.scale
        ordinary = size < 1.1 and (passage.text.endswith(".") or passage.role in (Role.DISPLAY, Role.FLOAT))
        ordinary = ordinary or (count_words(passage.text) > 30 and passage.text.endswith("."))
        if not passage.emphatic or ordinary or len(passage.lines) > 6 or passage.lines[0].y > text_top:
            continue
        if choices and _continues(choices[-1][-1], passage):
            choices[-1].append(passage)
        elif size > 0.98 and passage.name is not Name.ABSTRACT:
            choices.append([passage])
    return choices


def _is_first_heading(title: list[Passage], passages: list[Passage]) -> bool:
    """Whether the document has no title, and this merely heads its first section."""
    head = title[0]
    if head.role is not Role.HEADING:
        return False
    if opens_body(head) or (NUMBERING.match(head.text) and head.text[0].isalpha()):
        return True
    others = (p for p in passages if p.role is Role.HEADING and p not in title)
    shared = any(look(p) == look(head) and p.style.font == head.style.font for p in others)
    return shared and not head.centred and any(p.page == head.page and is_text(p) for p in passages)


def mark_title(front: list[Passage], passages: list[Passage], stated: str, paper: bool) -> None:
    page = list(takewhile(lambda p: p.page == front[0].page, front))
    stated_key = key(stated)

    def merit(choice: list[Passage]) -> tuple[bool, float, float]:
        text, size = " ".join(passage.text for passage in choice), choice[0].style.size
        # A journal's name may be set larger than the title. It stands again where the paper is cited.
        cited = any(p.text.startswith(text) and re.search(r"\d{4}", p.text) for p in page if p not in choice)
        if len(key(text)) < 2 or (paper and (cited or _MASTHEAD.search(text))):
            size *= 0.3
        elif paper:
            size *= min(1, 0.5 + 0.125 * count_words(text))
        return len(stated_key) > 12 and key(text) == stated_key, size, -choice[0].lines[0].y

    title = max(_choices(page), key=merit, default=None)
    if title and (merit(title)[0] or not _is_first_heading(title, passages)):
        for passage in title:
            passage.role = Role.TITLE

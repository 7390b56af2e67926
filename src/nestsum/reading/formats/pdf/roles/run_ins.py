"""Parts a heading from the paragraph whose first line it shares."""

import re
from dataclasses import replace

from nestsum.language.words import count_words
from nestsum.reading.formats.pdf import keywords
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.patterns import BULLET, ends_sentence, unnumbered
from nestsum.reading.formats.pdf.roles.heading_styles import Bookmarks
from nestsum.reading.heading_names import Name


def _is_run_in(passage: Passage, bookmarks: Bookmarks) -> bool:
    lead, rest = passage.lead, passage.text[len(passage.lead) :].lstrip()
    if not rest or rest[0].islower() or not passage.text.startswith(lead):
        return False
    if BULLET.match(lead) or keywords.STATEMENT.match(lead):
        return False
    if bookmarks.level(lead, passage.page) or keywords.name(lead) in (Name.MATTER, Name.REFERENCES):
        return True
    style, title = passage.lines[0].runs[0][1], unnumbered(lead)
    titular = title[:1].isupper() and count_words(title) <= 12 and sum(map(str.isalpha, title)) > 3
    if not titular or not rest[0].isalnum():
        return False
    if title != lead:  # A number with one part starts a list item.
        return bool(re.match(r"\w+\.\d", lead)) and (title[-1] in ".:" or style.bold)
    if len(lead) in passage.lines[0].gaps:
        return True
    at_margin = passage.lines[-1].left - passage.column.left < style.size or len(passage.lines) == 1
    return at_margin and lead.endswith(".") and ends_sentence(lead) and (style.bold or count_words(title) < 8)


def split_run_ins(passages: list[Passage], bookmarks: Bookmarks) -> list[Passage]:
    parted = []
    mid_sentence = False
    for passage in passages:
        if passage.role is Role.TEXT and passage.lead and not mid_sentence and _is_run_in(passage, bookmarks):
            head, style = passage.cut(len(passage.lead)), passage.lines[0].runs[0][1]
            parted.append(replace(head, style=style, role=Role.HEADING, run_in=True))
            passage.lead = ""
        parted.append(passage)
        if passage.role in (Role.TEXT, Role.HEADING, Role.DISPLAY):
            mid_sentence = passage.role is Role.TEXT and passage.text[-1].isalpha() and passage.prose
    return parted

"""Finds reference lists, with or without a heading."""

import math
import re

from nestsum.document import Reason
from nestsum.language.words import count_words
from nestsum.reading.assembly.bibliography import is_entry
from nestsum.reading.formats.pdf.layout.passages import Passage, Role
from nestsum.reading.formats.pdf.patterns import ends_sentence, running_words
from nestsum.reading.heading_names import Name

_SOURCE = re.compile(r"\b(?:1[6-9]|20)\d\d[a-z]?\b|https?:|\bdoi\b")
# "[12] ", "3. Okoye, A." or "A. Okoye and"
_ENTRY = re.compile(
    r"\[[\w+]{1,10}\]\s|(?:\(?\d{1,3}[.)]?\s*)?"
    r"(?:[A-Z][\w'’-]+,? (?:[A-Z]\.?[ -]?){1,3}[,.;:( ]|(?:[A-Z]\.[ -]?){1,3}[A-Z][\w'’-]+(?:,| and| et al))"
)


def _opens_entry(passage: Passage) -> bool:
    text = passage.text
    return bool(_ENTRY.match(text) and _SOURCE.search(text)) and running_words(text) < 0.7 * count_words(text)


def _is_paragraph(text: str) -> bool:
    if not text[0].isupper() or _ENTRY.match(text) or _SOURCE.search(text) or not ends_sentence(text):
        return False
    return count_words(text) > 30 and running_words(text) > 0.7 * count_words(text)


def _listed(section: list[Passage]) -> list[Passage]:
    """Without what follows the list under no heading, such as the start of another article."""
    size = next((passage.style.size for passage in section if _SOURCE.search(passage.text)), math.inf)
    found: list[Passage] = []
    ended = False
    for passage in section:
        text = passage.text
        larger = passage.style.size > 1.12 * size
        if not passage.norms.scholarly and not is_entry(text):
            continue
        if larger or _is_paragraph(text):
            ended = ended or larger
        elif not ended or _ENTRY.match(text) or (found and found[-1].stack is passage.stack):
            found.append(passage)
    return found


def _headed_lists(passages: list[Passage]) -> list[list[Passage]]:
    sections: list[list[Passage]] = []
    listing = False
    for passage in passages:
        if passage.role is Role.HEADING and not (
            listing and passage.text.endswith(".") and _SOURCE.search(passage.text)
        ):
            if listing := passage.name is Name.REFERENCES:
                sections.append([])
        elif listing and passage.role is not Role.DISPLAY:
            sections[-1].append(passage)
    # In a programming manual, "References" is a topic. A list cites something every few lines.
    return [
        section
        for section in map(_listed, sections)
        if 10 * sum(len(_SOURCE.findall(p.text)) for p in section)
        > sum(len(p.lines) for p in section if p.role is Role.TEXT)
    ]


def _unheaded_lists(passages: list[Passage]) -> list[list[Passage]]:
    """Runs of three or more entries after the first third of the document."""
    texts = [p for p in passages if p.role in (Role.TEXT, Role.HEADING) and 3 * p.page > passages[-1].page]
    runs: list[list[int]] = []
    for index in (index for index, passage in enumerate(texts) if _opens_entry(passage)):
        near = bool(runs) and index - runs[-1][-1] < 6
        if near and not any(
            p.role is Role.HEADING or len(p.lines) > 5 for p in texts[runs[-1][-1] + 1 : index]
        ):
            runs[-1].append(index)
        else:
            runs.append([index])
    return [
        texts[first:last] + [p for p in texts[last : last + 5] if p.stack is texts[last].stack]
        for first, *_, last in (run for run in runs if len(run) > 2)
    ]


def mark_references(passages: list[Passage]) -> None:
    for find in (_headed_lists, _unheaded_lists):
        for entries in find(passages):
            for passage in entries:
                passage.mark(Role.MATTER, Reason.REFERENCE)

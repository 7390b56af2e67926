"""Decides which paragraphs are front or back matter.

A name alone does not settle it: minutes have "Notes", a protocol "Acknowledgements", and a hiring policy
"References". It takes the wording of the text, or else the place of the section in a paper.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.reading.assembly.bibliography import is_citing, is_entry, unheaded_entries, unheaded_notes
from nestsum.reading.assembly.headed_parts import Part, mark, subsections
from nestsum.reading.assembly.statements import LONGEST_STATEMENT, bears_out, is_notice
from nestsum.reading.heading_names import Name, run_in_name
from nestsum.reading.prose import is_unstopped_statement, reads_as_prose

_STATEMENTS = (Name.MATTER, Name.STATEMENT, Name.FUNDING, Name.MATTER_AT_EDGE)
_FINDINGS = re.compile(f"{EVERY_LANGUAGE.pattern('paper.findings')}$")
_RESULTS = re.compile(f"{EVERY_LANGUAGE.pattern('paper.results')}$")
_PAID = re.compile(EVERY_LANGUAGE.pattern("matter.paid"), re.I)
_NOTES = re.compile(f"{EVERY_LANGUAGE.pattern('matter.notes')}$")
_NOTE_NUMBER = re.compile(r"\W?\d{1,3}\W?\s")
# In characters.
_LONGEST_KEYWORDS, _LONGEST_BRIEF, _LONGEST_SECTION = 400, 400, 4000


def mark_matter(parts: Sequence[Part], *, is_paper: bool) -> None:
    is_study = any(part.name is Name.STANDARD and _RESULTS.search(part.title) for part in parts)
    _mark_sections(parts, is_paper, is_study)
    _mark_paragraphs(parts, is_paper, is_study)
    for position, part in reversed(list(enumerate(parts))):
        # A heading over nothing but matter goes with it.
        if part.name in (*_STATEMENTS, Name.REFERENCES) and not part.has_body:
            inner = subsections(parts, position)
            if all(other.heading and other.heading.reason for other in inner):
                part.mark(Reason.REFERENCE if part.name is Name.REFERENCES else Reason.STATEMENT)


def _mark_sections(parts: Sequence[Part], is_paper: bool, is_study: bool) -> None:
    closing_from = _start_of_closing(parts)
    enclosing: Part | None = None
    has_body = False
    for position, part in enumerate(parts):
        if enclosing and (part.level <= enclosing.level or part.name in (Name.APPENDIX, Name.STANDARD)):
            enclosing = None
        name = enclosing.name if enclosing and part.name is Name.BODY else part.name
        reason = Reason.STATEMENT if has_body else Reason.FRONT_MATTER
        if _NOTES.search(part.title):
            reason = Reason.FOOTNOTE
        if name in (Name.CONTENTS, Name.KEYWORDS):
            _mark_list(part)
        elif name is Name.REFERENCES:
            _mark_references(part, is_paper)
        elif name in _STATEMENTS and part.paragraphs:
            is_at_edge = position >= closing_from or (not has_body and name is not Name.FUNDING)
            ends_study = (
                is_study and position >= closing_from and _could_end_study(name, " ".join(part.texts))
            )
            if ends_study or _is_matter(part, name, is_placed=is_paper and is_at_edge):
                part.mark(reason)
        # A heading set large on a title page does not hold the chapters after it.
        if not enclosing and has_body and not part.has_body and name in (*_STATEMENTS, Name.REFERENCES):
            enclosing = part
        has_body = has_body or part.has_body


def _start_of_closing(parts: Sequence[Part]) -> int:
    """Where a paper's back matter may begin: after its findings, or with the last sections that could be."""
    start, findings_end = len(parts), len(parts)
    enclosing: Part | None = None
    for position, part in enumerate(parts):
        if part.name is Name.STANDARD and part.has_body and _FINDINGS.search(part.title):
            findings_end = position + 1
        if enclosing and part.level > enclosing.level:
            continue
        if part.name in (*_STATEMENTS, Name.REFERENCES, Name.APPENDIX, Name.KEYWORDS):
            start, enclosing = min(start, position), part
        elif part.paragraphs:
            start, enclosing = len(parts), None
    return min(start, findings_end)


def _is_matter(part: Part, name: Name, *, is_placed: bool) -> bool:
    """`is_placed` is whether it stands where a paper has its matter."""
    texts = part.texts
    if is_placed and part.size < (LONGEST_STATEMENT if name is Name.MATTER_AT_EDGE else _LONGEST_SECTION):
        return True
    if is_placed and (part.name is Name.MATTER or 2 * sum(map(_is_numbered, texts)) > len(texts)):
        return True
    # One word of thanks shows a short section for what it is. A long one must mostly be matter.
    worded = [bears_out(name, text) for text in texts]
    if any(worded) and name is not Name.MATTER_AT_EDGE and part.size < LONGEST_STATEMENT:
        return True
    prose = sum(
        len(text)
        for text, is_worded in zip(texts, worded, strict=True)
        if not is_worded and not is_citing(text) and _says_something(text)
    )
    could_be_list = name in (Name.MATTER, Name.MATTER_AT_EDGE)
    if any(worded) and name is Name.MATTER:
        return 3 * prose < 2 * part.size
    return (any(worded) or any(map(is_citing, texts)) or could_be_list) and 3 * prose < part.size


def _could_end_study(name: Name, text: str) -> bool:
    """A report of results that is not plainly a paper may still close with a paper's brief statements."""
    is_named = name in (Name.MATTER, Name.STATEMENT) or (
        name is Name.FUNDING and _PAID.search(text) is not None
    )
    return is_named and len(text) < _LONGEST_BRIEF


def _is_numbered(text: str) -> bool:
    return _NOTE_NUMBER.match(text) is not None


def _says_something(text: str) -> bool:
    return is_stopped(text) or reads_as_prose(text) or is_unstopped_statement(text)


def _mark_references(part: Part, is_paper: bool) -> None:
    """The entries, if they make up a list. Prose before, between or after them stays."""
    entries = [is_entry(text) for text in part.texts]
    if not entries or (2 * sum(entries) < len(entries) and sum(map(is_citing, part.texts)) < 3):
        return
    # A paper's list is broken into odd pieces by its columns, and ends with the publisher's notes.
    longest_slip = LONGEST_STATEMENT if is_paper and 4 * sum(entries) >= 3 * len(entries) else 0
    for is_listed, group in groupby(zip(entries, part.paragraphs, strict=True), lambda pair: pair[0]):
        run = [piece for _, piece in group]
        if is_listed or sum(len(piece.block.text) for piece in run) < longest_slip:
            mark(run, Reason.REFERENCE)
    if part.paragraphs[0].reason:
        part.mark(Reason.REFERENCE, [])


def _mark_list(part: Part) -> None:
    """Keywords and contents end where sentences begin, with or without a heading."""
    count = 0
    for text in part.texts:
        is_keywords = part.name is Name.KEYWORDS and not count and _lists_keywords(text)
        is_line = part.name is Name.CONTENTS and count and len(text) < 100 and not reads_as_prose(text)
        if (is_stopped(text) or is_unstopped_statement(text)) and not (
            is_keywords or is_line or text[-1:].isdigit()
        ):
            break
        count += 1
    if count or not part.paragraphs:
        part.mark(
            Reason.CONTENTS if part.name is Name.CONTENTS else Reason.FRONT_MATTER, part.paragraphs[:count]
        )


def _lists_keywords(text: str) -> bool:
    return len(text) < _LONGEST_KEYWORDS and 4 * len(re.findall("[,;·，；、]", text)) >= len(text.split()) - 3


def _mark_paragraphs(parts: Sequence[Part], is_paper: bool, is_study: bool) -> None:
    """Matter with no heading: "Keywords: ...", "Funding: ...", a copyright line."""
    paragraphs = [piece for part in parts for piece in part.paragraphs if not piece.is_cell]
    texts = [piece.block.text for piece in paragraphs]
    mark([paragraphs[position] for position in unheaded_entries(texts)], Reason.REFERENCE)
    mark([paragraphs[position] for position in unheaded_notes(texts)], Reason.FOOTNOTE)
    is_closing = True
    for piece, text in zip(reversed(paragraphs), reversed(texts), strict=True):
        name, label_end = run_in_name(text)
        rest = text[label_end:]
        reason = None
        if name is Name.KEYWORDS and (_lists_keywords(rest) or (is_paper and len(text) < _LONGEST_KEYWORDS)):
            reason = Reason.FRONT_MATTER
        elif name is Name.REFERENCES and is_citing(rest):
            reason = Reason.REFERENCE
        elif name in _STATEMENTS and len(text) < LONGEST_STATEMENT:
            is_placed = is_paper and (is_closing or name in (Name.MATTER, Name.STATEMENT))
            ends_study = is_study and is_closing and _could_end_study(name, rest)
            reason = Reason.STATEMENT if is_placed or ends_study or bears_out(name, rest) else None
        if is_notice(text):
            reason = Reason.STATEMENT
        # Keywords and notices may also stand under the abstract's heading.
        if reason and piece.reason in (None, Reason.ABSTRACT):
            piece.reason, piece.is_matter = reason, True
        is_closing = is_closing and piece.reason is not None

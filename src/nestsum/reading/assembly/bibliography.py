"""Tells references and footnotes from prose."""

import re
from collections.abc import Iterator, Sequence

from nestsum.reading.prose import is_unstopped_statement, plain_share, reads_as_prose

_YEAR = re.compile(r"[12](?<!\w.)(?:(?<=1)[5-9]|(?<=2)0)\d\d[a-z]?\b")
"""From 1500 to 2099. A pattern that opens with a set of characters is searched several times as fast."""
_AUTHORS = re.compile(
    r"""(?:\[\w{1,12}\]\s+|\d{1,3}\.?\s+)?
        (?: [A-Z][\w'’-]{1,30},\ (?:[A-Z]\.|[A-Z]\w{1,30}(?:\ [A-Z]\.)?\.?\ \([\w ]{0,14}\d{4}\)\.)
          | [A-Z][a-z][\w'’-]{0,30}\ [A-Z]{1,3}(?:,\ (?:[A-Z]\w+\ [A-Z]{1,3}\b|et\ al)|\ \(\d{4}\))
          | (?:[A-Z]\.[\ -]?){1,3}[A-Z][\w'’-]{1,30}(?:,|,?\ and)\ (?:[A-Z]\.|["“])
        )""",
    re.VERBOSE,
)
_SOURCE = re.compile(
    r"(?i:\bdoi(?::|\.org/) ?10\.)|\bISBN \d|\b(?:Retrieved|Accessed):? \w+ \w+,? \d{4}"
    r"|\bArchived from the original|\d; ?\d+(?:\(\d+\))?: ?\w?\d|[.,] pp?\. ?\d[\d–, -]{0,30}\.?$"
)
# What a citation has and a sentence seldom does: an address, pages, a year set off, an initial, "et al".
_SIGN = re.compile(
    r"://|\bwww\.|\b10\.\d{4}/|\d ?[:,] ?\w?\d+ ?[–-] ?\d|\bpp?\. ?\d|\b(?:1[5-9]|20)\d\d[a-z]?[).;,:]"
    r"|\b[A-ZА-Я]\.|\b[A-Z]{1,3},|\bet al\b|(?i:\bibid\b|\bop\. cit)"
)
_KEY = re.compile(r"\[[^\[\]]{1,30}\]\s")
_SENTENCE_START = re.compile(r"\W?(?:\d{1,3}\W{1,2}\s?)?[^\W\d_]+,? [a-z]+,? \w+")
_NOTE = re.compile(r"\[\d{1,3}\](?=\s)")
_LONGEST_ENTRY, _SHORTEST_LIST = 900, 3
_CHARACTERS_A_SIGN = 100


def is_reference(text: str) -> bool:
    """The strict test, for a paragraph with no heading to vouch for it."""
    if len(text) > _LONGEST_ENTRY or not _YEAR.search(text):
        return False
    is_marked = _AUTHORS.match(text) is not None or _SOURCE.search(text) is not None
    return is_marked and not (plain_share(text) > 0.75 and _SENTENCE_START.match(text))


def is_citing(text: str) -> bool:
    """Whether it has the marks of a citation, densely, and does not run as a sentence."""
    if is_reference(text):
        return True
    signs = len(_SIGN.findall(text))
    if plain_share(text) > 0.6 and (_SENTENCE_START.match(text) or is_unstopped_statement(text)):
        return signs >= 3 and signs * _CHARACTERS_A_SIGN >= 2 * len(text)
    is_marked = signs >= 2 or (signs == 1 and not reads_as_prose(text))
    return is_marked and signs * _CHARACTERS_A_SIGN * 2 >= len(text)


def is_entry(text: str) -> bool:
    """The weakest test, for what stands under the heading "References"."""
    if is_citing(text) or _KEY.match(text) or text[:1].islower():
        return True
    is_sentence = _SENTENCE_START.match(text) or is_unstopped_statement(text)
    return not reads_as_prose(text) and not (is_sentence and not _YEAR.search(text))


def unheaded_entries(paragraphs: Sequence[str]) -> Iterator[int]:
    """The positions of the entries in lists of references."""
    found = [index for index, text in enumerate(paragraphs) if is_reference(text)]
    first = 0
    for position, index in enumerate(found):
        following = found[position + 1] if position + 1 < len(found) else None
        if _NOTE.match(paragraphs[index]) and not reads_as_prose(paragraphs[index]):
            yield index
        # One odd entry does not end a list.
        if following == index + 1 or (following == index + 2 and is_citing(paragraphs[index + 1])):
            continue
        if position + 1 - first >= _SHORTEST_LIST:
            yield from range(found[first], index + 1)
        first = position + 1


def unheaded_notes(paragraphs: Sequence[str]) -> Iterator[int]:
    """The positions of notes such as "[3] See above.", whose marks stand in the text before them.

    A judgment numbers its paragraphs in this way too, but refers back to them, or "at [3]".
    """
    if not any(map(_NOTE.match, paragraphs)):
        return
    waiting: set[str] = set()
    numbered, notes = 0, []
    for index, text in enumerate(paragraphs):
        if note := _NOTE.match(text):
            numbered += 1
            if note[0] in waiting:
                notes.append(index)
                waiting.remove(note[0])
        else:
            waiting.update(re.findall(r"\[\d{1,3}\]", text))
    if 3 * len(notes) >= 2 * numbered:
        yield from notes

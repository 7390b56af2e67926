"""Finds references and footnotes that have no heading over them."""

import re
from collections.abc import Iterator, Sequence

_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b")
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
_NOTE = re.compile(r"\[\d{1,3}\]\s")
_LONGEST_ENTRY, _SHORTEST_LIST = 900, 3


def is_reference(text: str) -> bool:
    if len(text) > _LONGEST_ENTRY or not _YEAR.search(text):
        return False
    return _AUTHORS.match(text) is not None or _SOURCE.search(text) is not None


def could_be_reference(text: str) -> bool:
    """A weaker test, for what stands under the heading "References"."""
    return _YEAR.search(text) is not None or "://" in text


def unheaded_entries(paragraphs: Sequence[str]) -> Iterator[int]:
    """The positions of the entries in lists of references, and of notes such as "[3] See above."."""
    found = [index for index, text in enumerate(paragraphs) if is_reference(text)]
    first = 0
    for position, index in enumerate(found):
        following = found[position + 1] if position + 1 < len(found) else None
        # One odd entry does not end a list.
        if following == index + 1 or (following == index + 2 and could_be_reference(paragraphs[index + 1])):
            continue
        if position + 1 - first >= _SHORTEST_LIST:
            yield from range(found[first], index + 1)
        first = position + 1
    notes = [index for index, text in enumerate(paragraphs) if _NOTE.match(text)]
    # A court's judgment numbers every paragraph in this way.
    is_numbering = 3 * len(notes) > len(paragraphs)
    yield from (index for index in notes if not is_numbering or is_reference(paragraphs[index]))

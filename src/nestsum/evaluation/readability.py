"""Faults of a summary that ROUGE does not see."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from nestsum.language.lists import ENGLISH

_LEANING = re.compile(rf"{ENGLISH.pattern('measures.leaning')}\b", re.IGNORECASE)
_EXCUSED = re.compile(ENGLISH.pattern("measures.excused"), re.IGNORECASE)
_FIGURE = re.compile(ENGLISH.pattern("measures.figure"), re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")


def leans_on_absent(text: str, index: int, chosen: Collection[int]) -> bool:
    """Whether sentence `index` opens with a pronoun or connective, and the one before it was left out."""
    return index > 0 and index - 1 not in chosen and bool(_LEANING.match(text)) and not _EXCUSED.match(text)


def points_at_figure(text: str) -> bool:
    """Whether a sentence names a figure or table, which a summary does not show."""
    return bool(_FIGURE.search(text))


def repeated_bigrams(sentences: Sequence[str]) -> tuple[int, int]:
    """How many of a summary's word pairs stood in an earlier sentence of it, and how many it has."""
    seen: set[tuple[str, str]] = set()
    repeated = total = 0
    for sentence in sentences:
        bigrams = list(pairwise(plain_words(sentence)))
        repeated += sum(bigram in seen for bigram in bigrams)
        total += len(bigrams)
        seen.update(bigrams)
    return repeated, total


def plain_words(text: str) -> list[str]:
    """The runs of letters and digits, in lower case."""
    return _WORD.findall(text.lower())

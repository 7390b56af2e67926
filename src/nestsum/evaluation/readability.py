"""Faults of a summary that ROUGE does not see."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from nestsum.language import dependence
from nestsum.language.lists import ENGLISH, lists_of
from nestsum.language.words import split_words

_LEANING = re.compile(rf"{ENGLISH.pattern('measures.leaning')}\b", re.IGNORECASE)
_EXCUSED = re.compile(ENGLISH.pattern("measures.excused"), re.IGNORECASE)
_FIGURE = re.compile(ENGLISH.pattern("measures.figure"), re.IGNORECASE)


def leans_on_absent(text: str, index: int, chosen: Collection[int], language: str = "") -> bool:
    """Whether sentence `index` opens with a pronoun or connective, and the one before it was left out."""
    if index == 0 or index - 1 in chosen:
        return False
    if lists_of(language) is not ENGLISH:
        return dependence.leans_on_previous(text, language)
    return bool(_LEANING.match(text)) and not _EXCUSED.match(text)


def points_at_figure(text: str, language: str = "") -> bool:
    """Whether a sentence names a figure or table, which a summary does not show."""
    if lists_of(language) is not ENGLISH:
        return dependence.points_at_figure(text, language)
    return bool(_FIGURE.search(text))


def repeated_bigrams(sentences: Sequence[str]) -> tuple[int, int]:
    """How many of a summary's word pairs stood in an earlier sentence of it, and how many it has."""
    seen: set[tuple[str, str]] = set()
    repeated = total = 0
    for sentence in sentences:
        bigrams = list(pairwise(split_words(sentence)))
        repeated += sum(bigram in seen for bigram in bigrams)
        total += len(bigrams)
        seen.update(bigrams)
    return repeated, total

"""The people that a byline names."""

import re
from collections.abc import Iterable

from nestsum.language.lists import EVERY_LANGUAGE

_AFFILIATION = re.compile(EVERY_LANGUAGE.pattern("matter.affiliation"))
_BY = re.compile(EVERY_LANGUAGE.pattern("bylines.by") + r"\s+", re.I)
_AND = re.compile(rf"[,;&·|\n]|\s{EVERY_LANGUAGE.pattern('bylines.conjunction')}\s")
_PARTICLES = EVERY_LANGUAGE.words("bylines.particles")
_MARKS = re.compile(r"\[[\d, –-]+\]|\([^()]*\)|\S+@\S+|[\d⁰¹²³⁴-⁹*∗†‡§¶✉]")


def says_by(line: str) -> bool:
    return _BY.match(line) is not None


def names_in(line: str) -> list[str]:
    """The people in a byline, without their marks, up to the first affiliation."""
    by = _BY.match(line)
    names = []
    for part in _AND.split(_MARKS.sub(" ", line[by.end() if by else 0 : 5000])):
        words = part.split()
        if _AFFILIATION.search(part):
            break
        if 2 <= len(words) <= 5 and all(not word[0].islower() or word in _PARTICLES for word in words):
            names.append(" ".join(words))
    return names


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(name.split()) for name in names))))

"""The numbers that a sentence reports, whole: "54.8", where its terms have "54" and "8"."""

import re
from collections.abc import Sequence
from itertools import filterfalse

import numpy as np

from nestsum.features.terms import Terms

_NUMBER = re.compile(r"\d(?<![\w.·\[]\d)\d*(?:[.·]\d+|(?:,\d{3})+\b)?")
# Years, the level of a confidence interval and the usual bounds of p tell no two results apart.
_COMMONPLACE = re.compile(r"\d|(?:19|20)\d\d|95|0\.0*[15]")


def numbers_of(texts: Sequence[str], terms: Terms) -> list[frozenset[str]]:
    """`terms` are those of `texts`. They spare the search of a sentence that has no number."""
    numbers = [frozenset[str]()] * len(texts)
    for index in np.flatnonzero(np.bincount(terms.sentence, terms.is_number[terms.term])).tolist():
        plain = (found.replace("·", ".").replace(",", "") for found in _NUMBER.findall(texts[index]))
        numbers[index] = frozenset(filterfalse(_COMMONPLACE.fullmatch, plain))
    return numbers

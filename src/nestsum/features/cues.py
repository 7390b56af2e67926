"""Features from a language's word lists: the phrases that mark a decision or a holding, and stop words."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from nestsum.features.columns import Named
from nestsum.features.terms import Terms, terms_of
from nestsum.language.lists import lists_of
from nestsum.language.words import stop_words
from nestsum.support.arrays import Array

CUES = ("decision", "commitment", "requirement", "holding", "purpose", "filler")


def cue_columns(terms: Terms, language: str) -> Named:
    """For each kind of cue: how many a sentence has, and the share of the document's sentences with one."""
    kinds = terms.values_in(*_cue_keys(language), -1)[terms.term]
    count, is_cue = len(terms.lengths), kinds >= 0
    found = np.bincount(kinds[is_cue] * count + terms.sentence[is_cue], minlength=len(CUES) * count)
    named: dict[str, Array | float] = {}
    for name, own in zip(CUES, found.reshape(-1, count), strict=True):
        named[name] = np.sqrt(np.minimum(own, 4))
        named[f"{name}_rate"] = 2 * float(np.sqrt(np.mean(own > 0)))
    return named


def is_stop_term(terms: Terms, language: str) -> Array:
    """[terms] whether a term is a stop word, or a pair of them."""
    is_listed = np.isin(terms.keys, _stop_keys(language))
    return np.asarray(is_listed | is_listed[terms.parts].all(axis=1))


@cache
def _cue_keys(language: str) -> tuple[Array, Array]:
    """The sorted keys, and each one's index into CUES."""
    lists = lists_of(language)
    kinds = {
        key: kind for kind, name in enumerate(CUES) for key in _keys(lists.phrases(f"cues.{name}"), language)
    }
    keys = sorted(kinds)
    return np.array(keys, np.uint32), np.array([kinds[key] for key in keys], np.int64)


@cache
def _stop_keys(language: str) -> Array:
    return np.array(_keys(stop_words(language), language), np.uint32)


def _keys(phrases: Iterable[str], language: str) -> list[int]:
    """The key of each phrase that is one term: a word, or a bigram."""
    terms = terms_of(list(phrases), language)
    is_whole = terms.lengths[terms.sentence] == 1 + (terms.term >= terms.word_count)
    keys: list[int] = terms.keys[terms.term[is_whole]].tolist()
    return keys

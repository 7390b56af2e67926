"""Sentences that do not stand alone: they lean on the one before or on a figure, or are fragments."""

import re
from functools import cache

from nestsum.language.ends import is_stopped
from nestsum.language.lists import ENGLISH, lists_of
from nestsum.language.scripts import is_unspaced
from nestsum.language.words import count_words

_FEWEST_WORDS = 8
# What may stand before the first word. Trained models depend on the English set.
_MARKS, _OTHER_MARKS = r"""\s"'“‘`(\[""", "«»„¿¡「『（—–"


def leans_on_previous(sentence: str, language: str = "en") -> bool:
    """Whether the sentence opens with a pronoun, a connective or another reference to what came before."""
    return _leaning(language).match(sentence) is not None


def points_at_figure(sentence: str, language: str = "en") -> bool:
    """Whether the sentence names a figure, table or equation, which a summary does not show."""
    return _figure(language).search(sentence.lower()) is not None


def may_be_fragment(sentence: str) -> bool:
    """Whether it may state nothing: a question, or a label or list item, with no stop or few words."""
    is_short = count_words(sentence) < _FEWEST_WORDS
    return is_short or sentence.endswith(("?", "？")) or not is_stopped(sentence)


@cache
def _leaning(language: str) -> re.Pattern[str]:
    lists = lists_of(language)
    pointers, excused = lists.pattern("leaning.pointers"), lists.pattern("leaning.excused")
    # A pointer within a short opening phrase: "In these patients", "To address this", "Together, these".
    phrase = rf"{lists.pattern('leaning.before_pointer')}\b(?: ?,| \w+){{0,2}}? (?!{excused}){pointers}"
    opening = f"(?!{excused})(?:{pointers}|{lists.pattern('leaning.openings')})|{phrase}"
    marks = _MARKS if lists is ENGLISH else _MARKS + _OTHER_MARKS
    word_end = "" if is_unspaced(pointers) else r"(?:(?<=,)|\b(?!-))"
    return re.compile(f"[{marks}]*(?:{opening}){word_end}", re.IGNORECASE)


@cache
def _figure(language: str) -> re.Pattern[str]:
    return re.compile(rf"{lists_of(language).pattern('leaning.figures')} ?\.? ?\(?[a-z]?[\d@]")

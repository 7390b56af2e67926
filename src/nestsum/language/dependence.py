"""Sentences that do not stand alone: they lean on the one before or on a figure, or are fragments."""

import re
from functools import cache

from nestsum.language.ends import is_stopped
from nestsum.language.lists import ENGLISH, lists_of
from nestsum.language.scripts import is_unspaced
from nestsum.language.words import count_words

_FEWEST_WORDS, _FEWEST_TO_STATE = 8, 4
# What may stand before the first word. Trained models depend on the English set.
_MARKS, _OTHER_MARKS = r"""\s"'“‘`(\[""", "«»„¿¡「『（—–"
_LONGEST_INVITATION = 25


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


def says_nothing_alone(sentence: str) -> bool:
    """Whether it is a name, a greeting, an aside in brackets, or waits for what follows."""
    is_aside = sentence[0] == "(" and sentence[-1] == ")"
    return count_words(sentence) < _FEWEST_TO_STATE or is_aside or is_opening(sentence)


def needs_previous(sentence: str, language: str = "en") -> bool:
    """Whether it names something by a word that only the sentence before explains. A connective is less."""
    connective, harmless, pointer, inner = _references(language)
    # Most sentences stop here, before the costly patterns.
    if not (leans_on_previous(sentence, language) or connective.match(sentence) or pointer.search(sentence)):
        return False
    text = harmless.sub("", sentence, count=2)
    if opening := connective.match(text):
        text = text[opening.end() :]
    return leans_on_previous(text, language) or inner.match(text) is not None


def is_question(sentence: str) -> bool:
    return sentence.rstrip("\"'”’»)」").endswith(("?", "？", "؟"))


def opens_list(sentence: str) -> bool:
    return sentence.endswith((":", "："))


def is_opening(sentence: str) -> bool:
    """Whether it waits for what follows: a question or a lead-in."""
    return is_question(sentence) or opens_list(sentence)


def looks_ahead(sentence: str, language: str = "en") -> bool:
    """Whether it tells of hopes, of future work or of the sections to come, and not of what was done."""
    return (
        is_signpost(sentence, language) or _anywhere("outlook", language).search(sentence.lower()) is not None
    )


def is_signpost(sentence: str, language: str = "en") -> bool:
    """Whether it only says what the text does next."""
    return _anywhere("signposts", language).search(sentence.lower()) is not None


def is_invitation(sentence: str, language: str = "en") -> bool:
    """Whether it asks the reader to click, subscribe, share or read on, which says nothing of the subject."""
    return count_words(sentence) < _LONGEST_INVITATION and _invitation(language).match(sentence) is not None


@cache
def _references(language: str) -> tuple[re.Pattern[str], ...]:
    lists = lists_of(language)
    pointer = lists.pattern("leaning.inner_pointers")
    # After the end of a clause, a pointer may name something in its own sentence.
    clause = rf"(?:\w+(?: \w+){{0,4}}, )?(?:(?!{lists.pattern('leaning.clause_ends')} )[^\s,;:]+ )*?"
    return (
        re.compile(rf"(?:{lists.pattern('leaning.connectives')}\b,? ){{1,2}}", re.IGNORECASE),
        re.compile(rf"\b(?=\w){lists.pattern('leaning.harmless')}(?= ?\b)", re.IGNORECASE),
        re.compile(pointer),
        re.compile(rf"{clause}{pointer}\b"),
    )


@cache
def _anywhere(name: str, language: str) -> re.Pattern[str]:
    return re.compile(rf"\b{lists_of(language).pattern(f'leaning.{name}')}\b")


@cache
def _invitation(language: str) -> re.Pattern[str]:
    return re.compile(rf"\W*{lists_of(language).pattern('leaning.invitations')}\b", re.IGNORECASE)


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

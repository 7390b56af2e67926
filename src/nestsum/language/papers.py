"""What a paper says of itself."""

import re
from collections.abc import Iterable
from functools import cache

from nestsum.language.lists import ENGLISH
from nestsum.language.words import split_words

_ANNOUNCEMENT_PARTS = ("counting", "limitation", "naming")
_COMMANDING, _ADDRESSING = ENGLISH.words("paper.commanding"), ENGLISH.words("paper.addressing")


def primary_outcome(sentences: Iterable[str]) -> str:
    """Its name, from the first sentence that gives it."""
    found = (_outcome().search(sentence.lower()) for sentence in sentences)
    return next((match[1] for match in found if match), "")


def calls_itself_review(text: str) -> bool:
    return re.search(rf"{ENGLISH.pattern('paper.review')}\b", text.lower()) is not None


def names_limitation(sentence: str) -> bool:
    """Whether it has the word itself. Its stem is that of "limited" too."""
    return re.search(rf"\b{ENGLISH.pattern('paper.limitation')}\b", sentence.lower()) is not None


def announces_limitations(sentence: str) -> bool:
    """Whether it says that there are some, and names none."""
    counting, limitation, naming = (ENGLISH.pattern(f"paper.{name}") for name in _ANNOUNCEMENT_PARTS)
    counted = rf"{counting}(?: \w+){{0,2}} {limitation}(?<=s)"
    pattern = rf"\b(?:{counted}|{ENGLISH.pattern('paper.limits')})\b(?!.*{naming})"
    return re.search(pattern, sentence.lower()) is not None


def credits_authors(sentence: str) -> bool:
    """Whether it tells what people whom it names have done, as in "Roe (2010) found"."""
    may_cite = "et al" in sentence or "(19" in sentence or "(20" in sentence
    return may_cite and re.search(ENGLISH.pattern("paper.crediting"), sentence) is not None


def is_instruction(sentence: str) -> bool:
    """Whether it opens as a step of a recipe or a manual does, or speaks to the reader."""
    words = split_words(sentence)
    return bool(words) and (words[0] in _COMMANDING or not _ADDRESSING.isdisjoint(words))


def is_enumerated(sentence: str) -> bool:
    """Whether it opens as an item of a list in prose does: "First, ", "Secondly", "Another"."""
    return _opening("paper.enumerating").match(sentence) is not None


def is_remark(sentence: str) -> bool:
    """Whether it draws a consequence from the sentence before, or plays that down."""
    return _opening("paper.remarking").match(sentence) is not None


@cache
def _opening(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?:the |a )?{ENGLISH.pattern(name)}(?:ly)?\b", re.IGNORECASE)


@cache
def _outcome() -> re.Pattern[str]:
    before, after = ENGLISH.pattern("paper.before_outcome"), ENGLISH.pattern("paper.after_outcome")
    return re.compile(rf"\b{before} (.{{3,200}}?){after}")

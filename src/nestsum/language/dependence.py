"""Sentences that do not stand alone: they lean on the one before or on a figure, or are fragments."""

import re

from nestsum.language.ends import is_stopped
from nestsum.language.scripts import is_unspaced

_SELF = (
    "(?:(?:present|current|pilot|systematic|case|short) )?"
    "(?:study|paper|work|article|review|report|trial|research|protocol|manuscript|document|proposal|book)"
)
_POINTER = rf"(?:this(?! {_SELF}\b)|these|those|such)"
_PRONOUN = rf"{_POINTER}|that|they|their|he|she|his|her|its|it(?! (?:is|was|'s)\b.{{0,60}}? that\b)"
_BACK_REFERENCE = "the (?:latter|former|same|above|other|rest|remaining)|another|others|one such|both of"
_CONNECTIVE = (
    "however|but|yet|still,|nevertheless|nonetheless|instead|conversely|in contrast|by contrast|rather,"
    "|on the (?:other hand|contrary)|otherwise|alternatively"
    "|and|also|moreover|furthermore|further,|in addition|additionally|besides|similarly|likewise|meanwhile"
    "|so|thus|therefore|hence|consequently|accordingly|as a (?:result|consequence),|in turn|in doing so"
    "|for (?:example|instance)|in other words|then|next,|second(?:ly)?,|third(?:ly)?,|to do so"
)
# A pointer within a short opening phrase: "In these patients", "To address this", "Together, these".
_OPENING_PHRASE = (
    r"(?:to|in|of|for|with|by|from|on|at|among|after|despite|given|based|using|because|due|all|taken"
    rf"|together|overall|collectively)\b(?: ?,| \w+){{0,2}}? {_POINTER}"
)
_LEANING = re.compile(
    rf"""[\s"'“‘`(\[]*(?:{_PRONOUN}|{_BACK_REFERENCE}|{_CONNECTIVE}|{_OPENING_PHRASE})(?:(?<=,)|\b(?!-))""",
    re.IGNORECASE,
)
_FIGURE = re.compile(
    r"\b(?:fig(?:ure)?s?|tables?|eqs?|equations?|appendix|supplementary)\b ?\.? ?\(?[a-z]?[\d@]"
)

_FEWEST_WORDS = 8


def leans_on_previous(sentence: str) -> bool:
    """Whether the sentence opens with a pronoun, a connective or another reference to what came before."""
    return _LEANING.match(sentence) is not None


def points_at_figure(sentence: str) -> bool:
    """Whether the sentence names a figure, table or equation, which a summary does not show."""
    return _FIGURE.search(sentence.lower()) is not None


def may_be_fragment(sentence: str) -> bool:
    """Whether it may state nothing: a question, or a label or list item, with no stop or few words."""
    is_short = sentence.count(" ") + 1 < _FEWEST_WORDS and not is_unspaced(sentence)
    return is_short or sentence.endswith("?") or not is_stopped(sentence)

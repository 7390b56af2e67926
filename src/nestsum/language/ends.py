"""Whether a text ends as a sentence does."""

import re

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.scripts import FULL_STOPS

_STOP = re.compile(
    rf"""(?!(?<=\d)\.\d)[.!?…{FULL_STOPS}][\s"'”’»«“)\]」』）_*]{{0,4}}
        (?:\[[^\[\]]{{1,30}}\],?\ ?|\(?[\d⁰¹²³⁴-⁹]{{1,3}}\)?[,–-]?){{0,8}}(?<![,–-])$""",
    re.VERBOSE,
)
_NUMBER_FOLLOWS = re.compile(r"\. ?\(?\d")
_LAST_WORD = re.compile(r"[\w.]*$")
_NUMBERING = EVERY_LANGUAGE.words("abbreviations.numbering") | {"al"}
_OPEN = EVERY_LANGUAGE.words("abbreviations.leading") | EVERY_LANGUAGE.words("abbreviations.before_number")


def is_stopped(text: str) -> bool:
    """Whether it ends with a stop, and perhaps closing marks and citations: "It rose.[3]", not "Fig. 3"."""
    if text.endswith("."):
        return True
    if text[-1:].isalpha():
        return False
    tail = text[-80:].rstrip()
    stop = _STOP.search(tail)
    if stop is None:
        return False
    return not (_NUMBER_FOLLOWS.match(stop[0]) and _last_word(tail[: stop.start()]).lower() in _NUMBERING)


def ends_in_abbreviation(text: str) -> bool:
    """Whether its last word leads into another, as "Dr." and "Fig." do, so that a line's sentence goes on."""
    return _last_word(text.removesuffix(".")) in _OPEN


def _last_word(text: str) -> str:
    word = _LAST_WORD.search(text[-12:])
    return word[0] if word else ""

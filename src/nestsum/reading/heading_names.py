"""What a heading's name says about its section."""

import re
import unicodedata
from enum import Enum, auto

from nestsum.language.lists import ENGLISH, OTHER_LANGUAGES


class Name(Enum):
    BODY = auto()
    STANDARD = auto()
    """A usual part of a paper's body, and so also a label in a structured abstract."""
    APPENDIX = auto()
    ABSTRACT = auto()
    SUMMARY = auto()
    """The abstract if it opens a paper, and otherwise body."""
    KEYWORDS = auto()
    CONTENTS = auto()
    REFERENCES = auto()
    MATTER = auto()
    STATEMENT = auto()
    """A declaration in a paper, but a topic in a policy: "Conflicts of interest"."""
    FUNDING = auto()
    MATTER_AT_EDGE = auto()
    """Matter at the start or end of a document, but an ordinary topic in its middle."""


_LISTS = {name: f"headings.{name.name.lower()}" for name in Name if name is not Name.BODY}
_ENGLISH = re.compile("|".join(f"(?P<{name.name}>{ENGLISH.pattern(key)})" for name, key in _LISTS.items()))
_OTHER = {
    phrase.replace(" ", ""): name for name, key in _LISTS.items() for phrase in OTHER_LANGUAGES.phrases(key)
}
_NUMBER = re.compile(
    r"\W*(?:(?:[A-Z]\.)?\d+(?:\.\d+)*[.):、]?|(?:Appendix )?(?:[IVX]+|[A-Z])[.):](?= )"
    r"|[一二三四五六七八九十]{1,3}[、.)])?\s*"
)
_LABELLED = re.compile(r"([^\W\d]+) ?(?:\d|(?<= )(?:[ivx]+|\w)\b)")
_RUN_IN = re.compile(
    r"\W{0,3}([^\W\d][\w'’& -]{1,60}?)[*_]{0,2}\s?(?:[:：—–】]|[.-](?=\s))[*_]{0,2}\s*(?=\S)",
)


def name_of(heading: str) -> Name:
    """In any language that has word lists."""
    words = " ".join(unicodedata.normalize("NFKC", heading[:200]).split())
    words = _NUMBER.sub("", words, count=1).lower().replace("’", "'").replace("&", "and").rstrip(" .:*_】")
    if (match := _ENGLISH.fullmatch(words)) and match.lastgroup:
        return Name[match.lastgroup]
    if (labelled := _LABELLED.match(words)) and _OTHER.get(labelled[1]) is Name.APPENDIX:
        return Name.APPENDIX
    return _OTHER.get(words.replace(" ", ""), Name.BODY)


def run_in_name(paragraph: str) -> tuple[Name, int]:
    """The name of a label that opens a paragraph, as in "Funding: ...", and where the label ends."""
    match = _RUN_IN.match(paragraph)
    return (name_of(match[1]), match.end()) if match else (Name.BODY, 0)

"""What a piece of text looks like, whatever its font."""

import re
from functools import lru_cache

from nestsum.language.ends import ends_in_abbreviation, is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.words import count_unspaced, count_words

BULLET = re.compile(r"[•◦▪▫■□●○◆◇►▶▸‣⁃∙·✓✔➢➤❖]\s*|[-–—*∗o]\s+")
ENUMERATOR = re.compile(r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s+")
NUMBERING = re.compile(
    rf"(?:(?P<word>(?i:{EVERY_LANGUAGE.pattern('divisions.any')}))\s+(?:\d+|[IVX]+|[A-Z])\b[.:]?"
    r"|(?P<decimal>\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)(?:\.(?=[A-Z])|[.)]?(?=\s))"
    r"|(?P<roman>[IVX]{1,5})[.)](?=\s)"
    r"|(?P<letter>[A-Z])[.)](?=\s))[\s|–—-]*"
)
_INITIAL = re.compile(r"\b(?:et al|[A-Z])\.$")
_RUNNING_WORD = re.compile(" [a-z][A-Za-z]+(?= )")
_NOT_SMALL = bytes(code for code in range(256) if not 97 <= code <= 122)
_PLAIN_WORD = re.compile(
    r"(?<!\S)[(“\"‘]?([^\W\d_]{2}|[aI](?= [a-z]{2}))[\w'’\u0900-\u0dff-]*[)”\".,;:!?]*(?!\S)"
)


def ends_sentence(text: str) -> bool:
    """A line may break after any word, so a stop that may be an abbreviation's is not trusted."""
    return is_stopped(text) and not ends_in_abbreviation(text) and not _INITIAL.search(text[-8:])


def running_words(text: str) -> int:
    """The count of words that are not capitalised, which is what prose is mostly made of."""
    if text.isascii():  # The same words, in half the time.
        return len(_RUNNING_WORD.findall(f" {text} "))
    words = [word for word in filter(str.isalpha, text.split()) if len(word) > 1 and not word[0].isupper()]
    return len(words) + count_unspaced(text)


def wordiness(text: str) -> float:
    """The share of tokens that are words, rather than numbers and symbols."""
    return (len(_PLAIN_WORD.findall(text)) + count_unspaced(text)) / max(count_words(text), 1)


def is_prose(text: str) -> bool:
    """Whether it reads as sentences, not as names, labels or figures."""
    count = count_words(text)
    return count >= 6 and running_words(text) >= 0.35 * count and (count >= 14 or ends_sentence(text))


def is_capitals(text: str) -> bool:
    # Most lines show at once, as a fifth of their letters are small.
    if text[1:].islower() or 5 * len(text.encode(errors="ignore").translate(None, _NOT_SMALL)) >= len(text):
        return False
    capitals = sum(map(str.isupper, text))
    return capitals > 2 and capitals > 0.8 * sum(map(str.isalpha, text))


def unnumbered(text: str) -> str:
    match = NUMBERING.match(text)
    return text[match.end() :] if match else text


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """A title's letters alone, to compare it with another or with a known name."""
    return "".join(filter(str.isalpha, unnumbered(text.strip()).casefold()))

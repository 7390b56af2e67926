"""What a piece of text looks like, whatever its font."""

import re

BULLET = re.compile(r"[•◦▪▫■□●○◆◇►▶▸‣⁃∙·✓✔➢➤❖]\s*|[-–—*∗o]\s+")
ENUMERATOR = re.compile(r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s+")
NUMBERING = re.compile(
    r"(?:(?P<word>(?i:chapter|part|appendix|annex|section))\s+(?:\d+|[IVX]+|[A-Z])\b[.:]?"
    r"|(?P<decimal>\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)(?:\.(?=[A-Z])|[.)]?(?=\s))"
    r"|(?P<roman>[IVX]{1,5})[.)](?=\s)"
    r"|(?P<letter>[A-Z])[.)](?=\s))[\s|–—-]*"
)
_END = re.compile(r"[.!?…。！？।؟][\"'”’»)\]]*(?:\s?\[[\d,;\s–-]+\])?$")
_NO_END = re.compile(r"\b(?:et al|e\.g|i\.e|vs|cf|Figs?|Eqs?|[A-Z])\.$")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
_PLAIN_WORD = re.compile(
    r"(?<!\S)[(“\"‘]?([^\W\d_]{2}|[aI](?= [a-z]{2}))[\w'’\u0900-\u0dff-]*[)”\".,;:!?]*(?!\S)"
)


def ends_sentence(text: str) -> bool:
    return bool(_END.search(text[-40:])) and not _NO_END.search(text[-8:])


def word_count(text: str) -> int:
    """In scripts without spaces, two characters count as a word."""
    return len(text.split()) + (0 if text.isascii() else len(_UNSPACED.findall(text)) // 2)


def running_words(text: str) -> int:
    """The count of words that are not capitalised, which is what prose is mostly made of."""
    count = sum(word.isalpha() and len(word) > 1 and not word[0].isupper() for word in text.split())
    return count + (0 if text.isascii() else len(_UNSPACED.findall(text)) // 2)


def wordiness(text: str) -> float:
    """The share of tokens that are words, rather than numbers and symbols."""
    unspaced = 0 if text.isascii() else len(_UNSPACED.findall(text)) // 2
    return (len(_PLAIN_WORD.findall(text)) + unspaced) / max(word_count(text), 1)


def is_prose(text: str) -> bool:
    """Whether it reads as sentences, not as names, labels or figures."""
    count = word_count(text)
    return count >= 6 and running_words(text) >= 0.35 * count and (count >= 14 or ends_sentence(text))


def is_capitals(text: str) -> bool:
    letters = [character for character in text if character.isalpha()]
    return len(letters) > 2 and sum(map(str.isupper, letters)) > 0.8 * len(letters)


def unnumbered(text: str) -> str:
    match = NUMBERING.match(text)
    return text[match.end() :] if match else text


def key(text: str) -> str:
    """A title's letters alone, to compare it with another or with a known name."""
    return "".join(filter(str.isalpha, unnumbered(text.strip()).casefold()))

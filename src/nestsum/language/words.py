"""Words: how many a reader would count, and which are compared between texts."""

import re
from functools import cache

from nestsum.language.lists import lists_of
from nestsum.language.scripts import IDEOGRAPHS, INDIC, LAO, THAI, UNSPACED

# A Thai or Lao word has about four characters.
_UNSPACED_WORD = f"[{IDEOGRAPHS}]|[{THAI}{LAO}]{{1,4}}"
_COUNTED = f"{_UNSPACED_WORD}|[^\\s{UNSPACED}]+"
# Trained models depend on this pattern.
WORD = re.compile(f"[{INDIC}]+|[^\\W_{THAI}{IDEOGRAPHS}]+|[{THAI}{IDEOGRAPHS}]")
_ASCII_GAPS = bytes(code if chr(code).isalnum() else 32 for code in range(128)).ljust(256).lower()


def count_words(text: str) -> int:
    """Runs between white space. Chinese and Japanese have none, so each character counts."""
    return len(text.split() if text.isascii() else re.findall(_COUNTED, text))


def count_unspaced(text: str) -> int:
    """The part of `count_words` that is in scripts without spaces."""
    return 0 if text.isascii() else len(re.findall(_UNSPACED_WORD, text))


def split_words(text: str) -> list[str]:
    """The runs of letters and digits, in lower case. In a script without spaces, each character."""
    if text.isascii():  # The same words, at three times the speed.
        return text.encode().translate(_ASCII_GAPS).decode().split()
    return WORD.findall(text.lower())


@cache
def stop_words(language: str) -> frozenset[str]:
    """The words of `split_words` that say nothing of a text's subject, with those that ask a question."""
    return lists_of(language).words("words.stop")

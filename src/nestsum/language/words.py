"""Words: how many a reader would count, and which are compared between texts."""

import re
from functools import cache

from nestsum.language.lists import lists_of
from nestsum.language.scripts import IDEOGRAPHS, INDIC, LAO, THAI, UNSPACED, has_unspaced

# A Thai or Lao word has about four characters.
_UNSPACED_WORD = f"[{IDEOGRAPHS}]|[{THAI}{LAO}]{{1,4}}"
_COUNTED = f"{_UNSPACED_WORD}|[^\\s{UNSPACED}]+"
# Trained models depend on this pattern.
WORD = re.compile(f"[{INDIC}]+|[^\\W_{THAI}{IDEOGRAPHS}]+|[{THAI}{IDEOGRAPHS}]")
_ASCII_GAPS = bytes(code if code > 127 or chr(code).isalnum() else 32 for code in range(256))


def count_words(text: str) -> int:
    """Runs between white space. Chinese and Japanese have none, so each character counts."""
    return len(re.findall(_COUNTED, text) if has_unspaced(text) else text.split())


def count_unspaced(text: str) -> int:
    """The part of `count_words` that is in scripts without spaces."""
    return len(re.findall(_UNSPACED_WORD, text)) if has_unspaced(text) else 0


def split_words(text: str) -> list[str]:
    """The runs of letters and digits, in lower case. In a script without spaces, each character."""
    # What WORD finds, at three times its speed.
    runs = text.lower().encode(errors="replace").translate(_ASCII_GAPS).decode().split()
    if text.isascii():
        return runs
    return [word for run in runs for word in ((run,) if run.isascii() else WORD.findall(run))]


@cache
def stop_words(language: str) -> frozenset[str]:
    """The words of `split_words` that say nothing of a text's subject, with those that ask a question."""
    return lists_of(language).words("words.stop")

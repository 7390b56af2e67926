"""What differs between scripts. The constants are ranges for a regular expression's brackets."""

import re

IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
"""Chinese characters and Japanese kana."""
THAI, LAO = "\u0e00-\u0e7f", "\u0e80-\u0eff"
UNSPACED = THAI + LAO + IDEOGRAPHS
"""The scripts that put no spaces between words."""
WIDE_MARKS = "\u3000-\u303f\uff00-\uffef"
INDIC = "\u0900-\u0963\u0966-\u0dff"
"""With the vowel signs, which are marks and so not in \\w."""
FULL_STOPS = "。！？｡।॥؟۔።။។։"
"""Marks that have no other use, in scripts that have no capitals and may put no space after them."""
_UNSPACED_CHARACTER = re.compile(f"[{UNSPACED}]")


def has_unspaced(text: str) -> bool:
    return not text.isascii() and _UNSPACED_CHARACTER.search(text) is not None


def is_unspaced(text: str) -> bool:
    """Whether the text is in a script that puts no spaces between words."""
    return has_unspaced(text[:40])

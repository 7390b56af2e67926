"""Tells sentences from the other things that stand among them: captions, code, tables, labels."""

import re

from nestsum.language.ends import is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.scripts import is_unspaced

_CAPTION = re.compile(
    r"""[*_\[]{0,2}"""
    + EVERY_LANGUAGE.pattern("captions.plain")
    + r"""\s
        (?:[A-Z]?\d+(?:[.-]\d+)*[a-z]?|[IVX]+)[*_]{0,2}(?:\s?[:.|]\s|[*_]|\s?[—–]\D|\s-\s|\s+[A-Z][a-z]|\.?$)
      | \["""
    + EVERY_LANGUAGE.pattern("captions.placeholder"),
    re.VERBOSE,
)
CONTENTS_LINE = re.compile(r"(?:(?:[.·_] ?){4}|(?:… ?){2})\s{0,9}(?:\d{1,4}|[ivxl]{1,6})\s{0,9}$")
_ADDRESS = re.compile(r"(?:https?://|ftp://|www\.|doi:)\S+|(?<!\S)\S{1,64}@\S+\.\w+")
# The rest of a sentence whose start was a displayed formula.
_AFTER_FORMULA = re.compile(EVERY_LANGUAGE.pattern("sentences.after_formula"))
_SIGN_OFF = re.compile(EVERY_LANGUAGE.pattern("matter.sign_off"), re.I)
_IN_NAMES = EVERY_LANGUAGE.words("sentences.in_names")
_FIELD = re.compile(r"[A-Z][^:]{1,70}:(?: \S+){1,3}")
_LETTERS = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,30}[,.:]?(?!\S)")
_PLAIN_START = re.compile(r"""["“‘'(]?[^\W\d_]{1,30},? [a-z]{1,30},? [a-z]{2,30}\b""")
_THREE_WORDS = re.compile(r"(?<!\S)[^\W\d_]{2,30}(?:,? [^\W\d_]{1,30}){2}(?![\w(])")
_CODE = re.compile(r"[=≤≥≈]|[{}]$|\w\(.*\);$|^(?:\$|>>>|#include|import) ")


def is_caption(paragraph: str) -> bool:
    return _CAPTION.match(paragraph.lstrip()) is not None


def is_prose(unit: str) -> bool:
    """False for an address, a number, a table row, a contents line, code or a formula. Length is no test."""
    if _AFTER_FORMULA.match(unit):
        return False
    if unit[-1] == "." and _PLAIN_START.match(unit):
        return True
    if CONTENTS_LINE.search(unit[-60:]):
        return False
    words = _ADDRESS.sub("", unit)
    letters = len(_LETTERS.findall(words))
    if not letters:
        return False
    if (
        not words.isascii()
        and sum(character > "\u03ff" and character.isalpha() for character in words) > letters / 2
    ):
        return True
    is_wordy = letters >= 0.5 * (len(words) - words.count(" "))
    has_clause = _THREE_WORDS.search(words) is not None
    if is_stopped(unit):
        if "=" in words:
            return has_clause or len(_WORD.findall(words)) >= 3
        return has_clause or is_wordy or words.lstrip("\"'“‘(")[:2].isalpha()
    if words.count("|") >= 2 or (not has_clause and _CODE.search(words)):
        return False
    return is_wordy or (has_clause and letters > 0.3 * len(words))


def is_label(unit: str) -> bool:
    """A name, a date or a tag with no stop, such as "Next page". Among sentences it is not one."""
    if len(unit) > 100 or is_stopped(unit) or is_unspaced(unit):
        return False
    words = [word for word in _ADDRESS.sub("", unit).split() if _LETTERS.search(word)]
    if _SIGN_OFF.match(unit):
        return True
    if len(words) <= 2 + unit[0].islower() or (len(words) <= 5 and unit.isupper()) or _FIELD.fullmatch(unit):
        return True
    return all(word.istitle() or word in _IN_NAMES for word in words)

"""Tells sentences from the other things that stand among them: captions, code, tables, labels."""

import re

from nestsum.document import Reason
from nestsum.language.ends import is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.scripts import is_unspaced
from nestsum.language.words import count_words

_CAPTION = re.compile(
    r"""[*_\[]{0,2}"""
    + EVERY_LANGUAGE.pattern("captions.plain")
    + r"""\s
        (?:[A-Z]?\d+(?:[.-]\d+)*[a-z]?|[IVX]+)[*_]{0,2}
        (?:\s?[:.|]\s|[*_]|\s?[—–]\s?(?![\sa-z\d])|\s-\s(?![a-z])|(?P<unmarked>\s+[A-Z][a-z])|\.?$)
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
_FIELD_NAME = re.compile(r"[^\W\d_][^:\s]{0,60}(?: [^:\s]{1,60}){0,5}:(?: |$)")
_VERB = re.compile(EVERY_LANGUAGE.pattern("sentences.finite_verb"))
_ASKS = re.compile(EVERY_LANGUAGE.pattern("sentences.asking"))
_CITED = re.compile(r"\bet al\b[\W\d]*$")
_SAMPLE = 600
_LETTERS = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,30}[,.:]?(?!\S)")
_PLAIN_START = re.compile(r"""["“‘'(]?[^\W\d_]{1,30},? [a-z]{1,30},? [a-z]{2,30}\b""")
_THREE_WORDS = re.compile(r"(?<!\S)[^\W\d_]{2,30}(?:,? [^\W\d_]{1,30}){2}(?![\w(])")
_CLAUSE = re.compile(" [a-z]{2,30} [a-z]{1,30} [a-z]{1,30} ")
_CODE = re.compile(r"[=≤≥≈]|[{}]$|\w\(.*\);$|^(?:\$|>>>|#include|import) ")


def is_caption(paragraph: str, *, is_expected: bool = True) -> bool:
    """`is_expected` is for a paper, or beside a figure or table. Elsewhere a caption must be one phrase."""
    paragraph = paragraph.strip()
    label = _CAPTION.match(paragraph)
    if label is None or is_expected:
        return label is not None
    rest = paragraph[label.end() - 2 if label["unmarked"] else label.end() :]
    if label["unmarked"] and is_stopped(rest):
        return False
    return paragraph[0] == "[" or not (_VERB.search(rest) or re.search(r"[a-z]{3}[.!?]\s+[A-Z]", rest))


def plain_share(text: str) -> float:
    """The share of its words that are neither names nor numbers."""
    words = text[:_SAMPLE].split()
    return sum(word[0].isalpha() and not word[0].isupper() and "://" not in word for word in words) / max(
        len(words), 1
    )


def reads_as_prose(text: str) -> bool:
    """Whether it runs as ordinary sentences do, and not as names, titles or figures."""
    if is_unspaced(text):
        return is_stopped(text) and count_words(text[:_SAMPLE]) >= 6
    return len(text.split(maxsplit=4)) >= 4 and plain_share(text) >= 0.5


def is_unstopped_statement(line: str) -> bool:
    """A line such as "The office will close in June", which has a sentence's verb but no stop."""
    sample = line[:_SAMPLE].lower() if line.isupper() else line[:_SAMPLE]
    return len(sample.split()) >= 3 and _VERB.search(sample) is not None and not _ASKS.match(sample)


def is_prose_cell(cell: str) -> bool:
    """Whether a table's cell holds a sentence, and not a value, a name or a short phrase."""
    if len(cell) < 12 or (" " not in cell and not is_unspaced(cell)):
        return False
    if not reads_as_prose(cell) or _CITED.search(cell[-30:]):
        return is_stopped(cell) and is_unstopped_statement(cell)
    words = count_words(cell[:_SAMPLE])
    is_wordy = words >= 7 and plain_share(cell) >= 0.7
    return is_stopped(cell) or is_wordy or (words >= 5 and is_unstopped_statement(cell))


def is_prose(unit: str) -> bool:
    return why_not_prose(unit) is None


def why_not_prose(unit: str) -> Reason | None:
    """For an address, a number, a table row, a contents line, code or a formula. Length is no test."""
    if _AFTER_FORMULA.match(unit):
        return Reason.FORMULA
    if unit[-1] == "." and (_PLAIN_START.match(unit) or _CLAUSE.search(unit)):
        return None
    if CONTENTS_LINE.search(unit[-60:]):
        return Reason.CONTENTS
    words = _ADDRESS.sub("", unit)
    letters = len(_LETTERS.findall(words))
    if not letters:
        return Reason.LABEL
    if (
        not words.isascii()
        and sum(character > "\u03ff" and character.isalpha() for character in words) > letters / 2
    ):
        return None
    is_wordy = letters >= 0.5 * (len(words) - words.count(" "))
    has_clause = _THREE_WORDS.search(words) is not None
    if is_stopped(unit):
        if "=" in words:
            return None if has_clause or len(_WORD.findall(words)) >= 3 else Reason.FORMULA
        return None if has_clause or is_wordy or words.lstrip("\"'“‘(")[:2].isalpha() else Reason.LABEL
    if words.count("|") >= 2:
        return Reason.TABLE
    if not has_clause and (code := _CODE.search(words)):
        return Reason.FORMULA if len(code[0]) == 1 and code[0] not in "{}" else Reason.CODE
    is_said = is_wordy or (has_clause and letters > 0.3 * len(words)) or is_unstopped_statement(unit)
    return None if is_said else Reason.LABEL


def opens_field(line: str) -> bool:
    """Whether it opens with a few words and a colon."""
    return _FIELD_NAME.match(line) is not None


def field_value(line: str) -> str:
    """What follows a field's name. Empty for any other line."""
    name = _FIELD_NAME.match(line)
    return line[name.end() :] if name else ""


def is_field(line: str, most_words: int = 6) -> bool:
    """A name and a short value with no stop, such as "Port: 8080"."""
    return 0 < len(field_value(line).split(maxsplit=most_words)) <= most_words and not is_stopped(line)


def is_label(unit: str) -> bool:
    """A name, a date, a field or a tag with no stop, such as "Next page". Among sentences it is not one."""
    if len(unit) > 100 or is_stopped(unit) or is_unspaced(unit):
        return False
    words = [word for word in _ADDRESS.sub("", unit).split() if _LETTERS.search(word)]
    if _SIGN_OFF.match(unit):
        return True
    if is_unstopped_statement(unit):
        return False
    if is_field(unit):
        return sum(word[0].islower() for word in field_value(unit).split()) <= 2
    if len(words) <= 2 + 3 * unit.isupper():
        return True
    return all(word.istitle() or word in _IN_NAMES for word in words)

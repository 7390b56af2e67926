"""What a text itself shows. A class or a style says "caption" or "author" only where its text agrees."""

import re

from nestsum.language.ends import is_stopped
from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.scripts import FULL_STOPS
from nestsum.language.words import count_unspaced, count_words

SAMPLE = 2000
"""Characters enough to judge a text by."""

_PLAIN_WORD = re.compile(r"""[("“‘'«„¿]{0,2}[^\x00-@\[-`{-\x7f]+(?:['/-]\w+){0,3}[.,;:!?)"”’'»]{0,4}""")
_STOP = re.compile(rf"""[^\W_][)"”’'»\]%]?[.!?][)"”’'»]?(?: |$)|[{FULL_STOPS}]""")
_CODE_LINE = re.compile(
    r"^\s*(?:[$>#%] |//|/\*|def |import |</?\w+[ >])|(?:[{}]|\);?|\];?)\s*$| [:+]?= ", re.M
)
_CAPTION = re.compile(
    EVERY_LANGUAGE.pattern("captions.markup") + r" ?[A-Z]?-?\d+(?:[.‑-]\d+)*(?: ?[.:|]| [–—-]|—)(?!\d)", re.I
)
_CITED = re.compile(r"\b(?:1[5-9]|20)\d\d|https?://|www\.|\bdoi\b|\bpp?\. ?\d", re.I)
_HEADING_WORDS, _HEADING_CHARACTERS = 16, 150
_NUMBERED_ITEM = re.compile(r"\w+ \d{1,2}[A-Z]?\. ")
_STATEMENT_WORDS = 8
_NEW_ITEM = re.compile(r"\s*(?:[•▪●·*–-] |\(?\w{1,2}\) |\d{1,2}\. [A-Z]|[A-Z]\w+(?: \w+){0,2}: )")


def is_running_text(text: str) -> bool:
    """Whether it is ordinary running text: a sentence or more, or a long statement with no stop."""
    text = text[:SAMPLE]
    has_stop = _STOP.search(text) is not None
    if 2 * count_unspaced(text) > count_words(text):
        return has_stop
    words = text.split()
    plain = [word for word in words if _PLAIN_WORD.fullmatch(word)]
    running = sum(not word[0].isupper() for word in plain)
    if 5 * len(plain) < 3 * len(words) or 4 * len(_CODE_LINE.findall(text)) > text.strip().count("\n") + 1:
        return False
    if has_stop:
        return len(plain) >= 3 and (running >= 2 or (text.isupper() and len(plain) >= _STATEMENT_WORDS))
    return len(plain) >= _STATEMENT_WORDS and 3 * running > 2 * len(words) and "\n" not in text.strip()


def is_numbered_caption(text: str) -> bool:
    return _CAPTION.match(text) is not None


def opens_item(line: str) -> bool:
    """After a line break: an item of a typed list, or a field such as "Present:"."""
    return _NEW_ITEM.match(line) is not None


def cites_a_source(text: str) -> bool:
    return _CITED.search(text) is not None


def is_heading_like(text: str) -> bool:
    if len(text) >= _HEADING_CHARACTERS or count_words(text) - count_unspaced(text) // 2 > _HEADING_WORDS:
        return False
    # As in "Item 1A. Risk Factors."
    return not text.endswith((*".!,;。", ".”", '."')) or bool(
        _NUMBERED_ITEM.match(text) and not is_running_text(text) and not is_numbered_caption(text)
    )


def is_too_long_for_heading(text: str) -> bool:
    """People also put a heading's style on a whole paragraph, for its type or its numbering."""
    return len(text.split()) > 20 and is_stopped(text) and not text.endswith("?")

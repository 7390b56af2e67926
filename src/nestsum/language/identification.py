"""Which language a text is in."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from nestsum.document import Document
from nestsum.language.lists import ENGLISH
from nestsum.language.words import split_words, stop_words

_SAMPLE_SENTENCES, _SAMPLE_CHARACTERS = 24, 200
_TELLING = ENGLISH.words("words.telling")
_TELLING_SHARE = 0.12
_LEAST_PROBABILITY = 0.95
# On less text than this in the Latin script, CLD3 is often sure and wrong: the words must bear it out.
_SHORT_WORDS, _FEWEST_ACCENTED = 30, 3
_LATIN_END = "\u024f"
_CODE = re.compile(r"([a-z]{2})(?:[-_].*)?")
_RENAMED = {"iw": "he"}


def identify(sentences: Sequence[str]) -> str:
    """An ISO 639 code, judged on sentences from all through the text, or "" if unsure."""
    step = len(sentences) // _SAMPLE_SENTENCES + 1
    sample = " ".join(sentence[:_SAMPLE_CHARACTERS] for sentence in sentences[::step])
    words = split_words(sample)
    # Most English is plain from its commonest words, at a fraction of the library's cost.
    if sum(map(_TELLING.__contains__, words)) > _TELLING_SHARE * len(words):
        return "en"
    # The library stops reading at a control character.
    found = _identifier().FindTopNMostFreqLangs("".join(filter(str.isprintable, sample)), 1)[0]
    code: str = _RENAMED.get(found.language, found.language)
    # A code such as "ru-Latn" is for text that was transcribed, which our lists do not fit.
    if not words or not found.is_reliable or found.probability < _LEAST_PROBABILITY or "-" in code:
        return ""
    is_short = len(words) < _SHORT_WORDS and 2 * sum(word <= _LATIN_END for word in words) > len(words)
    has_accents = sum(not word.isascii() for word in words) >= _FEWEST_ACCENTED
    return code if not is_short or has_accents or not stop_words(code).isdisjoint(words) else ""


def stated_language(tag: str) -> str:
    """The code in a tag such as "pt-BR", or "" if it has none."""
    match = _CODE.fullmatch(tag.strip().lower())
    return match[1] if match else ""


def language_of(document: Document) -> str:
    """The document's language, even if no reader made the document."""
    return document.language or identify([sentence.text for sentence in document.sentences])


def language_warnings(language: str) -> tuple[str, ...]:
    if not language or stop_words(language):
        return ()
    return (f'the text is in a language ("{language}") that nestsum was not tested on: check the summary',)


@cache
def _identifier() -> Any:
    import gcld3

    return gcld3.NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=1000)

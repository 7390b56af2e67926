"""Stems, by which the forms of a word match."""

from collections.abc import Callable
from functools import cache, partial

from rouge_score_rs.tokenizers import DefaultTokenizer

from nestsum.language.lists import lists_of

_PORTER = DefaultTokenizer(use_stemmer=True)  # type: ignore[no-untyped-call]
_SHORTEST_STEM = 2


def english_stem(word: str) -> str:
    """The stem that ROUGE gives a word of `split_words`. Trained models are keyed by these."""
    return str(_PORTER.tokenize(word)[0]) if word.isascii() else word  # type: ignore[no-untyped-call]


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """From a word of `split_words` to its stem: by the language's own endings, Snowball, or as in English."""
    if language in ("", "en"):
        return english_stem
    if endings := lists_of(language).words("words.endings"):
        return partial(_without_ending, endings, max(map(len, endings)))
    import Stemmer

    try:
        snowball = Stemmer.Stemmer(language, 0)
    except KeyError:
        return english_stem
    return lambda word: snowball.stemWord(word) or word


def _without_ending(endings: frozenset[str], longest: int, word: str) -> str:
    for cut in range(max(_SHORTEST_STEM, len(word) - longest), len(word)):
        if word[cut:] in endings:
            return word[:cut]
    return english_stem(word)

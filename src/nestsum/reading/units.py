"""From a paragraph to the units that a summary can quote, and their clean text."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from nestsum.reading.lexicon import word_set
from nestsum.reading.sentences import Span, split_sentences

UNPUNCTUATED_WARNING = (
    "some text has no sentence punctuation, so it was cut at line ends or into pieces of about 25 words: "
    "punctuate it for a better summary"
)

# In characters. A run is too long to be a sentence sooner if it has no stop, or next to no commas.
_LONGEST_UNSTOPPED, _LONGEST_SENTENCE = 300, 3000
_SHORTEST_PIECE, _LONGEST_PIECE = 80, 180
_PUNCTUATION = re.compile(r"[,;:.!?，、；。،।]")
_WORD = re.compile(r"\S{1,60}")
_CLAUSE_OPENERS = word_set("so and but now then because okay well when if which")
_LINE_END_HYPHEN = re.compile(r"(\w{1,40})([-‐\u00ad])[ \t]*[\r\n]\s*(?=(\w{1,40}))")
_HYPHEN_AT_BREAK = re.compile(r"[-‐\u00ad][ \t]*[\r\n]")
_PREFIXES = word_set("self well non half cross ill")


def split_units(paragraph: str) -> tuple[list[Span], bool]:
    """The sentences, with unpunctuated runs cut into pieces, and whether there was such a run."""
    spans, was_cut = [], False
    for start, end in split_sentences(paragraph):
        if end - start > _LONGEST_UNSTOPPED and _is_unpunctuated(paragraph[start:end]):
            spans.extend(_pieces(paragraph, start, end))
            was_cut = True
        else:
            spans.append((start, end))
    return spans, was_cut


def _is_unpunctuated(run: str) -> bool:
    if len(run) > _LONGEST_SENTENCE:
        return True
    is_stopped = _PUNCTUATION.search(run[-4:]) is not None
    characters_a_mark = len(run) / (len(_PUNCTUATION.findall(run)) + 1)
    return characters_a_mark > (_LONGEST_UNSTOPPED if is_stopped else _LONGEST_UNSTOPPED / 2)


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut where a speaker is likely to pause: at a comma, before a conjunction, or at a line end."""
    while end - start > _LONGEST_PIECE + _SHORTEST_PIECE // 2:
        words = list(_WORD.finditer(text, start, start + _LONGEST_PIECE + 60))
        cuts = [
            (_pause(text[left.end() - 1 : right.start()], left[0], right[0]), left.end())
            for left, right in pairwise(words)
            if _SHORTEST_PIECE <= left.end() - start <= _LONGEST_PIECE
        ]
        cut = max(cuts)[1] if cuts else words[-1].end()
        yield start, cut
        following = _WORD.search(text, cut, end)
        if following is None:
            return
        start = following.start()
    yield start, end


def _pause(between: str, left: str, right: str) -> int:
    opens_clause = right.lower() in _CLAUSE_OPENERS and left.lower() not in _CLAUSE_OPENERS
    return 3 * (between[0] in ",;") + 2 * opens_clause + ("\n" in between or "\r" in between)


class Tidier:
    """Collapses white space and joins line-end hyphens, as the rest of the document spells each word."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __call__(self, span: str) -> str:
        if _HYPHEN_AT_BREAK.search(span):
            span = _LINE_END_HYPHEN.sub(self._join, span)
        return " ".join(span.split())

    @cached_property
    def _words(self) -> frozenset[str]:
        unbroken = re.sub(r"[-‐\u00ad][ \t]*[\r\n]\s*", "\u00ad", self._text.lower())
        return frozenset(re.findall(r"[\w\u00ad-]+", unbroken))

    def _join(self, match: re.Match[str]) -> str:
        left, hyphen, right = match.groups()
        first, second = left.lower(), right.lower()
        if hyphen == "\u00ad" or first + second in self._words:
            return left
        if second in ("and", "or"):
            return f"{left}{hyphen} "
        is_compound = (
            f"{first}-{second}" in self._words
            or first in _PREFIXES
            or not (left + right).isalpha()
            or left[-1].isupper() != right[0].isupper()
            or (min(len(first), len(second)) > 3 and first in self._words and second in self._words)
        )
        return left + hyphen if is_compound else left

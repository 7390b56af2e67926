"""From a paragraph to the units that a summary can quote: sentences, or pieces if it has no stops."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nestsum.language.lists import EVERY_LANGUAGE
from nestsum.language.sentences import Span, split_sentences

UNPUNCTUATED_WARNING = (
    "some text has no sentence punctuation, so it was cut at line ends or into pieces of about 25 words: "
    "punctuate it for a better summary"
)

# In characters. A run is too long to be a sentence sooner if it has no stop, or next to no commas.
_LONGEST_UNSTOPPED, _LONGEST_SENTENCE = 300, 3000
_SHORTEST_PIECE, _LONGEST_PIECE = 80, 180
_PUNCTUATION = re.compile(r"[,;:.!?，、；。،।]")
_WORD = re.compile(r"\S{1,60}")
_CLAUSE_OPENERS = EVERY_LANGUAGE.words("sentences.clause_openers")


def split_units(paragraph: str) -> tuple[list[Span], bool]:
    """The sentences, with unpunctuated runs cut into pieces, and whether there was such a run."""
    spans: list[Span] = []
    was_cut = False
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
    ends_in_mark = _PUNCTUATION.search(run[-4:]) is not None
    characters_a_mark = len(run) / (len(_PUNCTUATION.findall(run)) + 1)
    return characters_a_mark > (_LONGEST_UNSTOPPED if ends_in_mark else _LONGEST_UNSTOPPED / 2)


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """Cut where a speaker is likely to pause: at a comma, before a conjunction, or at a line end."""
    while end - start > _LONGEST_PIECE + _SHORTEST_PIECE // 2:
        words = list(_WORD.finditer(text, start, min(end, start + _LONGEST_PIECE + 60)))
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

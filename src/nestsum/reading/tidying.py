"""The clean text of a span: white space collapsed, and words that a line end broke joined."""

import re
from functools import cached_property

from nestsum.language.lists import EVERY_LANGUAGE

_BREAK = r"[ \t]*+[\r\n]\s*+"
_HYPHEN_AT_BREAK = re.compile(rf"[-‐\u00ad]{_BREAK}")
_BROKEN_WORD = re.compile(rf"(?<![\w-])([\w-]{{0,60}}\w)([-‐\u00ad]){_BREAK}(?=(\w[\w-]{{0,60}}))")
_FIRST_HALVES = EVERY_LANGUAGE.words("hyphens.first_halves")
_SECOND_HALVES = EVERY_LANGUAGE.words("hyphens.second_halves")
_CONJUNCTIONS = EVERY_LANGUAGE.words("hyphens.conjunctions")


class Tidier:
    """A line-end hyphen may belong to the word, as in "well-known". The rest of the document decides."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __call__(self, span: str) -> str:
        if span.isprintable() and "  " not in span:
            return span.strip()
        if _HYPHEN_AT_BREAK.search(span):
            span = _BROKEN_WORD.sub(self._join, span)
        return " ".join(span.split())

    @cached_property
    def _words(self) -> frozenset[str]:
        """Broken words stay in one piece, so that their halves do not count as words."""
        return frozenset(re.findall(r"[\w\u00ad-]+", _HYPHEN_AT_BREAK.sub("\u00ad", self._text.lower())))

    @cached_property
    def _breaks_only_at_hyphens(self) -> bool:
        """Most editors never break a word that has no hyphen of its own. Typesetters do."""
        words = self._words
        broken = [word.partition("\u00ad")[::2] for word in words if "\u00ad" in word]
        plain = sum(left + right in words for left, right in broken)
        compound = sum(
            f"{left}-{right}" in words or (len(left) > 3 and left in words) for left, right in broken
        )
        return compound > 3 * plain + 1 and 3 * compound > len(broken)

    def _join(self, match: re.Match[str]) -> str:
        left, hyphen, right = match.groups()
        first, second = left.lower(), right.lower()
        if hyphen == "\u00ad":
            return left
        if f"{first}-{second}" in self._words:
            return left + hyphen
        if first + second in self._words:
            return left
        if second in _CONJUNCTIONS:
            # As in "pre- and post-war".
            return f"{left}{hyphen} "
        is_compound = (
            self._breaks_only_at_hyphens
            or first in _FIRST_HALVES
            or second in _SECOND_HALVES
            or not (left + right).isalpha()
            or left[-1].isupper() != right[0].isupper()
            or (min(len(first), len(second)) > 3 and first in self._words and second in self._words)
        )
        return left + hyphen if is_compound else left

"""The order in which sentences enter a summary. Every budget takes from the front of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nestsum.features.analysis import Analysis
from nestsum.summary import Role

# Two may be a contrast. More are a table in prose.
_MOST_OF_A_FORM = 2


@dataclass(frozen=True)
class Ranking:
    order: list[int]
    """The must-keep sentences, then every other distinct sentence."""
    kept: int
    """How many are must-keep."""
    natural_length: int
    """How many make the summary when no budget is given."""
    roles: Sequence[Role | None] = ()
    """Each sentence's, by its position. Empty where roles do not apply."""
    relevance: Sequence[float] = ()
    """Each sentence's, by its position, from 0 to 1. Empty without a query."""
    needs: Mapping[int, int] | None = None
    """From a sentence to the earlier one that it cannot be read without, if the method heeds that."""


def without_repeats(
    analysis: Analysis, order: Iterable[int], keep: Sequence[int], *, thin_forms: bool
) -> list[int]:
    """`keep`, then `order` less its repeats.

    One that differs only in case or punctuation goes last. With `thin_forms`, so does the third that
    differs only in numbers.
    """
    terms, texts = analysis.terms, analysis.texts
    tokens = terms.tokens.astype(np.int32).tobytes()
    unnumbered = np.where(terms.is_number[terms.tokens], -1, terms.tokens).astype(np.int32).tobytes()
    ends = [0, *(4 * np.cumsum(terms.lengths)).tolist()]
    seen_texts = {texts[index] for index in keep}
    seen_words = {tokens[ends[index] : ends[index + 1]] for index in keep} | {b""}
    forms: Counter[bytes] = Counter()
    fresh, stale = list(keep), list[int]()
    for index in order:
        if texts[index] not in seen_texts:
            own = slice(ends[index], ends[index + 1])
            words = tokens[own]
            is_stale = words in seen_words
            if thin_forms:
                form = unnumbered[own]
                forms[form] += 1
                is_stale |= forms[form] > _MOST_OF_A_FORM
            (stale if is_stale else fresh).append(index)
            seen_texts.add(texts[index])
            seen_words.add(words)
    return fresh + stale


def block_trigrams(texts: Sequence[str], order: Iterable[int], keep: Sequence[int]) -> list[int]:
    """`order`, with each sentence that shares three words in a row with an earlier pick moved to the end."""
    seen = {trigram for index in keep for trigram in _trigrams(texts[index])}
    passed, blocked = [], []
    for index in order:
        trigrams = _trigrams(texts[index])
        if seen.isdisjoint(trigrams):
            passed.append(index)
            seen.update(trigrams)
        else:
            blocked.append(index)
    return passed + blocked


def _trigrams(text: str) -> list[tuple[str, str, str]]:
    words = text.lower().split()
    return list(zip(words, words[1:], words[2:], strict=False))

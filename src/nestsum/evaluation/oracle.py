"""The greedy oracle: the sentences that best match the author's summary, by ROUGE-1 F + ROUGE-2 F."""

from collections.abc import Sequence

import numpy as np

from nestsum.features.terms import Terms, terms_of
from nestsum.support.arrays import Array, best_first


class Oracle:
    """A document's sentences, reduced to the terms that they share with a reference."""

    def __init__(self, terms: Terms, reference: Terms) -> None:
        self._wanted = terms.counts_in(reference)
        shared = self._wanted[terms.term] > 0
        self._term, self._count = terms.term[shared], terms.count[shared]
        self._sentence = terms.sentence[shared]
        # Overlaps are summed into [sentences, 2]: words, then bigrams.
        self._cell = 2 * self._sentence + (self._term >= terms.word_count)
        self._sizes = _sizes(terms)
        self._reference_size = _sizes(reference).sum(axis=0)

    def overlaps(self, unmatched: Array | None = None) -> Array:
        """[sentences, 2] how many of the reference's unmatched words and bigrams each sentence holds."""
        matches = np.minimum(self._count, (self._wanted if unmatched is None else unmatched)[self._term])
        return np.bincount(self._cell, matches, self._sizes.size).reshape(-1, 2)

    def greedy(self, *, max_sentences: int | None = None, first_rank: int = 0) -> list[int]:
        """Add the best sentence until none helps. `first_rank` 1 starts from the second best, and so on."""
        chosen: list[int] = []
        unmatched = self._wanted.copy()
        overlap, size, score = np.zeros(2), self._reference_size, 0.0
        while len(chosen) < (max_sentences or len(self._sizes)):
            overlaps = overlap + self.overlaps(unmatched)
            scores = (overlaps / np.maximum(size + self._sizes, 1)).sum(axis=1)
            scores[chosen] = 0
            best = int(scores.argmax() if chosen else best_first(scores)[min(first_rank, len(scores) - 1)])
            if scores[best] <= score:
                break
            chosen.append(best)
            overlap, size, score = overlaps[best], size + self._sizes[best], scores[best]
            own = self._sentence == best
            unmatched[self._term[own]] -= np.minimum(self._count[own], unmatched[self._term[own]])
        return chosen


def _sizes(terms: Terms) -> Array:
    return np.stack([terms.lengths, np.maximum(terms.lengths - 1, 0)], axis=1)


def greedy_oracle(
    sentences: Sequence[str], reference: Sequence[str], *, max_sentences: int | None = None
) -> list[int]:
    """The indices of the oracle's sentences, in reading order."""
    return sorted(Oracle(terms_of(sentences), terms_of(reference)).greedy(max_sentences=max_sentences))

"""MatchSum's candidate summaries, and they and their document as an encoder's tokens."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from nestsum.encoders.tokens import MarkerTokenizer
from nestsum.support.arrays import Arrays

SPARE_SENTENCES = 2
# The encoder reads only a document's start, so a book is not tokenized whole.
_DOCUMENT_SENTENCES = 1_000


def candidates(order: Sequence[int], sizes: Iterable[int]) -> list[tuple[int, ...]]:
    """The subsets, of each size and in reading order, of the first sentences of a ranking."""
    fitting = sorted({min(size, len(order)) for size in sizes})
    pool = order[: fitting[-1] + SPARE_SENTENCES]
    return [tuple(sorted(subset)) for size in fitting for subset in combinations(pool, size)]


def matching_inputs(
    tokenizer: MarkerTokenizer, texts: Sequence[str], summaries: Iterable[Iterable[str]]
) -> Arrays:
    """One pass for the document, then one for each summary."""
    wholes = [" ".join(sentences) for sentences in (texts[:_DOCUMENT_SENTENCES], *summaries)]
    return tokenizer.tokenize(wholes, alone=True).inputs()

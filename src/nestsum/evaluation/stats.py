"""A corpus in figures, after Table 4 of HiStruct+."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from nestsum.document import Document, reference_of
from nestsum.evaluation.token_counts import TokenCounter
from nestsum.features.layout import layout_of
from nestsum.language.words import count_words, split_words

# Each figure's key in JSON, and its label. All but the counts and percentiles are means over documents.
FIGURES = {
    "documents": "Documents",
    "words": "Words",
    "sentences": "Sentences",
    "paragraphs": "Paragraphs",
    "sections": "Top-level sections",
    "hi_depth": "Hierarchical depth",
    "hi_width": "Hierarchical width",
    "summaries": "Documents with a summary",
    "summary_words": "Summary words",
    "summary_sentences": "Summary sentences",
    "novel_1grams": "Novel 1-grams, %",
    "novel_2grams": "Novel 2-grams, %",
    "tokens": "Tokens",
    "tokens_p75": "Tokens, 75th percentile",
    "tokens_p85": "Tokens, 85th percentile",
    "tokens_p99": "Tokens, 99th percentile",
}


def corpus_stats(
    documents: Iterable[Document], *, count_tokens: TokenCounter = count_words
) -> dict[str, Any]:
    """The FIGURES of a stream of documents. One that has nothing to count is None."""
    totals: defaultdict[str, float] = defaultdict(float)
    counts: defaultdict[str, int] = defaultdict(int)
    lengths = array("q")
    for document in documents:
        lengths.append(sum(count_tokens(sentence.text) for sentence in document.sentences))
        for key, value in {**_shape(document), **_summary(document), "tokens": lengths[-1]}.items():
            totals[key] += value
            counts[key] += 1

    figures: dict[str, float] = {key: total / counts[key] for key, total in totals.items()}
    figures.update(documents=len(lengths), summaries=counts["summary_words"])
    for percent in (75, 85, 99) if lengths else ():
        figures[f"tokens_p{percent}"] = int(np.percentile(lengths, percent, method="inverted_cdf"))
    return {key: figures.get(key) for key in FIGURES}


def _shape(document: Document) -> dict[str, float]:
    layout = layout_of(document)
    sentences, paragraphs = len(document.sentences), int(layout.paragraph[-1]) + 1
    sections = len(layout.top_titles) if layout.has_headings else 0
    return {
        "words": sum(count_words(sentence.text) for sentence in document.sentences),
        "sentences": sentences,
        "paragraphs": paragraphs,
        "sections": sections,
        "hi_depth": 4 if sections else 3 if paragraphs > 1 else 2,
        "hi_width": sentences / (sections or paragraphs),
    }


def _summary(document: Document) -> dict[str, float]:
    reference = reference_of(document)
    if not reference:
        return {}
    figures: dict[str, float] = {
        "summary_words": sum(map(count_words, reference)),
        "summary_sentences": len(reference),
    }
    body = _ngrams(sentence.text for sentence in document.sentences)
    for key, used, known in zip(("novel_1grams", "novel_2grams"), _ngrams(reference), body, strict=True):
        if used:
            figures[key] = 100 * len(used - known) / len(used)
    return figures


def _ngrams(sentences: Iterable[str]) -> tuple[set[object], set[object]]:
    unigrams: set[object] = set()
    bigrams: set[object] = set()
    for words in map(split_words, sentences):
        unigrams.update(words)
        bigrams.update(pairwise(words))
    return unigrams, bigrams

"""Features that follow from the scorer's scores: of the pool's sentences, and of their terms."""

from collections.abc import Iterator

import numpy as np

from nestsum.features.columns import Named
from nestsum.features.layout import GROUP_NAMES
from nestsum.features.lexical import Lexical
from nestsum.features.lexicon import UNKNOWN
from nestsum.support.arrays import Array, log_scaled

_FIFTHS = 5


def member_columns(lexical: Lexical, scores: Array, ranks: Array, members: Array) -> Iterator[Named]:
    terms, own = lexical.terms, scores[members]
    words = max(len(terms.tokens), 1)
    shares = np.bincount(lexical.layout.class_group, terms.lengths, len(GROUP_NAMES)) / words
    yield {
        "score": own * 3,
        "log_score": np.log(own + 1e-3) / 2 + 1,
        "relative_score": own / (scores.max() + 1e-6),
        "rank": log_scaled(ranks[members], 100),
        "word_count": log_scaled(words, 20_000) - 2,
        "vocabulary": log_scaled(terms.word_count, 4_000) - 2,
        "total_score": log_scaled(float(scores.sum()), 30) * 2,
        "scored_words": log_scaled(float(scores @ terms.lengths), 1_000),
        "top_section_count": log_scaled(len(lexical.layout.top_titles), 20),
        **{f"share_of_{name}": share for name, share in zip(GROUP_NAMES, shares, strict=True)},
    }


def term_columns(lexical: Lexical, scores: Array, ranks: Array, wanted: Array) -> Iterator[Named]:
    terms = lexical.terms
    size, sentence_count = len(wanted), len(scores)
    row_of = np.full(len(terms.keys), -1)
    row_of[wanted] = np.arange(size)
    held = row_of[terms.term] >= 0
    row, sentence, count = row_of[terms.term[held]], terms.sentence[held], terms.count[held]

    def most(values: Array) -> Array:
        result = np.zeros(size, values.dtype)
        np.maximum.at(result, row, values)
        return result

    def counts_by(groups: Array, group_count: int) -> Array:
        """[group_count, size] how often each term stands in each group of sentences."""
        return np.bincount(groups[sentence] * size + row, count, group_count * size).reshape(
            group_count, size
        )

    total = np.bincount(row, count, size)
    weighted = np.bincount(row, count * scores[sentence], size)
    first = sentence_count - 1 - most(sentence_count - 1 - sentence)
    first_word, second_word = row_of[terms.parts[wanted].T]
    idf = lexical.idf[wanted] / 4
    frequency, weight = log_scaled(total, 300) * 2, log_scaled(weighted * 4, 100) * 2
    own = {"rarity": idf, "frequency": frequency, "weight": weight}
    by_class = log_scaled(counts_by(lexical.layout.class_group, len(GROUP_NAMES)), 100) * 2
    by_fifth = log_scaled(counts_by(np.arange(sentence_count) * _FIFTHS // sentence_count, _FIFTHS), 100) * 2
    yield {
        "is_bigram": wanted >= terms.word_count,
        "is_number": terms.is_number[wanted],
        "in_title": lexical.in_title[wanted],
        "in_headings": lexical.in_headings[wanted],
        **{f"first_word_{name}": values[first_word] for name, values in own.items()},
        **{f"second_word_{name}": values[second_word] for name, values in own.items()},
        **own,
        "is_lone": total == 1,
        "density": log_scaled(total * 2000 / max(len(terms.tokens), 1)),
        "squared_weight": log_scaled(np.bincount(row, count * scores[sentence] ** 2, size) * 20, 100) * 2,
        "best_score": most(scores[sentence]) * 3,
        "best_rank": log_scaled(sentence_count - 1 - most(sentence_count - 1 - ranks[sentence])),
        "in_top_ten": log_scaled(np.bincount(row, ranks[sentence] < 10, size)) * 2,
        "first_place": log_scaled(first),
        "last_place": most(sentence) / sentence_count,
        **{f"in_{name}": counts for name, counts in zip(GROUP_NAMES, by_class, strict=True)},
        **{f"in_fifth_{number}": counts for number, counts in enumerate(by_fifth, 1)},
    }
    yield {
        "in_opening": log_scaled(np.bincount(row, sentence < 3, size)) * 3,
        "is_unknown": lexical.rows[wanted] == UNKNOWN,
    }

"""The coverage network's inputs: the best-scored sentences, and each term that they hold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nestsum.encoders.sentence_encoder import SentenceStates
from nestsum.features.analysis import Analysis
from nestsum.features.lexical import FEATURE_COUNT, GROUP_COUNT, OPENING_WORDS, Lexical
from nestsum.features.lexicon import PADDING, Lexicon
from nestsum.features.pool_states import pool_states
from nestsum.language.dependence import leans_on_previous
from nestsum.support.arrays import Array, Arrays, best_first, columns, log_scaled

SENTENCE_FEATURE_COUNT = FEATURE_COUNT + 9 + GROUP_COUNT
TERM_FEATURE_COUNT = 26 + GROUP_COUNT
THRESHOLDS = (1, 2, 3, 5, 8, 13, 21)
"""For each term, the network gives the chance that the summary holds it at least this many times."""
_STRETCHES = 5


@dataclass(frozen=True)
class Pool:
    sentences: Array
    """The members' indices in the document, in reading order."""
    terms: Array
    """The indices, among the document's terms, of those that a member holds."""
    counts: Array
    """[terms, members]"""
    inputs: Arrays


@dataclass(frozen=True)
class Pooler:
    size: int
    lexicon: Lexicon
    encoder: SentenceStates | None = None

    def pool(self, analysis: Analysis, scores: Array, extra: Sequence[int] = ()) -> Pool:
        """The best-scored sentences and `extra`, with the antecedents of those that lean on one."""
        best = {*best_first(scores)[: self.size].tolist(), *extra}
        antecedents = {index - 1 for index in best if index and leans_on_previous(analysis.texts[index])}
        members = sorted(best | antecedents)
        pool = _pool_of(analysis, self.lexicon, scores, np.array(members))
        if self.encoder:
            pool.inputs.update(pool_states(self.encoder, analysis, pool.sentences, pool.terms))
        return pool


def _pool_of(analysis: Analysis, lexicon: Lexicon, scores: Array, members: Array) -> Pool:
    terms, lexical = analysis.terms, analysis.lexical(lexicon)
    place = np.full(len(scores), -1)
    place[members] = np.arange(len(members))
    held = place[terms.sentence] >= 0
    pool_terms, row = np.unique(terms.term[held], return_inverse=True)
    counts = np.zeros((len(pool_terms), len(members)), np.int32)
    counts[row, place[terms.sentence[held]]] = terms.count[held]

    ranks = np.empty(len(scores), np.int64)
    ranks[best_first(scores)] = np.arange(len(scores))
    own_row = np.where(pool_terms < terms.word_count, PADDING, lexical.rows[pool_terms])
    inputs = {
        "mask": np.ones(len(members), np.bool_),
        "features": _sentence_features(analysis, lexical, scores, ranks, members),
        "title_class": analysis.layout.title_class[members].astype(np.int32),
        "opening_words": lexical.inputs["words"][members, :OPENING_WORDS],
        "term_features": _term_features(analysis, lexical, scores, ranks, pool_terms),
        "term_words": lexical.rows[terms.parts[pool_terms]].astype(np.int32),
        "term_bigram": own_row.astype(np.int32),
        "holds": counts > 0,
    }
    return Pool(members, pool_terms, counts, inputs)


def _sentence_features(
    analysis: Analysis, lexical: Lexical, scores: Array, ranks: Array, members: Array
) -> Array:
    terms, own = analysis.terms, scores[members]
    words = max(len(terms.tokens), 1)
    added = [
        own * 3,
        np.log(own + 1e-3) / 2 + 1,
        own / (scores.max() + 1e-6),
        log_scaled(ranks[members], 100),
        log_scaled(words, 20_000) - 2,
        log_scaled(terms.word_count, 4_000) - 2,
        log_scaled(float(scores.sum()), 30) * 2,
        log_scaled(float(scores @ terms.lengths), 1_000),
        log_scaled(len(analysis.layout.top_titles), 20),
        *np.bincount(lexical.class_group, terms.lengths, GROUP_COUNT) / words,
    ]
    return np.hstack([lexical.inputs["features"][members], columns(added, len(members))])


def _term_features(analysis: Analysis, lexical: Lexical, scores: Array, ranks: Array, wanted: Array) -> Array:
    terms = analysis.terms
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
    return columns(
        [
            wanted >= terms.word_count,
            terms.is_number[wanted],
            lexical.in_title[wanted],
            lexical.in_headings[wanted],
            *(values[part] for values in (idf, frequency, weight) for part in (first_word, second_word)),
            idf,
            frequency,
            weight,
            total == 1,
            log_scaled(total * 2000 / max(len(terms.tokens), 1)),
            log_scaled(np.bincount(row, count * scores[sentence] ** 2, size) * 20, 100) * 2,
            most(scores[sentence]) * 3,
            log_scaled(sentence_count - 1 - most(sentence_count - 1 - ranks[sentence])),
            log_scaled(np.bincount(row, ranks[sentence] < 10, size)) * 2,
            log_scaled(first),
            most(sentence) / sentence_count,
            *log_scaled(counts_by(lexical.class_group, GROUP_COUNT), 100) * 2,
            *log_scaled(counts_by(np.arange(sentence_count) * _STRETCHES // sentence_count, _STRETCHES), 100)
            * 2,
        ],
        size,
    )

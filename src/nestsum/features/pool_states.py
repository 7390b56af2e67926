"""What a pretrained encoder makes of a pool's sentences, and of each word in them."""

import numpy as np

from nestsum.encoders.sentence_encoder import SentenceStates
from nestsum.features.analysis import Analysis
from nestsum.features.terms import word_spans
from nestsum.support.arrays import Array, Arrays


def pool_states(encoder: SentenceStates, analysis: Analysis, members: Array, pool_terms: Array) -> Arrays:
    """`pool_terms` is sorted, so its words come first.

    A word's state is the mean over its places in the pool. It is zero if the encoder read none of them.
    """
    terms, texts = analysis.terms, [analysis.texts[index] for index in members]
    states = encoder.token_states(texts)
    word_count = int(np.count_nonzero(pool_terms < terms.word_count))
    sums = np.zeros((max(word_count, 1), states[0].shape[1]), np.float32)
    places = np.zeros(len(sums), np.float32)
    ends = np.cumsum(terms.lengths)
    for index, text, own, tokens in zip(members, texts, states, encoder.token_offsets(texts), strict=True):
        spans = word_spans(text)
        words = np.searchsorted(pool_terms, terms.tokens[ends[index] - len(spans) : ends[index]])
        overlaps = (tokens[:, 0] < spans[:, 1:]) & (tokens[:, 1] > spans[:, :1])
        is_read = overlaps.any(axis=1)
        pieces = overlaps[is_read].astype(np.float32)
        np.add.at(sums, words[is_read], pieces @ own / pieces.sum(axis=1, keepdims=True))
        np.add.at(places, words[is_read], 1)
    return {
        "vectors": np.array([own.mean(axis=0) for own in states]),
        "word_states": sums / np.maximum(places, 1)[:, None],
        "term_parts": np.searchsorted(pool_terms, terms.parts[pool_terms]).astype(np.int32),
    }

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nestsum import Document
from nestsum.evaluation.oracle import greedy_oracle
from nestsum.features.analysis import Analysis
from nestsum.features.terms import terms_of
from nestsum.settings import LabelConfig
from nestsum.training.data.labels import Reference, sentence_labels

SENTENCES = st.lists(
    st.lists(st.sampled_from("abcdef"), min_size=1, max_size=6).map(" ".join), min_size=1, max_size=6
)


def objective(sentences, reference):
    total = 0.0
    for grams in (list, pairwise):
        ours, theirs = (
            Counter(g for text in side for g in grams(text.split())) for side in (sentences, reference)
        )
        total += (ours & theirs).total() / max(ours.total() + theirs.total(), 1)
    return total


@given(SENTENCES, SENTENCES)
def test_the_oracle_matches_a_plain_greedy_search(sentences, reference):
    chosen = []
    while rest := [index for index in range(len(sentences)) if index not in chosen]:
        best = max(rest, key=lambda index: objective([sentences[i] for i in (*chosen, index)], reference))
        before, after = (
            objective([sentences[i] for i in picks], reference) for picks in (chosen, [*chosen, best])
        )
        if after <= before:
            break
        chosen.append(best)
    assert greedy_oracle(sentences, reference) == sorted(chosen)


def test_the_oracle_keeps_to_its_cap():
    assert greedy_oracle(["a b", "x y", "c d e"], ["a b", "c d e"], max_sentences=1) == [2]


def test_labels():
    analysis = Analysis(Document.from_sentences(["a b c", "x y", "a b z"]))
    reference = Reference(["a b c"], terms_of(["a b c"]))
    assert sentence_labels(analysis, reference, LabelConfig()).tolist() == [1, 0, 0]
    soft = sentence_labels(analysis, reference, LabelConfig(kind="soft"))
    assert soft.round(4).tolist() == pytest.approx([0.5 + 2 / 11, 0, 1 / 11], abs=1e-4)
    # The second oracle starts from "a b z", and then adds the exact match.
    assert sentence_labels(analysis, reference, LabelConfig(oracles=2)).tolist() == [1, 0, 0.5]

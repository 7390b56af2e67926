from collections import Counter
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rouge_score import tokenizers

from nestsum.features.lexicon import UNKNOWN, Lexicon, count_lexicon
from nestsum.features.terms import terms_of

WORDS = st.sampled_from(
    ["The", "the", "gate", "gates,", "opened", "opening", "3.5", "well-kept", "(a)", "--"]
)
SENTENCES = st.lists(st.lists(WORDS, max_size=8).map(" ".join), min_size=1, max_size=6)


def rouge_terms(sentences):
    counts = Counter()
    for sentence in sentences:
        words = tokenizers.DefaultTokenizer(use_stemmer=True).tokenize(sentence)
        counts.update([*words, *pairwise(words)])
    return counts


@given(SENTENCES, SENTENCES)
def test_terms_overlap_as_rouge_counts_it(first, second):
    terms = terms_of(first)
    assert sorted(terms.total()) == sorted(rouge_terms(first).values())
    overlap = np.minimum(terms.total(), terms.counts_in(terms_of(second))).sum()
    assert overlap == (rouge_terms(first) & rouge_terms(second)).total()


@given(st.text(st.characters(max_codepoint=127)))
def test_a_foreign_letter_does_not_change_the_other_words(text):
    plain, mixed = terms_of([text]), terms_of([f"{text} é"])
    assert plain.keys[plain.tokens].tolist() == mixed.keys[mixed.tokens].tolist()[:-1]


def test_words_of_other_scripts():
    assert terms_of(["果园结霜了。", "बगीचे में पाला पड़ा।", "Café déjà ouvert"]).lengths.tolist() == [5, 4, 3]


def test_numbers_are_marked():
    terms = terms_of(["In 1990 rain fell"])
    assert terms.is_number[terms.tokens].tolist() == [0, 1, 0, 0]


def test_the_lexicon_knows_common_terms_and_survives_saving(tmp_path):
    documents = [terms_of([f"red apple {'pie' if number < 3 else number}"]) for number in range(7)]
    count_lexicon([("en", terms) for terms in documents], words=10, bigrams=10).save(tmp_path / "lexicon.npz")
    lexicon = Lexicon.load(tmp_path / "lexicon.npz")
    terms = terms_of(["apples pie quince"])
    rows = lexicon.rows_of(terms)[terms.tokens]
    assert rows[2] == UNKNOWN
    assert np.allclose(lexicon.idf[rows], np.log([8 / 7, 8 / 3, 8]))

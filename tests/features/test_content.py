import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from nestsum.features.content import content_columns
from nestsum.features.terms import terms_of

WORDS = ["gate", "lock", "barge", "rope", "tide", "quay", "mast", "keel"]


@given(st.lists(st.sets(st.sampled_from(WORDS), max_size=5), min_size=1, max_size=14))
def test_the_nearest_sentences_are_those_with_the_highest_cosine(sentences):
    terms = terms_of([" ".join(sorted(words)) for words in sentences])
    ones = np.ones(len(terms.keys))
    found = content_columns(terms, ones, ones, ones, np.zeros(len(sentences), int))

    def cosines(own, others):
        return [len(own & other) / max(len(own) * len(other), 1) ** 0.5 for other in others]

    for place, own in enumerate(sentences):
        earlier, later = cosines(own, sentences[:place]), cosines(own, sentences[place + 1 :])
        expected = [max([0, *earlier, *later]), max([0, *earlier]), [*later, 0][0]]
        given_values = [found[name][place] / 2 for name in ("nearest", "nearest_earlier", "like_next")]
        assert np.allclose(given_values, expected, atol=1e-5)

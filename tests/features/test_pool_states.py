import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tiny_encoders import VOCABULARY, WIDTH, write_published

import nestsum
from nestsum.encoders.sentence_encoder import OnnxEncoder
from nestsum.features.analysis import Analysis
from nestsum.features.pool_states import pool_states
from nestsum.features.terms import terms_of, word_spans
from nestsum.settings import OnnxEncoderConfig

TEXT = "The geese sat on a wall. We saw that owls flew south. The owls and rooks sat."


@given(st.text(st.one_of(st.characters(), st.sampled_from("aZ9 _-İß語क"))))
def test_there_is_a_span_for_each_counted_word(text):
    assert len(word_spans(text)) == terms_of([text]).lengths[0]


def test_a_term_points_at_the_states_of_its_words(tmp_path):
    table = write_published(tmp_path)
    config = OnnxEncoderConfig(name=str(tmp_path), file="model.onnx", width=WIDTH, max_tokens=7)
    analysis = Analysis(nestsum.read_text(TEXT))
    terms, members = analysis.terms, np.array([1, 2])
    pool_terms = np.unique(terms.term[terms.sentence > 0])
    inputs = pool_states(OnnxEncoder(config), analysis, members, pool_terms)

    def states_of(phrase):
        place = terms.keys[pool_terms].tolist().index(terms_of([phrase]).keys[-1])
        return inputs["word_states"][inputs["term_parts"][place]]

    def rows(*words):
        return table[[VOCABULARY[word] for word in words]]

    assert states_of("rooks") == pytest.approx(rows("rooks", "rooks"))
    assert states_of("owls flew") == pytest.approx(rows("owls", "flew"))
    assert not states_of("south").any(), "it is past max_tokens"
    assert inputs["vectors"][1] == pytest.approx(
        rows("<s>", "The", "owls", "and", "rooks", "sat", "</s>").mean(axis=0), abs=1e-6
    )

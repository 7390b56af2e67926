import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from samples import document_of

from nestsum.features.analysis import Analysis
from nestsum.features.layout import CLASS_NAMES, layout_of
from nestsum.features.lexicon import count_lexicon
from nestsum.features.pool import Pooler
from nestsum.settings import CoverageConfig, LexicalConfig


def test_subsections_count_under_their_top_level_section():
    layout = layout_of(
        document_of(
            ("Introduction", 1, [["a", "b"]]),
            ("Methods", 1, []),
            ("Sites", 2, [["c"], ["d"]]),
            ("Soil", 2, [["e"]]),
            ("Odds and ends", 1, []),
            ("Concluding remarks", 2, [["f"]]),
        )
    )
    assert layout.hierarchical_position().tolist() == [[0, 0], [0, 1], [1, 0], [1, 1], [1, 2], [2, 0]]
    assert [CLASS_NAMES[index] for index in layout.title_class] == [
        *["introduction"] * 2,
        *["method"] * 3,
        "conclusion",
    ]


def test_paragraphs_stand_in_for_missing_headings():
    layout = layout_of(document_of(("", 1, [["a", "b"], ["c"]])))
    assert layout.hierarchical_position().tolist() == [[0, 0], [0, 1], [1, 0]]


def test_one_heading_over_all_the_others_is_not_a_section():
    layout = layout_of(document_of(("A report", 1, []), ("Aims", 2, [["a"]]), ("Results", 2, [["b"]])))
    assert layout.top_titles == ["Aims", "Results"]


def test_windows_are_cut_at_a_section_nearby():
    document = document_of(("One", 1, [["a"] * 4] * 11), ("Two", 1, [["b"] * 4] * 14))
    assert layout_of(document).windows(80) == [slice(0, 44), slice(44, 100)]


SECTIONS = st.lists(
    st.tuples(
        st.sampled_from(["", "Results", "Gates"]),
        st.integers(1, 3),
        st.lists(
            st.lists(st.text("ab 1.é?", min_size=1).filter(str.strip), min_size=1, max_size=5), max_size=3
        ),
    ),
    min_size=1,
    max_size=5,
).filter(lambda sections: any(paragraphs for _, _, paragraphs in sections))


@given(SECTIONS, st.integers(1, 12))
def test_windows_hold_every_sentence_once(sections, size):
    document = document_of(*sections)
    indices = list(range(len(document.sentences)))
    windows = [indices[window] for window in layout_of(document).windows(size)]
    assert [index for window in windows for index in window] == indices
    assert all(0 < len(window) <= size for window in windows)


@given(SECTIONS)
def test_features_are_finite_for_any_document(sections):
    analysis = Analysis(document_of(*sections))
    lexicon = count_lexicon([("en", analysis.terms)] * 3, words=5, bigrams=5)
    count = len(analysis.texts)
    features = analysis.lexical(lexicon).features.table(LexicalConfig().features)
    pool = Pooler(CoverageConfig(pool=4), LexicalConfig(), lexicon).pool(
        analysis, np.linspace(0.9, 0.1, count)
    )
    assert features.shape == (count, 60)
    assert pool.inputs["features"].shape == (min(count, 4), 75)
    assert pool.inputs["term_features"].shape == (len(pool.terms), 32)
    assert all(np.isfinite(array).all() for array in (features, *pool.inputs.values()))

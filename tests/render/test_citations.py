import pytest
from hypothesis import given
from hypothesis import strategies as st

from nestsum.render.citations import without_citations


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        ("Frost kills buds [3].", "Frost kills buds."),
        ("Frost kills buds [3, 5–7], and leaves [8]-[10] too.", "Frost kills buds, and leaves too."),
        ("Frost kills buds.[12][13][citation needed]", "Frost kills buds."),
        ("[4] Frost kills buds.", "Frost kills buds."),
        ("Losses rose by 30% [12].", "Losses rose by 30%."),
        ("It froze in 2019 [1, 2] and later.", "It froze in 2019 and later."),
        ("Frost kills buds (Ames et al., 2019; van Dijk & O’Neil, 2020a, b).", "Frost kills buds."),
        ("Frost (e.g., Émile and Bo 1998, p. 4) kills buds [Ames, 2001].", "Frost kills buds."),
        ("Two sorts (Cox [10], Gala [4]) froze.", "Two sorts (Cox, Gala) froze."),
        ("It froze in its native range (Ames‐Bo, 1943).", "It froze in its native range."),
        ("Frost kills buds (3, 4).", "Frost kills buds."),
        ("Frost kills buds.12,14", "Frost kills buds."),
        ("Frost kills,¹² and hail bruises.³", "Frost kills, and hail bruises."),
    ],
)
def test_markers_are_hidden(sentence, shown):
    assert without_citations(sentence) == shown


@pytest.mark.parametrize(
    "sentence",
    [
        "Scores lie in [0, 1].",
        "We tried the range [2, 8].",
        "We follow the method of [3] closely.",
        "[3] showed that frost kills.",
        "The median age was 54 [48–61] years.",
        "The mean age was 54 (12).",
        "Yield rose (95% CI [12, 15]).",
        "Read x[1] and row_sums[2] first.",
        "We compared pruned trees (40) and wild ones (12).",
        "We counted the trees (1,200).",
        "The pickers were adults (18-65).",
        "It is (1) cold and (2) dry.",
        "This follows from Eq. (4).",
        "The trial ended early (March 2019).",
        "Buds died (Figure 2; n = 2019).",
        "Ames (2019) counted buds.",
        "The plot covers 40 m².",
        "It grows as O(1).",
        "The value was 3.14",
        "Older work, e.g., [35, 33], agrees.",
        "Buds died (Table 1, [11]).",
        "[12]",
    ],
)
def test_data_and_grammar_stay(sentence):
    assert without_citations(sentence) == sentence


@given(
    st.lists(st.sampled_from(["buds", "Ames", " ", "[", "]", "(", ")", "12", ", ", "2019", "."])).map("".join)
)
def test_hiding_only_ever_removes(sentence):
    remaining = iter(sentence)
    assert all(character in remaining for character in without_citations(sentence).replace(" ", ""))

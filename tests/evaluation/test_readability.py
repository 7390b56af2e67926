import pytest

from nestsum.evaluation.readability import leans_on_absent, points_at_figure, repeated_bigrams


@pytest.mark.parametrize(
    ("text", "leans"),
    [
        ("These buds died.", True),
        ("HOWEVER, some lived.", True),
        ("in addition , some lived .", True),
        ("It is cold.", True),
        ("This workshop froze.", True),
        ("It is well known that buds freeze.", False),
        ("This trial counted buds.", False),
        ("Items froze.", False),
        ("Buds, however, lived.", False),
    ],
)
def test_which_openings_lean(text, leans):
    assert leans_on_absent(text, 5, {2, 5}) is leans


def test_a_sentence_does_not_lean_after_its_predecessor_or_at_the_start():
    assert not leans_on_absent("These buds died.", 5, {4, 5})
    assert not leans_on_absent("These buds died.", 0, {0})


@pytest.mark.parametrize(
    "text",
    [
        "Buds died (Fig. 2a).",
        "see figs . 3 and 4",
        "Table S1 has more.",
        "See Table IV.",
        "The figure below fits.",
    ],
)
def test_pointing_at_a_figure(text):
    assert points_at_figure(text)


@pytest.mark.parametrize(
    "text",
    [
        "That figure is high.",
        "The table is laid.",
        "Stable 3 burned.",
        "The fight at 3.",
        "The figure I gave.",
    ],
)
def test_other_figures_and_tables(text):
    assert not points_at_figure(text)


def test_only_pairs_from_an_earlier_sentence_count_as_repeated():
    assert repeated_bigrams(["Late frost, late frost.", "The LATE frost came."]) == (1, 6)

import pytest

from nestsum.language.dependence import leans_on_previous, points_at_figure


@pytest.mark.parametrize(
    "sentence",
    [
        "These trees grew faster.",
        "however , the soil stayed dry .",
        "As a result, the crews came less often.",
        "To test this idea, we dug twelve trenches.",
        "Taken together, these results favour trenches.",
        "The latter died first.",
        "“She was right about the limes.”",
        "Their roots reached the drain.",
        "It dried out in six days.",
    ],
)
def test_leaning_sentences(sentence):
    assert leans_on_previous(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "This study compares two kinds of pit.",
        "In this paper, we compare two kinds of pit.",
        "It is well known that limes dislike drought.",
        "Heat killed the limes, but the maples lived.",
        "So-called tree pits hold little soil.",
        "Italy plants more limes than maples.",
    ],
)
def test_sentences_that_stand_alone(sentence):
    assert not leans_on_previous(sentence)


def test_figures_and_tables():
    assert all(map(points_at_figure, ["Limes died (Fig. 2a).", "See Table S1.", "figure 3 shows it"]))
    assert not any(map(points_at_figure, ["The water table fell by 2 m.", "A stable 3% survived."]))

import numpy as np
import pytest

from nestsum.features.terms import terms_of
from nestsum.scoring.coverage import MAX_COUNT, Forecast
from nestsum.selection.coverage import rank_by_coverage


def forecast_of(texts, reference):
    """A forecast that knows the reference for certain."""
    terms, wanted = terms_of(texts), terms_of([reference])
    counts = np.zeros((len(terms.keys), len(texts)), int)
    counts[terms.term, terms.sentence] = terms.count
    return Forecast(
        sentences=np.arange(len(texts)),
        lengths=terms.lengths,
        salience=np.zeros(len(texts)),
        counts=counts,
        expected_matches=np.minimum(terms.counts_in(wanted)[:, None], np.arange(MAX_COUNT + 1.0)),
        reference_length=len(wanted.tokens),
    )


def ranked(texts, reference, **options):
    return rank_by_coverage(forecast_of(texts, reference), texts, **options)


def test_a_point_is_not_made_twice_and_selection_stops_by_itself():
    texts = [
        "frost killed the blossom",
        "frost killed the blossom overnight",
        "cider costs more",
        "owls hunt mice",
    ]
    picks, length = ranked(texts, "frost killed the blossom and cider costs more")
    assert (picks[:2], length) == ([0, 2], 2)
    assert sorted(picks) == [0, 1, 2, 3]


def test_picks_complete_what_must_be_kept():
    texts = ["frost killed the blossom", "frost killed the blossom overnight", "cider costs more"]
    assert ranked(texts, "frost killed the blossom and cider costs more", keep=[1])[0][:2] == [1, 2]


def test_a_sentence_that_stands_alone_beats_a_slightly_better_one_that_leans():
    texts = [
        "owls hunt mice",
        "These frosts killed the apple blossom",
        "Spring frosts killed the apple blossom",
    ]
    assert ranked(texts, "these frosts killed the apple blossom in spring")[0][0] == 2


def test_an_antecedent_comes_along():
    texts = ["cider costs more", "owls hunt mice", "frost came late", "It killed the apple blossom"]
    picks, _ = ranked(texts, "frost came and it killed the apple blossom so cider costs")
    assert set(picks[:2]) == {2, 3}


@pytest.mark.parametrize(
    "fragment", ["Late frost and apple blossom.", "Late frost and apple blossom in the valley:"]
)
def test_a_sentence_beats_a_slightly_better_fragment(fragment):
    texts = [
        fragment,
        "A late frost killed apple blossom in our valley.",
        "Owls hunt mice in the barn by night.",
    ]
    assert ranked(texts, "late frost and apple blossom in the valley")[0][0] == 1

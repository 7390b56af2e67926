from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nestsum.features.terms import terms_of
from nestsum.model.coverage import MAX_COUNT, Forecast
from nestsum.selection.coverage import rank_by_coverage
from nestsum.selection.objective import LEANING_PENALTY, LENGTH_SCALE, Objective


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
    return rank_by_coverage(Objective(forecast_of(texts, reference), texts, "en"), **options)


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


def test_a_long_first_pick_gives_way_to_shorter_ones_that_say_the_same():
    texts = [
        "we hear that frost killed the blossom and cider costs more",
        "late frost killed the blossom overnight",
        "cider costs more this autumn",
    ]
    picks, length = ranked(texts, "late frost killed the blossom overnight cider costs more this autumn")
    assert sorted(picks[:length]) == [1, 2]
    assert picks[2] == 0


phrases = st.lists(st.sampled_from(["frost", "cider", "owls", "mice", "these"]), min_size=1, max_size=6)
documents = st.lists(phrases.map(" ".join), min_size=1, max_size=7)
references = st.lists(phrases.map(" ".join), min_size=1, max_size=3).map(" ".join)


def worth_by_counting(texts, reference, chosen):
    def bag(text):
        return Counter(text.split()) + Counter(pairwise(text.split()))

    wanted = bag(reference)
    matches = (sum((bag(texts[index]) for index in chosen), Counter()) & wanted).total()
    for index in chosen:
        if index and texts[index].startswith("these") and index - 1 not in chosen:
            matches -= LEANING_PENALTY * (bag(texts[index]) & wanted).total()
    words = sum(len(texts[index].split()) for index in chosen)
    return matches / (words + LENGTH_SCALE * len(reference.split()))


@given(documents, references, st.data())
def test_the_objective_agrees_with_plain_counting(texts, reference, data):
    everything = range(len(texts))
    chosen = data.draw(st.sets(st.sampled_from(everything)))
    objective = Objective(forecast_of(texts, reference), texts, "en")
    (matches,), (length,), (gains,) = objective.standing(np.isin([everything], list(chosen)))
    assert matches / length == pytest.approx(worth_by_counting(texts, reference, chosen))
    for index in set(everything) - chosen:
        worth = (matches + gains[index]) / (length + objective.lengths[index])
        assert worth == pytest.approx(worth_by_counting(texts, reference, chosen | {index}))


@given(documents, references, st.data())
def test_no_change_of_one_sentence_improves_the_summary(texts, reference, data):
    everything = range(len(texts))
    keep = data.draw(st.lists(st.sampled_from(everything), unique=True, max_size=2))
    picks, length = ranked(texts, reference, keep=keep)
    assert picks[: len(keep)] == keep
    assert sorted(picks) == list(everything)
    summary = set(picks[:length])
    worth = worth_by_counting(texts, reference, summary)
    for removed in [None, *(summary - set(keep))]:
        for added in [None, *everything]:
            if changed := (summary - {removed} | {added}) - {None}:
                assert worth_by_counting(texts, reference, changed) <= worth + 1e-6


def test_the_search_ends_on_a_forecast_that_is_not_a_number():
    texts = ["frost killed the blossom", "cider costs more"]
    forecast = replace(forecast_of(texts, "frost"), reference_length=np.nan)
    assert rank_by_coverage(Objective(forecast, texts, "en"))[1] == 1


@pytest.mark.parametrize("label", ["Cold snap", "Yeah."])
def test_a_label_is_not_brought_along_to_explain_a_connective(label):
    leaning = "But a late frost killed most of the blossom in the lower orchard within one night."
    texts = ["Owls hunt mice along the hedge for the whole of the winter.", label, leaning]
    picks, length = rank_by_coverage(
        Objective(forecast_of(texts, f"{leaning} {texts[0]} " * 3), texts, "en", {})
    )
    assert sorted(picks[:length]) == [0, 2]


def test_past_the_best_summary_a_sentence_with_a_point_can_come_before_a_short_one_with_none():
    texts = [
        "Frost killed most of the apple blossom in April.",
        "Photo by a reader.",
        "Growers who met on Monday in the hall of the old market said that cider would cost more.",
    ]
    objective = Objective(forecast_of(texts, f"{texts[0]} Cider will cost more."), texts, "en", {})
    assert rank_by_coverage(objective) == ([0, 1, 2], 1)
    assert rank_by_coverage(objective, then_by_yield=True) == ([0, 2, 1], 1)


def test_balanced_selection_prefers_the_opening_to_a_later_sentence_that_is_nearly_as_good():
    texts = [
        "By the news desk",
        "A late frost killed most of the apple blossom in the valley.",
        "The late frost killed most of the apple blossom, they said.",
    ]
    forecast = forecast_of(texts, "late frost killed most of the apple blossom")
    assert rank_by_coverage(Objective(forecast, texts, "en"))[0][0] == 2
    assert rank_by_coverage(Objective(forecast, texts, "en", has_lead=True))[0][0] == 1

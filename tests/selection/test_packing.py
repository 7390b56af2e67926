"""A budget of words or tokens gets the best set that fits, on forecasts of our own."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import nestsum
from nestsum.model.coverage import MAX_COUNT, Forecast
from nestsum.selection.objective import Objective
from nestsum.selection.packing import packed

SENTENCE = "A plain sentence of eight words stands here."


def objective_of(worths, sizes, needs=None):
    """Each sentence holds one term of its own."""
    count = len(worths)
    matches = np.minimum(np.arange(MAX_COUNT + 1), 1) * np.array(worths, float)[:, None]
    forecast = Forecast(
        np.arange(count), np.array(sizes), np.zeros(count), np.eye(count, dtype=int), matches, 50
    )
    return Objective(forecast, [SENTENCE] * count, "en", needs)


def pack(worths, sizes, limit, needs=None, keep=()):
    return packed(objective_of(worths, sizes, needs), np.array(sizes), limit, keep)


def test_a_sentence_that_fills_the_room_replaces_a_denser_one_that_wastes_it():
    assert pack([6, 9], [10, 20], limit=20) == [1]
    assert pack([6, 9], [10, 20], limit=30) == [0, 1]


def test_room_is_left_empty_rather_than_padded():
    assert pack([10, 0.5], [10, 10], limit=20) == [0]


def test_a_sentence_comes_with_the_one_that_it_needs_or_not_at_all():
    assert pack([1, 12, 4], [10, 10, 10], limit=20, needs={1: 0}) == [0, 1]
    assert pack([1, 12, 4], [10, 10, 10], limit=10, needs={1: 0}) == [2]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.floats(0, 20), st.integers(1, 40)), min_size=1, max_size=12), st.integers(0, 100)
)
def test_the_set_fits_and_starts_with_what_is_kept(sentences, room):
    worths, sizes = zip(*sentences, strict=True)
    picks = pack(worths, sizes, sizes[0] + room, keep=[0])
    assert picks[0] == 0
    assert len(set(picks)) == len(picks)
    assert sum(sizes[pick] for pick in picks) <= sizes[0] + room


def test_a_large_budget_reaches_past_the_usual_pool():
    rivers = ["Aire", "Calder", "Derwent", "Eden", "Foss", "Greta", "Hull", "Irwell", "Kent", "Lune"]
    works = ["bridge", "weir", "mill", "lock", "ferry", "quay", "ford", "dam", "tannery", "brewery", "forge"]
    text = "\n\n".join(
        f"The council rebuilt the {work} on the {river} last spring." for river in rivers for work in works
    )
    assert 560 < len(nestsum.summarize(text, words=600).text.split()) <= 600

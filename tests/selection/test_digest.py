"""Books and manuals, built of chapters whose words tell which chapter a sentence is from."""

from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nestsum import read_text, summarize
from nestsum.features.analysis import Analysis
from nestsum.selection.books import digest_length
from nestsum.selection.stretches import Divisions

THINGS = ["pump", "valve", "boiler", "gauge", "filter", "hose", "tank", "burner", "flue", "drain", "seal"]
VERBS = ["protects", "feeds", "warms", "drains", "loads", "steadies", "follows"]


def prose(random, sentences):
    def sentence():
        first, second, third = random.sample(THINGS, 3)
        verb, bay = random.choice(VERBS), random.randrange(999)
        return f"The {first} {verb} the {second} near the {third} in bay {bay}."

    rows = [sentence() for _ in range(sentences)]
    return "\n\n".join(" ".join(rows[start : start + 5]) for start in range(0, sentences, 5))


def book(sizes, titles=None):
    """Each sentence has 11 words."""
    random = Random(0)
    titles = titles or [f"Plant room {number}" for number in range(len(sizes))]
    parts = [f"## {title}\n\n{prose(random, size)}" for title, size in zip(titles, sizes, strict=True)]
    return read_text("# Upkeep\n\n" + "\n\n".join(parts))


def chapters_of(summary):
    return {sentence.section[-1] for sentence in summary.sentences}


def tenths_of(summary):
    return {10 * sentence.index // len(summary.all_sentences) for sentence in summary.sentences}


@pytest.fixture(scope="module")
def uneven():
    return book([20, 1500, 30, 600, 15, 400])


def test_a_book_gets_a_sentence_from_every_chapter_and_tenth(uneven):
    summary = summarize(uneven)
    assert len(chapters_of(summary)) == 6
    assert len(tenths_of(summary)) == 10
    assert 17 <= len(summary.sentences) <= 24
    assert not summary.warnings


def test_a_budget_spans_a_book_and_holds_the_shorter_summary(uneven):
    five, eight = summarize(uneven, sentences=5), summarize(uneven, sentences=8)
    assert (len(five.sentences), len(tenths_of(five))) == (5, 5)
    assert {one.index for one in five.sentences} < {one.index for one in eight.sentences}


def test_a_book_with_no_headings_or_hundreds_of_them_gets_as_short_a_digest():
    for document in (read_text(prose(Random(0), 2400)), book([12] * 200)):
        summary = summarize(document, keep=[7])
        assert len(tenths_of(summary)) == 10
        assert 7 in [sentence.index for sentence in summary.sentences]
        assert len(summary.sentences) <= 21


def test_a_manual_gets_a_digest_and_a_paper_of_its_length_does_not():
    sizes = [70] * 12
    assert len(chapters_of(summarize(book(sizes)))) == 12
    titles = [f"{name} {number}" for name in ("Methods", "Results", "Discussion") for number in range(4)]
    assert len(chapters_of(summarize(book(sizes, titles)))) < 12


def test_a_digest_grows_slowly():
    assert [digest_length(words) for words in (10_000, 100_000, 1_000_000)] == [12, 28, 71]


def test_a_word_budget_is_shared_among_the_sections():
    long = "The inspector " + "and the fitter " * 12 + "signed the log of room {}."
    short = "The crew cleaned the whole of room {} on Monday."
    text = "".join(f"# Room {n}\n\n{long.format(n)} {short.format(n)}\n\n" for n in range(4))
    summary = summarize(read_text(text), model="lead", per_section=True, words=75)
    assert [len(sentence.text.split()) for sentence in summary.sentences] == [44, 10, 10, 10]
    assert not summary.warnings


def test_the_sections_that_a_budget_cannot_hold_are_named():
    summary = summarize(book([5, 20, 10, 15]), per_section=True, words=25)
    assert chapters_of(summary) == {"Plant room 1", "Plant room 3"}
    assert summary.warnings == ('the budget has no room for "Plant room 0", "Plant room 2": allow more',)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.integers(1, 30), min_size=1, max_size=6), st.integers(1, 40))
def test_stretches_hold_each_sentence_once(sizes, count):
    document = book(sizes)
    divisions = Divisions(Analysis(document))
    runs = divisions.stretches(divisions.whole, count)
    assert len(runs) <= count
    assert all(before.stop == after.start for before, after in pairwise(runs))
    parts = [part.document.sentences for part in divisions.analyses(runs)]
    assert [len(part) for part in parts] == [len(run) for run in runs]
    assert sum(parts, ()) == document.sentences

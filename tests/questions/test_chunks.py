"""Merging retrieved chunks, and the text for a prompt."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nestsum
from nestsum import Summarizer
from nestsum.render import format_summary

merge = Summarizer().merge
WHOLE = "The refund window is 30 days for all orders that were placed online."
SENTENCES = ["We sell walking boots and rucksacks.", WHOLE, "Our office is above the old market in Leeds."]
TEXT = " ".join(SENTENCES)
TABLE = "| Plan | Price |\n| --- | --- |\n| Basic | $5 |\n| Team | $49 |\n"


def texts(summary):
    return [sentence.text for sentence in summary.sentences]


@pytest.mark.parametrize("query", [None, "refund"])
def test_a_chunk_with_no_prose_keeps_its_number_and_fails_nothing(query):
    summary = merge(["", " \n", TABLE, "```\nx = 1", WHOLE], query=query)
    assert [(sentence.source, sentence.text) for sentence in summary.sentences] == [("5", WHOLE)]
    assert len(summary.documents) == 5
    assert summary.warnings[0] == "1: it has no sentences, and adds nothing"


@pytest.mark.parametrize("options", [{}, {"words": 5}, {"sentences": 2}, {"query": "refund", "words": 5}])
def test_chunks_that_are_all_empty_give_an_empty_summary(options):
    assert merge(["", "\n"], **options).sentences == ()


def test_a_table_chunk_answers():
    assert texts(merge([WHOLE, TABLE], query="Team price", sentences=1)) == ["Plan: Team; Price: $49"]


START, END = TEXT.index(WHOLE), TEXT.index(WHOLE) + len(WHOLE)


@given(st.integers(5, END - 14), st.integers(14, 70), st.booleans(), st.sampled_from([None, "refund window"]))
def test_an_overlap_gives_each_sentence_once_and_whole(start, overlap, is_reversed, query):
    chunks = [TEXT[: start + overlap], TEXT[start:]][:: -1 if is_reversed else 1]
    summary = merge(chunks, query=query, sentences=9)
    assert sorted(texts(summary)) == sorted(SENTENCES)
    for sentence in summary.sentences:
        assert (
            summary.documents[int(sentence.source) - 1].text[sentence.start : sentence.end] == sentence.text
        )


@pytest.mark.parametrize("step", [1, -1])
def test_a_sentence_may_run_through_several_chunks(step):
    chunks = [TEXT[start : start + 40] for start in range(10, 100, 20)]
    assert texts(merge(chunks[::step], query="refund window")) == [WHOLE]


@pytest.mark.parametrize("options", [{}, {"sentences": 2}, {"query": "How long is the refund window?"}])
@pytest.mark.parametrize("ending", ["14 days", "not 30 days", "30 weeks", "two weeks"])
def test_sources_that_disagree_both_appear(options, ending):
    claim, other = "The refund window is 30 days.", f"The refund window is {ending}."
    chunks = [f"{claim} A refund needs a receipt.", f"{other} We sell shoes.", claim]
    found = texts(merge(chunks, **options))
    assert (found.count(claim), found.count(other)) == (1, 1)


def test_sources_may_disagree_on_a_name():
    claims = ["The annual meeting is held in Ghent.", "The annual meeting is held in Lille."]
    chunks = [f"{claims[0]} The meeting elects a board.", f"Tea is free. {claims[1]}"]
    assert texts(merge(chunks, sentences=2)) == claims


def test_a_source_may_disagree_in_its_own_words():
    claims = ["The refund window is 30 days.", "You have 14 days to ask for a refund."]
    chunks = [*claims, "Shipping takes 5 days.", "A refund needs 2 signatures."]
    assert texts(merge(chunks, query="How long is the refund window?")) == claims


def test_a_short_sentence_is_no_fragment_of_its_denial():
    assert len(merge(["允许吸烟。", "不允许吸烟。"], sentences=2).sentences) == 2


GUIDE = """# Relay

## Linux

Restart the daemon. Then restart your shell.

## Windows

Restart the computer.
"""


def test_the_cited_text_names_each_place_once():
    summary = merge(
        [nestsum.read_text(GUIDE, id="guide.md"), "Never restart at noon."], query="restart", cite=True
    )
    assert summary.text.splitlines() == [
        "[guide.md, Linux] Restart the daemon. Then restart your shell.",
        "[guide.md, Windows] Restart the computer.",
        "[2] Never restart at noon.",
    ]
    assert format_summary(summary) == summary.text


@pytest.mark.parametrize("tokens", range(20, 110, 15))
def test_labels_count_inside_a_token_budget(tokens):
    document = nestsum.read_text(GUIDE, id="guide.md")
    summary = nestsum.summarize(document, query="restart", cite=True, tokens=tokens, count_tokens=len)
    assert summary.tokens == len(summary.text) <= tokens
    assert bool(summary.sentences) == (tokens >= len("[guide.md, Linux] Restart the daemon."))

"""The Python interface, with the shipped default model."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import ORCHARD, ORCHARD_SENTENCES, document_of

import nestsum
from nestsum import BudgetError, Document, InputError, OptionError, Summarizer, summarize

EXAMPLE = Path(__file__).parent.parent / "examples" / "street-trees.md"
METHODS = ["coverage", "top", "trigram"]


def indices(summary):
    return [sentence.index for sentence in summary.sentences]


@pytest.mark.parametrize("selection", METHODS)
@pytest.mark.parametrize(("asked", "given"), [(1, 1), (3, 3), (9, 5)])
def test_the_number_of_sentences_is_exact(asked, given, selection):
    chosen = indices(summarize(ORCHARD, sentences=asked, selection=selection))
    assert len(set(chosen)) == given
    assert chosen == sorted(chosen)


def test_a_long_summary_is_not_capped():
    text = " ".join(f"Hive {number} gave more honey than the year before." for number in range(90))
    assert len(summarize(text, sentences=70).sentences) == 70


@pytest.mark.parametrize(("ratio", "count"), [(0.01, 1), (0.5, 2), (1.0, 3)])
def test_a_ratio_never_rounds_to_nothing_and_short_sentences_count(ratio, count):
    assert len(summarize("The bus is full. Snow shut the pass. We walk.", ratio=ratio).sentences) == count


def test_a_word_budget_takes_whole_sentences():
    assert summarize(ORCHARD, words=20).text in ORCHARD_SENTENCES


def test_a_budget_too_small_names_the_one_needed():
    with pytest.raises(BudgetError, match="allow at least 12"):
        summarize(ORCHARD, words=5)
    with pytest.raises(BudgetError, match=r"must-keep.*allow at least 25"):
        summarize(ORCHARD, words=20, keep=[0, 1])


def test_each_chinese_character_is_a_word():
    assert summarize("果园四月结霜。苹果花大多冻死了。", words=7).text == "果园四月结霜。"


def test_tokens_are_counted_on_the_joined_summary():
    def count(text):  # Each join costs extra, so the sentences' counts do not add up.
        return len(text.split()) + 10 * text.count(". ")

    summary = summarize(ORCHARD, tokens=40, count_tokens=count)
    assert len(summary.sentences) == 2
    assert summary.tokens == count(summary.text) <= 40


def test_a_repeated_sentence_is_chosen_once():
    text = (
        "The lift is closed for repairs this week. " * 3
        + "The stairs are at the back. Parcels go to the desk."
    )
    for asked in (3, 5):
        assert len({sentence.text for sentence in summarize(text, sentences=asked).sentences}) == 3
        assert len(summarize(text, sentences=asked).sentences) == 3


@pytest.mark.parametrize(
    "stray",
    ["Sign up today to get our best deals by email.", "Please turn off your ad blocker to keep reading."],
)
def test_a_stray_first_line_is_passed_over(stray):
    assert 0 not in indices(summarize(f"{stray} {ORCHARD}", sentences=2))


def test_every_sentence_has_a_score_a_rank_and_its_own_offsets():
    text = "Snow fell. ❄️ The pass\r\nclosed. Snow fell."
    sentences = summarize(text, sentences=1).all_sentences
    assert sorted(sentence.rank for sentence in sentences) == [1, 2, 3]
    assert [text[sentence.start : sentence.end] for sentence in sentences[::2]] == ["Snow fell."] * 2
    assert sentences[0].start != sentences[2].start
    assert all(0 <= sentence.score <= 1 for sentence in sentences)


@pytest.mark.parametrize("selection", METHODS)
@pytest.mark.parametrize(
    ("query", "index"), [("shopkeeper", 4), ("What happened to the vines?", 3), ("wind machine", 2)]
)
def test_a_query_steers_the_summary(query, index, selection):
    assert indices(summarize(ORCHARD, sentences=1, query=query, selection=selection)) == [index]


def test_must_keep_sentences_are_in_even_past_the_count():
    text = f"{ORCHARD} Do not prune before the last frost."
    assert 5 in indices(summarize(text, sentences=2, keep=[5]))
    summary = summarize(text, sentences=1, keep=[5, 3])
    assert indices(summary) == [3, 5]
    assert "must be kept" in summary.warnings[0]


def test_a_digest_has_every_section():
    document = nestsum.read(EXAMPLE)
    names = ["Introduction", "Methods", "Results", "Discussion", "Conclusion"]
    digest = summarize(document, per_section=True, sentences=1)
    assert [sentence.section[0] for sentence in digest.sentences] == names
    assert {sentence.section[0] for sentence in summarize(document, per_section=True).sentences} == set(names)
    assert len(summarize(document, per_section=True, words=120).text.split()) <= 120


def test_a_merged_summary_has_no_repeats_and_names_its_sources():
    second = nestsum.read_text("The bridge stood. Shops stayed shut.", id="evening")
    summary = Summarizer().merge(["The bridge stood. Trains stopped.", second], sentences=3)
    found = {sentence.text: (sentence.source, sentence.index) for sentence in summary.sentences}
    assert len(found) == 3
    assert (found["Trains stopped."], found["Shops stayed shut."]) == (("1", 1), ("evening", 1))


def test_given_sentences_are_never_split_again():
    units = ["We lit the burners. They held.", "The blossom lived."]
    assert [
        sentence.text for sentence in summarize(Document.from_sentences(units), ratio=1).sentences
    ] == units


def test_the_end_of_a_long_document_is_read():
    filler = [[f"Crate {number} held the usual load of fruit."] for number in range(900)]
    finding = "We conclude that the new wax doubled the shelf life of the fruit."
    summary = summarize(document_of(("Records", 1, filler), ("Conclusion", 1, [[finding]])), sentences=3)
    assert len(summary.all_sentences) == 901
    assert finding in summary.text
    assert indices(summarize(summary.documents[0], model="lead", sentences=3)) == [0, 1, 2]


def test_a_longer_document_gets_a_longer_summary():
    assert 1 <= len(summarize(ORCHARD).sentences) <= 3 < len(summarize(nestsum.read(EXAMPLE)).sentences) <= 9


def test_inflections_and_stop_words_alone_are_no_trouble():
    assert summarize("He walks. Walking on, he walked again. Others have been there.", sentences=1).text
    assert summarize(Document.from_sentences(["?!", "..."]), sentences=1).text in ("?!", "...")


def test_any_model_can_select_by_coverage():
    first, *others = ORCHARD_SENTENCES
    document = Document.from_sentences([first, first.replace("struck", "hit"), *others])
    assert indices(summarize(document, model="lead", sentences=2)) == [0, 1]
    assert indices(summarize(document, model="lead", sentences=2, selection="coverage"))[1] > 1


def test_the_output_is_the_same_in_every_process_and_needs_no_torch():
    script = (
        "import sys, nestsum; summary = nestsum.summarize(nestsum.read(sys.argv[1]));"
        "assert 'torch' not in sys.modules;"
        "print(nestsum.format_summary(summary, 'json', all_sentences=True))"
    )
    here = nestsum.format_summary(summarize(nestsum.read(EXAMPLE)), "json", all_sentences=True)
    for seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        output = subprocess.check_output([sys.executable, "-c", script, EXAMPLE], env=environment, text=True)
        assert output.strip() == here.strip()


def test_threads_can_share_a_summarizer():
    summarizer, document = Summarizer(), nestsum.read(EXAMPLE)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(summarizer.summarize, [document] * 8)) == {summarizer.summarize(document)}


@pytest.mark.parametrize(
    "options",
    [
        {"sentences": 0},
        {"sentences": 2.5},
        {"ratio": 1.5},
        {"ratio": float("nan")},
        {"sentences": 2, "words": 30},
        {"tokens": 30},
        {"keep": [5]},
        {"keep": [-1]},
        {"selection": "random"},
    ],
)
def test_a_wrong_call_is_refused(options):
    with pytest.raises(OptionError):
        summarize(ORCHARD, **options)


def test_a_path_or_an_empty_text_is_refused():
    with pytest.raises(OptionError, match=r"nestsum\.read"):
        summarize(EXAMPLE)
    with pytest.raises(InputError):
        summarize(" \n")


UNITS = st.lists(
    st.lists(st.sampled_from(["However,", "frost", "the", "It", "7", "é", "."]), min_size=1, max_size=9).map(
        " ".join
    ),
    min_size=1,
    max_size=60,
)


@given(UNITS, st.integers(1, 60), st.sampled_from(METHODS), st.sampled_from([None, "frost"]))
def test_k_distinct_sentences_are_the_first_k_ranks(units, count, selection, query):
    document = Document.from_sentences(units)
    summary = summarize(document, sentences=count, selection=selection, query=query)
    texts = [sentence.text for sentence in summary.sentences]
    assert len(texts) == len(set(texts)) == min(count, len(set(units)))
    ranked = summarize(document, sentences=1, selection=selection, query=query).all_sentences
    assert indices(summary) == [sentence.index for sentence in ranked if sentence.rank <= len(texts)]


@given(UNITS, st.integers(9, 200), st.sampled_from(METHODS), st.booleans(), st.booleans())
def test_a_word_budget_is_never_exceeded(units, words, selection, keeps_last, per_section):
    keep = [len(units) - 1] if keeps_last else []
    document = Document.from_sentences(units)
    summary = summarize(document, words=words, selection=selection, keep=keep, per_section=per_section)
    assert 0 < len(summary.text.split()) <= words
    assert set(keep) <= set(indices(summary))
    if words >= len(" ".join(units).split()):
        assert {sentence.text for sentence in summary.sentences} == set(units)

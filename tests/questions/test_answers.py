"""Asking one document, through the Python interface."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nestsum
from nestsum import BudgetError, Document, summarize
from nestsum.encoders.sentence_encoder import OnnxEncoder
from nestsum.model.loading import NetworkScorer
from nestsum.render import format_summary

OFFICE = "Our office is in Leeds."
REFUND = "We refund the full price of any item that is returned within thirty days."
SHOP = f"{OFFICE} {REFUND} Shipping takes a week."
MANUAL = """# Relay

Relay forwards mail between servers.

## Linux

Install the package with apt. The service reads its settings from /etc/relay.

## Windows

Install the package with winget. The service reads its settings from the registry.

## Settings

Port: 8080

## Plans

Every plan can be cancelled at any time.

| Plan | Price | Seats |
| --- | --- | --- |
| Basic | $5 | 1 |
| Team | $49 | 10 |

## Funding

This work was funded by the Halden Trust.

## References

1. Okafor, B. (2019). Queueing at scale. Journal of Mail, 12(3), 45-67.
2. Lind, T. (2020). Spam and its cures. Journal of Mail, 13(1), 1-20.
"""


def texts(summary):
    return [sentence.text for sentence in summary.sentences]


@pytest.mark.parametrize("model", ["fast", "lead"])
@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("refund", REFUND),
        ("Can I get my money back?", REFUND),
        ("Where are you based?", OFFICE),
        ("delivery time", "Shipping takes a week."),
    ],
)
def test_only_the_answer_comes_back_in_the_same_words_or_others(model, query, answer):
    summary = summarize(SHOP, query=query, model=model)
    assert (texts(summary), summary.warnings) == ([answer], ())
    assert summary.sentences[0].relevance > 0.3


@pytest.mark.parametrize("budget", [{}, {"words": 50}])
@pytest.mark.parametrize(
    ("text", "query"),
    [
        (SHOP, "volcano"),
        (SHOP, "What is the capital of France?"),
        (SHOP, "???"),
        (OFFICE, "refund"),
        (OFFICE, "What is the refund policy?"),
        ("Das Büro ist in Köln. Der Versand kostet fünf Euro.", "Garantie"),
    ],
)
def test_it_says_when_nothing_answers(text, query, budget):
    summary = summarize(text, query=query, **budget)
    assert (summary.sentences, summary.text) == ((), "")
    assert summary.warnings[-1] == "nothing seems to answer the query"


@pytest.mark.parametrize("budget", [{"sentences": 2}, {"ratio": 0.6}])
def test_a_count_of_sentences_is_met_whatever_the_query(budget):
    summary = summarize(SHOP, query="volcano", **budget)
    assert len(summary.sentences) == 2
    assert "only the closest" in summary.warnings[0]


def test_a_word_budget_is_a_cap():
    assert texts(summarize(SHOP, query="refund", words=500)) == [REFUND]
    summary = summarize(SHOP, query="refund", words=10)
    assert summary.sentences == ()
    assert "allow at least 14" in summary.warnings[0]


def test_kept_sentences_join_the_answer_and_must_fit():
    assert texts(summarize(SHOP, query="refund", keep=[0])) == [OFFICE, REFUND]
    with pytest.raises(BudgetError):
        summarize(SHOP, query="refund", keep=[0], words=3)


@pytest.mark.parametrize(
    ("text", "query", "answer"),
    [
        ("Das Büro ist in Köln. Der Versand kostet fünf Euro.", "Was kosten Versand und Porto?", 1),
        ("Офис находится в Казани. Доставка занимает неделю.", "сроки доставки", 1),
        ("退款将在十四天内完成。我们只卖茶。运费是五元。", "运费是多少？", 2),
        ("退款将在十四天内完成。我们只卖茶。运费是五元。", "茶", 1),
    ],
)
def test_other_languages_match_by_their_own_stems_and_characters(text, query, answer):
    assert [sentence.index for sentence in summarize(text, query=query).sentences] == [answer]


@pytest.mark.parametrize(
    ("query", "answer", "aside"),
    [
        ("How much does the Team plan cost?", "Plan: Team; Price: $49; Seats: 10", "table"),
        ("Which port does it use?", "Port: 8080", "label"),
        ("Who funded the work?", "This work was funded by the Halden Trust.", "statement"),
        ("Where are the settings on Windows?", "The service reads its settings from the registry.", None),
    ],
)
def test_a_query_reaches_rows_fields_and_statements_and_reads_headings(query, answer, aside):
    summary = summarize(MANUAL, query=query, sentences=1)
    assert [(sentence.text, sentence.aside) for sentence in summary.sentences] == [(answer, aside)]
    assert json.loads(format_summary(summary, "json"))["sentences"][0].get("aside") == aside
    assert [sentence.index for sentence in summary.all_sentences] == list(range(len(summary.all_sentences)))


def test_a_query_never_reaches_the_references_and_no_query_reaches_no_aside():
    assert not any("Okafor" in one.text for one in summarize(MANUAL, query="Okafor queueing").all_sentences)
    assert not any(one.aside for one in summarize(MANUAL, sentences=50).all_sentences)


def test_a_document_that_is_all_table_can_be_asked():
    table = "| Plan | Price |\n| --- | --- |\n| Basic | $5 |\n| Team | $49 |\n"
    assert texts(summarize(table, query="Basic price", sentences=1)) == ["Plan: Basic; Price: $5"]


def test_each_section_gives_its_own_answer():
    summary = summarize(MANUAL.split("## Settings")[0], query="install", per_section=True, sentences=1)
    assert [text.split()[-1] for text in texts(summary)] == ["servers.", "apt.", "winget."]
    relevant = summarize(MANUAL, query="install", per_section=True)
    assert [text.split()[-1] for text in texts(relevant)] == ["apt.", "winget."]


def test_a_restatement_goes_last_unless_the_selection_is_top():
    units = ["The refund is paid by bank transfer.", "The refund is paid.", "A refund takes five days."]
    document, query = Document.from_sentences(units), "Is the refund paid by bank transfer?"
    assert texts(summarize(document, query=query, sentences=2)) == [units[0], units[2]]
    assert texts(summarize(document, query=query, sentences=2, selection="top")) == units[:2]


def test_a_document_that_is_asked_again_is_not_scored_again(monkeypatch):
    scored, score = [], NetworkScorer.score
    monkeypatch.setattr(NetworkScorer, "score", lambda *given: scored.append(1) or score(*given))
    text = f"{SHOP} This sentence is in no other test."
    for query in ("refund", "office", "shipping"):
        summarize(nestsum.read_text(text), query=query)
    assert len(scored) == 1
    assert texts(summarize(text.replace("Leeds", "York"), query="office")) == ["Our office is in York."]


def test_threads_get_their_own_answers():
    asked = [(f"{SHOP} Locker {number} is broken.", f"locker {number}") for number in range(12)] * 3
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda pair: summarize(pair[0], query=pair[1], sentences=1).text, asked))
    assert answers == [f"{query.capitalize()} is broken." for _, query in asked]


def test_nothing_of_the_ranker_loads_without_a_query():
    code = "import sys, nestsum; nestsum.summarize('Rain fell. It stopped.'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "nestsum.model.questions" not in loaded.split()


WORDS = st.sampled_from(["frost", "The", "vines", "7", "é", "茶", "not", "?", "\x00", "ﬁne"])
TEXT = st.lists(WORDS, min_size=1, max_size=7).map(" ".join)


@given(st.lists(TEXT, min_size=1, max_size=12), TEXT, st.integers(1, 30), st.booleans())
def test_relevance_orders_the_sentences_and_the_cap_holds(units, query, words, cite):
    document = Document.from_sentences(units, id="notes")
    summary = summarize(document, query=query, words=words, cite=cite)
    assert len(summary.text.split()) <= words
    assert set(texts(summary)) <= set(texts(summarize(document, query=query)))
    (best,) = summarize(document, query=query, sentences=1).sentences
    assert all(0 <= one.relevance <= best.relevance <= 1 for one in summary.all_sentences)


def test_best_reads_a_shortlist_with_its_encoder(monkeypatch):
    read, states = [], OnnxEncoder.token_states
    monkeypatch.setattr(OnnxEncoder, "token_states", lambda self, new: read.extend(new) or states(self, new))
    filler = [f"Gauge {number} showed a steady level on the dial." for number in range(90)]
    document = Document.from_sentences([*filler, "Nobody was hurt.", "The road has reopened."])
    summary = summarize(document, model="best", query="Were there any casualties?")
    assert texts(summary) == ["Nobody was hurt."]
    assert 40 < len(read) < 45
    assert summarize(document, model="best", query="What is the capital of France?").sentences == ()
    assert len(read) == len(set(read))


def test_the_examples_in_the_manual_run(monkeypatch, capsys):
    root = Path(__file__).parents[2]
    monkeypatch.chdir(root)
    exec(
        "\n".join(re.findall(r"```python\n(.*?)```", (root / "docs/questions.md").read_text(), re.DOTALL)), {}
    )
    assert "break even in their sixth year" in capsys.readouterr().out

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from nestsum.evaluation.oracle import greedy_oracle
from nestsum.evaluation.rouge import METRICS, rouge

WORDS = st.sampled_from(["the", "Buds", "bud", "dying", "died", "3.5%", "café", "frost-free", "—"])
SUMMARIES = st.lists(st.lists(WORDS, max_size=7).map(" ".join), max_size=4)


def test_reordered_sentences_keep_rouge_lsum_and_halve_whole_text_rouge_l():
    scores = rouge(["our bees left", "some apples fell"], ["some apples fell", "our bees left"])
    assert (scores.rouge_1, scores.rouge_2) == pytest.approx((100, 80))
    assert (scores.rouge_lsum, scores.rouge_l) == (100, 50)


def test_a_line_break_inside_a_sentence_does_not_change_the_score():
    reference = ["some apples fell our bees left"]
    assert rouge(["our bees left\nsome apples fell"], reference).rouge_lsum == 50


def test_one_string_is_refused():
    with pytest.raises(TypeError, match="list of sentences"):
        rouge("our bees left", ["our bees left"])


@given(SUMMARIES, SUMMARIES)
def test_scores_are_those_of_the_rouge_score_package(sentences, reference):
    expected = RougeScorer(list(METRICS), use_stemmer=True).score("\n".join(reference), "\n".join(sentences))
    assert rouge(sentences, reference) == pytest.approx([100 * expected[name].fmeasure for name in METRICS])


def test_means_are_within_a_tenth_of_perl_rouge(shared):
    cases = [json.loads(line) for line in (shared / "rouge155-cases.jsonl").read_bytes().splitlines()]
    ours = [rouge(case["candidate"], case["reference"])[:3] for case in cases]
    perl = [[100 * case["perl"][name]["f"] for name in ("rouge1", "rouge2", "rougeL")] for case in cases]
    assert np.mean(ours, axis=0) == pytest.approx(np.mean(perl, axis=0), abs=0.1)


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Цветы яблонь погибли.", "Ночью был мороз."),
        ("花蕾冻死了。", "昨夜结霜。"),
        ("꽃이 모두 얼었다.", "밤에 서리가 내렸다."),
        ("सेब के फूल मर गए।", "रात में पाला पड़ा।"),
        ("ماتت أزهار التفاح.", "نزل الصقيع ليلا."),
        ("ดอกไม้", "ฝนสูง"),
    ],
)
def test_any_script_is_scored(text, other):
    assert rouge([text], [text]) == (100, 100, 100, 100)
    assert rouge([other], [text]).rouge_1 == 0
    assert greedy_oracle([other, text], [text]) == [1]


def test_accented_letters_count_in_other_languages_only():
    assert rouge(["die Bären"], ["die Büren"], "de").rouge_1 == 50
    assert rouge(["β cells died"], ["α cells die"], "en").rouge_1 == 100

"""ROUGE as the papers report it: F1 with Porter stemming, from 0 to 100."""

from collections.abc import Sequence
from typing import NamedTuple

from rouge_score_rs import RougeScorer


class Rouge(NamedTuple):
    """`rouge_lsum` is the papers' ROUGE-L. `rouge_l` takes each text as one sequence, and is much lower."""

    rouge_1: float
    rouge_2: float
    rouge_lsum: float
    rouge_l: float


# In the order of Rouge's fields: the name in rouge-score and in JSON, and the label for people.
METRICS = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeLsum": "ROUGE-Lsum",
    "rougeL": "ROUGE-L (whole text)",
}

_SCORER = RougeScorer(list(METRICS), use_stemmer=True)  # type: ignore[no-untyped-call]


def rouge(sentences: Sequence[str], reference: Sequence[str]) -> Rouge:
    """The scores of a summary against a reference, each given as its sentences."""
    scores = _SCORER.score(_one_a_line(reference), _one_a_line(sentences))  # type: ignore[no-untyped-call]
    return Rouge(*(100 * scores[metric].fmeasure for metric in METRICS))


def _one_a_line(sentences: Sequence[str]) -> str:
    if isinstance(sentences, str):
        raise TypeError("ROUGE-Lsum needs the sentence boundaries: pass a list of sentences, not one string")
    return "\n".join(sentence.replace("\n", " ") for sentence in sentences)

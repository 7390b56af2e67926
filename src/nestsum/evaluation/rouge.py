"""ROUGE F1 from 0 to 100: for English as the papers report it, and unstemmed for other languages."""

from collections.abc import Sequence
from typing import NamedTuple

from rouge_score_rs import RougeScorer
from rouge_score_rs.tokenizers import DefaultTokenizer, UnicodeTokenizer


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

PORTER, UNICODE = DefaultTokenizer.profile, UnicodeTokenizer.profile
_TOKENIZERS = {
    PORTER: DefaultTokenizer(use_stemmer=True),  # type: ignore[no-untyped-call]
    UNICODE: UnicodeTokenizer(),
}
_SCORERS = {
    name: RougeScorer(list(METRICS), tokenizer=tokenizer)  # type: ignore[no-untyped-call]
    for name, tokenizer in _TOKENIZERS.items()
}


def rouge(sentences: Sequence[str], reference: Sequence[str], language: str = "") -> Rouge:
    """The scores of a summary against a reference, each given as its sentences."""
    scorer = _SCORERS[tokenizer_for(reference, language)]
    scores = scorer.score(_one_a_line(reference), _one_a_line(sentences))  # type: ignore[no-untyped-call]
    return Rouge(*(100 * scores[metric].fmeasure for metric in METRICS))


def tokenizer_for(reference: Sequence[str], language: str = "") -> str:
    """The papers' tokenizer reads only a-z and 0-9, so it serves only a reference that may be English."""
    if language not in ("", "en"):
        return UNICODE
    text = " ".join(reference)
    letters = "" if text.isascii() else "".join(filter(str.isalpha, text))
    return UNICODE if 2 * sum(map(str.isascii, letters)) < len(letters) else PORTER


def has_words(reference: Sequence[str], tokenizer: str) -> bool:
    return any(map(_TOKENIZERS[tokenizer].tokenize, reference))


def _one_a_line(sentences: Sequence[str]) -> str:
    if isinstance(sentences, str):
        raise TypeError("ROUGE-Lsum needs the sentence boundaries: pass a list of sentences, not one string")
    return "\n".join(sentence.replace("\n", " ") for sentence in sentences)

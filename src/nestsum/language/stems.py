"""Stems, by which the forms of a word match."""

from rouge_score_rs.tokenizers import DefaultTokenizer

_PORTER = DefaultTokenizer(use_stemmer=True)  # type: ignore[no-untyped-call]


def english_stem(word: str) -> str:
    """The stem that ROUGE gives a word of `split_words`. Trained models are keyed by these."""
    return str(_PORTER.tokenize(word)[0]) if word.isascii() else word  # type: ignore[no-untyped-call]

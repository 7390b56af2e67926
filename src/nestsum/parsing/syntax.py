"""Dependency trees of sentences, from spaCy."""

from collections.abc import Sequence
from threading import Lock
from typing import Any, NamedTuple, Protocol

import numpy as np

from nestsum.errors import MissingExtraError
from nestsum.support.extras import require_extra
from nestsum.support.heads import ROOT

SPACY_MODEL = "en_core_web_sm"
_UNUSED_PIPES = ("tagger", "attribute_ruler", "lemmatizer", "ner", "senter")
_SENTENCES_AT_ONCE = 64
# spaCy's tokenizer is quadratic in a run of punctuation, and its parser's memory grows with the sentence.
_LONGEST_SENTENCE = 2_000


class SyntaxTree(NamedTuple):
    """A sentence's words, as offsets in its text, with the head and the relation of each. One is the root."""

    starts: list[int]
    ends: list[int]
    heads: list[int]
    relations: list[str]

    @property
    def root(self) -> int:
        return self.heads.index(ROOT)


class SyntaxTrees(Protocol):
    version: str

    def parse(self, sentences: Sequence[str]) -> list[SyntaxTree]: ...


class SyntaxParser:
    """Each sentence is parsed alone, so its tree depends on nothing else."""

    def __init__(self) -> None:
        require_extra("trees", "parsing syntax")
        import spacy
        from thinc.api import use_ops

        try:
            # NumPy's matrix products give the same trees as spaCy's own, in two thirds of the time.
            with use_ops("numpy", use_blis=False):
                self._nlp = spacy.load(SPACY_MODEL, exclude=_UNUSED_PIPES)
        except OSError:
            raise MissingExtraError(
                f"parsing syntax needs spaCy's English model: run python -m spacy download {SPACY_MODEL}"
            ) from None
        self._lock = Lock()
        self.version = f"{SPACY_MODEL} {self._nlp.meta['version']}"

    def parse(self, sentences: Sequence[str]) -> list[SyntaxTree]:
        trees = []
        for start in range(0, len(sentences), _SENTENCES_AT_ONCE):
            # The zone frees the words that spaCy would otherwise keep for ever. Threads cannot share one.
            with self._lock, self._nlp.memory_zone():
                trees += self._parse(sentences[start : start + _SENTENCES_AT_ONCE])
        return trees

    def _parse(self, sentences: Sequence[str]) -> list[SyntaxTree]:
        docs = [self._nlp.make_doc(sentence[:_LONGEST_SENTENCE]) for sentence in sentences]
        for doc in docs:
            # Without this, the parser may find two sentences in one.
            starts_sentence: Any = np.where(np.arange(len(doc)), -1, 1).astype(np.uint64)
            doc.from_array(["SENT_START"], starts_sentence)
        trees = []
        for doc in self._nlp.pipe(docs):
            roots = [token.i for token in doc if token.head.i == token.i]
            heads, relations = [token.head.i for token in doc], [token.dep_ for token in doc]
            for root in roots[1:]:
                heads[root], relations[root] = roots[0], "dep"
            heads[roots[0]] = ROOT
            starts = [token.idx for token in doc]
            trees.append(SyntaxTree(starts, [token.idx + len(token) for token in doc], heads, relations))
        return trees

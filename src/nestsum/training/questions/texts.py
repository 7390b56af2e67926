"""The plain text that the word vectors learn from: its words, a sample of sentences, and headings."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from nestsum.encoders.word_vectors import plain_words
from nestsum.reading.corpus import read_corpus

_SMALL_WORD = re.compile(r"(?<![\w'’-])[a-z]{3,}(?![\w'’])")
_ENDINGS = ("s", "es", "d", "ed", "ly", "ing")
_SENTENCE_WORDS = range(5, 31)
_HEADING_WORDS = range(1, 9)
_UNDER_A_HEADING = 3


@dataclass
class Texts:
    sentences: list[str] = field(default_factory=list)
    headed: list[tuple[str, str]] = field(default_factory=list)
    """A heading, and a sentence under it."""
    frequency: Counter[str] = field(default_factory=Counter)
    """Each word's share of a corpus's words, summed over the corpora."""
    spread: Counter[str] = field(default_factory=Counter)
    """The same for the share of documents that write it in small letters, which leaves names out."""

    def add(self, corpus: Path, documents: int, sentences: int) -> None:
        chance = random.Random(0)
        words, holders, pool, read = Counter[str](), Counter[str](), list[str](), 0
        for document in islice(read_corpus(corpus), documents):
            read += 1
            words.update(plain_words(document.text))
            holders.update(set(_SMALL_WORD.findall(document.text)))
            pool += _of_fair_length(sentence.text for sentence in document.sentences)
            for section in document.sections:
                heading = " ".join(word for word in plain_words(section.title) if not word.isdigit())
                if len(heading.split()) in _HEADING_WORDS:
                    under = [sentence.text for paragraph in section.paragraphs for sentence in paragraph]
                    # A section's first sentences are the most surely about its heading.
                    self.headed += [(heading, sentence) for sentence in under[:_UNDER_A_HEADING]]
        self.sentences += chance.sample(pool, min(sentences, len(pool)))
        total = words.total()
        self.frequency.update({word: count / total for word, count in words.items()})
        self.spread.update({word: count / read for word, count in holders.items() if count > 1})

    def missing_words(self, known: Mapping[str, int], most: int) -> list[str]:
        """The commonest words that a vocabulary would cut into pieces, as BERT's does "refund"."""
        worth: dict[str, float] = {}
        for word in sorted(self.spread, key=lambda word: (len(word), word)):
            # The pieces spell a known word with an ending.
            bases = [base for ending in _ENDINGS if len(base := word.removesuffix(ending)) > 3]
            if any(base in known or base in worth for base in (word, *bases)):
                continue
            with_endings = sum(self.spread[word + ending] for ending in ("", *_ENDINGS))
            # Far rarer than its forms, it is half of a word that a line's end cut: "improv".
            if 20 * self.spread[word] > with_endings:
                worth[word] = with_endings
        return sorted(worth, key=lambda word: -worth[word])[:most]


def _of_fair_length(sentences: Iterable[str]) -> list[str]:
    return [sentence for sentence in sentences if sentence.count(" ") + 1 in _SENTENCE_WORDS]

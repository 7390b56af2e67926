"""What the shipped ranker for questions is trained on, and how much of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from nestsum.encoders.word_vectors import WordVectors
from nestsum.model.loading import load_model
from nestsum.training.questions.cases import Case, CaseMaker
from nestsum.training.questions.fitting import Example, example_of, thinned
from nestsum.training.questions.labelled import read_labelled, read_written
from nestsum.training.questions.texts import Texts
from nestsum.training.questions.topics import read_topics

# For the vectors: how many of a corpus's documents are read, and how many sentences the teacher encodes.
CORPORA = {
    "papers-train-1": (1500, 24_000),
    "wiki-train": (900, 22_000),
    "cnn-train": (4000, 24_000),
    "proposals-train": (1421, 12_000),
    "blogs-train": (202, 5_000),
    "cs-papers-train": (300, 4_000),
    "judgments-train": (150, 3_000),
    "stories-train": (79, 2_000),
}
# For the network: the most questions asked of whole documents and of chunks, and the share of the first
# that are also asked of another document. One contract or trial would answer another's questions.
LABELLED = {
    "questions-wiki": (3000, 1200, 0.6),
    "questions-biomedicine": (1000, 400, 0.4),
    "questions-contracts": (800, 150, 0.0),
    "questions-meetings": (800, 0, 0.0),
    "questions-languages": (2400, 600, 0.4),
    "trial-evidence": (800, 200, 0.3),
    "trial-limitations": (100, 0, 0.0),
}
# How many documents are asked the everyday questions, and how many with an answer and without.
EVERYDAY = {
    "trial-evidence": (50, 24),
    "questions-biomedicine": (40, 16),
    "questions-contracts": (20, 8),
    "questions-wiki": (30, 12),
}
_MOST_ENCODED = {
    "questions-meetings/whole": 250,
    "trial-evidence/whole": 220,
    "trial-evidence/elsewhere": 60,
    "trial-evidence/heading": 240,
    "trial-evidence/chunk": 100,
    "trial-limitations/whole": 30,
}
_ALL = 10**6


def texts_of(corpora: Path) -> Texts:
    texts = Texts()
    for name, sizes in CORPORA.items():
        texts.add(corpora / f"{name}.jsonl.xz", *sizes)
    return texts


def training_cases(labels: Path, vectors: WordVectors) -> Iterator[Case]:
    scorer = load_model("fast").scorer
    makers = {}
    for name, (whole, chunks, elsewhere) in LABELLED.items():
        makers[name] = maker = CaseMaker(
            name, read_labelled(labels / f"{name}-train.jsonl.xz"), scorer, vectors
        )
        yield from maker.whole(whole, elsewhere=elsewhere)
        yield from maker.chunks(chunks)
        # There are few paraphrases, and the marked sets have almost none, so each counts several times.
        for _ in range(4):
            yield from maker.whole(_ALL, paraphrases=True)
        yield from maker.chunks(_ALL, paraphrases=True)
    for name in ("questions-wiki", "questions-biomedicine", "questions-languages"):
        yield from makers[name].keywords(500)
        yield from makers[name].astray(400, makers[name].texts)
    yield from makers["trial-evidence"].headings(1000)
    for name, sizes in EVERYDAY.items():
        yield from makers[name].everyday(read_topics("train"), *sizes)

    written = CaseMaker("written", read_written("train"), scorer, vectors)
    others = [text for name in ("questions-wiki", "questions-biomedicine") for text in makers[name].texts]
    yield from written.keywords(400)
    yield from written.astray(100, others, sizes=(60, 200))
    for name in ("trial-evidence", "questions-biomedicine", "questions-contracts"):
        yield from makers[name].unrelated(makers["questions-wiki"], EVERYDAY[name][0], 6)
    for name in ("trial-evidence", "questions-biomedicine", "questions-wiki"):
        yield from makers[name].unrelated(written, EVERYDAY[name][0], 6)
    for _ in range(2):
        yield from written.astray(_ALL, written.texts, sizes=(1, 1, 2, 3, 3, 5))
        yield from written.among(others)
        for paraphrases in (False, True):
            yield from written.whole(_ALL, paraphrases=paraphrases)
            yield from written.chunks(_ALL, paraphrases=paraphrases)


def training_examples(labels: Path, vectors: WordVectors) -> list[Example]:
    chance = np.random.default_rng(0)
    examples = map(example_of, training_cases(labels, vectors))
    return [thinned(example, chance) for example in examples if example]


def for_encoder(examples: Sequence[Example]) -> list[Example]:
    """The English ones, less most of the long documents that would each be encoded for a few questions."""
    seen = Counter[str]()
    kept = []
    for example in examples:
        seen[example.group] += 1
        if seen[example.group] <= _MOST_ENCODED.get(example.group, _ALL) and "languages" not in example.group:
            kept.append(example)
    return kept

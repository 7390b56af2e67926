"""The model card: data, command and scores."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from nestsum.document import blinded, reference_of
from nestsum.evaluation.rouge import Rouge, rouge
from nestsum.model.folder import CARD
from nestsum.model.loading import load_model
from nestsum.render.templating import fill
from nestsum.summarizer import Summarizer
from nestsum.training.cache.vectors import with_cached_vectors
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.progress import Progress

# The exported model runs on the CPU, where a large encoder takes seconds for each document.
_MOST_SCORED = 1_000


def write_card(
    folder: Path, train: Sequence[Corpus], val: Sequence[Corpus], command: Sequence[str], progress: Progress
) -> None:
    summarizer = Summarizer(with_cached_vectors(load_model(folder)))
    scored = []
    for corpus in (replace(whole, limit=min(whole.size, _MOST_SCORED)) for whole in val):
        scores = [f"{score:.2f}" for score in _mean_rouge(summarizer, corpus, progress)[:3]]
        progress.note(f"{corpus.path.name}: ROUGE-1 / ROUGE-2 / ROUGE-Lsum {' / '.join(scores)}")
        scored.append((corpus, scores))
    card = fill(
        "training/templates/card.md",
        name=summarizer.name,
        command=shlex.join(command),
        train=train,
        val=scored,
    )
    (folder / CARD).write_text(card + "\n", "utf-8")


def _mean_rouge(summarizer: Summarizer, corpus: Corpus, progress: Progress) -> Rouge:
    scores = []
    for document in corpus.documents():
        chosen = [sentence.text for sentence in summarizer.summarize(blinded(document)).sentences]
        scores.append(rouge(chosen, reference_of(document), document.language))
        progress.update(f"Scoring {corpus.path.name}", len(scores), corpus.size)
    return Rouge(*np.mean(scores, axis=0))

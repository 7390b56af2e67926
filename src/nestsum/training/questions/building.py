"""The ranker's whole folder, from the corpora and the labelled sets."""

from collections.abc import Sequence
from pathlib import Path

import torch

from nestsum.encoders.sentence_encoder import OnnxEncoder
from nestsum.encoders.word_vectors import WordVectors
from nestsum.features.questions.meaning import MEANING_COLUMNS
from nestsum.model.questions import BY_MEANING, BY_WORDS, VECTORS, write_digests
from nestsum.settings import OnnxEncoderConfig
from nestsum.training.export import export_checked
from nestsum.training.progress import Progress
from nestsum.training.questions.fitting import Example, encoded, fit
from nestsum.training.questions.network import QuestionNetwork
from nestsum.training.questions.recipe import for_encoder, texts_of, training_examples
from nestsum.training.questions.teacher import Teacher
from nestsum.training.questions.word_vectors import distil_vectors


def build_ranker(
    corpora: Path, labels: Path, folder: Path, progress: Progress, *, vectors: WordVectors | None = None
) -> None:
    """With `vectors`, only the networks are trained. Nothing is written until both are."""
    if vectors is None:
        progress.note("Distilling the word vectors")
        vectors = distil_vectors(texts_of(corpora), Teacher())
    progress.note("Matching the questions")
    examples = training_examples(labels, vectors)
    progress.note(f"Training on {len(examples):,} queries")
    by_words = fit(examples)
    progress.note("Encoding their shortlists")
    with_meaning = list(encoded(for_encoder(examples), OnnxEncoder(OnnxEncoderConfig())))
    progress.note(f"Training on {len(with_meaning):,} of them, with the encoder")
    by_meaning = fit(with_meaning, by_words.widened(MEANING_COLUMNS), epochs=6, rate=4e-3)

    folder.mkdir(parents=True, exist_ok=True)
    vectors.save(folder / VECTORS)
    export(by_words, examples, folder / BY_WORDS)
    export(by_meaning, with_meaning, folder / BY_MEANING)
    write_digests(folder)


def export(network: QuestionNetwork, examples: Sequence[Example], path: Path) -> None:
    """Checked on a query of one word against one sentence, and traced on a long one."""
    by_size = sorted(examples, key=lambda example: example.inputs["pairs"].size)
    samples = [
        {name: torch.from_numpy(array)[None] for name, array in by_size[place].inputs.items()}
        for place in (0, len(by_size) // 2, -1)
    ]
    export_checked(network, samples, path)

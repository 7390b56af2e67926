"""Fine-tunes the real roberta-base on four stories until it fits them, and checks the exported model.

    python experiments/overfit.py

A model that cannot learn four stories by heart has a fault in its masks, markers or gradients.
"""

import argparse
from itertools import islice
from pathlib import Path

from histruct import Notes

import nestsum
from nestsum.document import reference_of
from nestsum.features.analysis import Analysis
from nestsum.features.terms import terms_of
from nestsum.reading.corpus import corpus_lines, document_from_line
from nestsum.training.data.labels import sentence_labels
from nestsum.training.presets import load_config
from nestsum.training.run import train

STORIES, MOST_WORDS = 4, 130
SETTINGS = (
    *("schedule.steps=120", "schedule.validate_every=120", "schedule.keep_checkpoints=1"),
    *("schedule.batch_unit=windows", "schedule.batch_size=1", "schedule.accumulate=1"),
    *("schedule.decay=linear", "schedule.learning_rate=1e-4"),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpora/cnn-train.jsonl.xz"))
    parser.add_argument("--out", type=Path, default=Path("runs/overfit"))
    arguments = parser.parse_args()

    lines = (
        line
        for number, line in corpus_lines(arguments.corpus)
        if len(document_from_line(line, arguments.corpus, number).text.split()) <= MOST_WORDS
    )
    corpus, folder = arguments.out / "stories.jsonl", arguments.out / "model"
    arguments.out.mkdir(parents=True, exist_ok=True)
    corpus.write_bytes(b"".join(islice(lines, STORIES)))
    config = load_config("cnndm-roberta-base", SETTINGS)
    train(config, [corpus], [corpus], folder, progress=Notes())

    summarizer = nestsum.Summarizer(folder)
    for story in nestsum.read_corpus(corpus):
        labels = sentence_labels(Analysis(story).terms, terms_of(reference_of(story)), config.labels)
        oracle = labels.nonzero()[0].tolist()
        scored = summarizer.summarize(story).all_sentences
        chosen = {sentence.index: sentence.score for sentence in scored if sentence.score > 0.5}
        print(f"Of {len(labels)} sentences, the oracle has {oracle}, and the model {chosen}")


if __name__ == "__main__":
    main()

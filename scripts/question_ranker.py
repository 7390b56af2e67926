"""Trains the ranker for questions, with its word vectors. See docs/questions.md.

python scripts/question_ranker.py ../shared/corpora ../shared/labels
"""

import argparse
import sys
from pathlib import Path

from nestsum.encoders.word_vectors import WordVectors
from nestsum.errors import NestsumError
from nestsum.model.questions import FOLDER, VECTORS
from nestsum.training.progress import Silent


class Notes(Silent):
    def note(self, message):
        print(message, flush=True)


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("corpora", type=Path, help="The folder of the corpora that the vectors learn from.")
    options.add_argument("labels", type=Path, help="The folder of the sets with questions.")
    options.add_argument("--out", type=Path, default=FOLDER, help="Default: the shipped folder.")
    options.add_argument("--keep-vectors", action="store_true", help="Train on the shipped word vectors.")
    arguments = options.parse_args()
    from nestsum.training.questions.building import build_ranker

    vectors = WordVectors.load(FOLDER / VECTORS) if arguments.keep_vectors else None
    build_ranker(arguments.corpora, arguments.labels, arguments.out, Notes(), vectors=vectors)


if __name__ == "__main__":
    try:
        main()
    except NestsumError as error:
        sys.exit(str(error))

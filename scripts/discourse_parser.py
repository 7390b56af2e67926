"""Trains the discourse parser, or scores it beside the rules. See docs/trees.md.

python scripts/discourse_parser.py train ../shared/discourse/gum-sentences.jsonl.xz
python scripts/discourse_parser.py score ../shared/discourse/gum-sentences.jsonl.xz --split test
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

import numpy as np

from nestsum.errors import NestsumError
from nestsum.evaluation.discourse import RULES, matching_heads, matching_spans, share_interval
from nestsum.parsing.discourse.parser import PARSER_ENCODER, SHIPPED_PARSER, DiscourseParser
from nestsum.parsing.discourse.tree import hirao_heads
from nestsum.training.cache.vectors import CachedEncoder
from nestsum.training.discourse.treebank import read_split
from nestsum.training.progress import Silent


def train(treebank, encoder, path):
    from nestsum.training.discourse.fitting import fit_parser

    documents = read_split(treebank, "train")
    licenses = Counter(document.license for document in documents).most_common()
    print(f"Training on {len(documents)} documents:", ", ".join(f"{n} {name}" for name, n in licenses))
    path.parent.mkdir(parents=True, exist_ok=True)
    fit_parser(documents, encoder, Silent()).save(path)


def score(documents, encoder, parser):
    sizes = np.array([len(document.heads) for document in documents])

    def cell(hits, totals):
        interval = share_interval(np.array(hits), totals)
        return f"{interval.mean:.1f} ({interval.low:.1f} to {interval.high:.1f})"

    def attached(heads):
        return np.array([matching_heads(own, gold.heads) for own, gold in zip(heads, documents, strict=True)])

    def parser_row(name, forms):
        trees = [parser.parse_units(units, encoder.encode(units.texts)) for units in forms]
        hits = attached(map(hirao_heads, trees))
        pairs = list(zip(trees, (document.tree for document in documents), strict=True))
        spans = [
            cell([matching_spans(*pair, with_nuclearity=labelled) for pair in pairs], sizes - 1)
            for labelled in (False, True)
        ]
        print(f"| {name} | {cell(hits, sizes)} | {' | '.join(spans)} |")
        return hits

    forms = [document.units for document in documents]
    print(f"{len(documents)} documents, {sizes.sum():,} sentences\n")
    print("| System | Attachment | Span F1 | Nuclearity F1 |\n| --- | --- | --- | --- |")
    parsed = parser_row("The parser", forms)
    parser_row("The parser, with no paragraphs or headings marked", [units.flattened() for units in forms])
    ruled = {name: attached(map(rule, forms)) for name, rule in RULES.items()}
    for name, hits in ruled.items():
        print(f"| Rule: {name} | {cell(hits, sizes)} | | |")
    print(f"| The parser less the best rule | {cell(parsed - max(ruled.values(), key=sum), sizes)} | | |")


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("action", choices=["train", "score"])
    options.add_argument("treebank", type=Path)
    options.add_argument("--split", default="dev", help="The split to score (default: dev).")
    options.add_argument("--parser", type=Path, default=SHIPPED_PARSER, help="The .npz to write or read.")
    arguments = options.parse_args()
    documents = read_split(arguments.treebank, arguments.split)
    encoder = CachedEncoder(PARSER_ENCODER, threads=1)
    if arguments.action == "train":
        train(arguments.treebank, encoder, arguments.parser)
    score(documents, encoder, DiscourseParser.load(arguments.parser))


if __name__ == "__main__":
    try:
        main()
    except NestsumError as error:
        sys.exit(str(error))

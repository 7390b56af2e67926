"""The sentence splitter beside nupunkt: boundary F1 on GUM, and CPU time on papers.

    python benchmarks/sentences.py ../shared [--split test]

Only boundaries inside a paragraph count, as the end of one is given.
"""

import argparse
import json
import lzma
import time
from itertools import accumulate, groupby, islice
from pathlib import Path

import nupunkt

from nestsum.language.sentences import split_sentences

SPLITTERS = {"nestsum": split_sentences, "nupunkt": nupunkt.sent_spans}
PAPERS = 100


def gum_paragraphs(path: Path, split: str) -> list[list[str]]:
    with lzma.open(path) as lines:
        documents = [document for document in map(json.loads, lines) if document["split"] == split]
    return [
        [row[2] for row in rows]
        for document in documents
        for _, rows in groupby(
            zip(document["paragraph"], document["is_heading"], document["sentences"], strict=True),
            key=lambda row: row[:2],
        )
    ]


def boundary_f1(split, paragraphs: list[list[str]]) -> float:
    right = total = 0
    for sentences in paragraphs:
        text = " ".join(sentences)
        truth = {end - 1 for end in accumulate(len(sentence) + 1 for sentence in sentences)} - {len(text)}
        found = {len(text[:end].rstrip()) for _, end in split(text)} - {len(text)}
        right += len(truth & found)
        total += len(truth) + len(found)
    return 200 * right / total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--split", default="dev")
    options = parser.parse_args()
    gum = gum_paragraphs(options.shared / "discourse/gum-sentences.jsonl.xz", options.split)
    with lzma.open(options.shared / "corpora/papers-val.jsonl.xz") as lines:
        sections = [section for line in islice(lines, PAPERS) for section in json.loads(line)["sections"]]
    paragraphs = [paragraph for section in sections for paragraph in section["paragraphs"]]
    for name, split in SPLITTERS.items():
        f1 = boundary_f1(split, gum)
        began = time.process_time()
        for paragraph in paragraphs:
            split(paragraph)
        print(f"{name:8} F1 {f1:.1f}   {1000 * (time.process_time() - began) / PAPERS:.1f} ms a paper")


if __name__ == "__main__":
    main()

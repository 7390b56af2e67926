"""How much of a document survives being saved as plain text.

    python benchmarks/plain_text.py ../shared/corpora/{papers,wiki}-val.jsonl.xz

Each record is written out in several layouts and read back. The record is the truth.
"""

import argparse
import textwrap
import time
from itertools import islice

import nestsum
from nestsum.language.ends import is_stopped

# The width of a line, what parts two paragraphs, and how a heading is marked.
LAYOUTS = {
    "wrapped, numbered headings": (72, "\n\n", "numbered"),
    "wrapped, underlined headings": (79, "\n\n", "underlined"),
    "wrapped, bare headings": (60, "\n\n", "bare"),
    "wrapped, no blank lines": (80, "\n", "bare"),
    "one paragraph a line": (None, "\n", "bare"),
}


def write(document: nestsum.Document, width: int | None, gap: str, style: str) -> str:
    pieces, numbers = [document.title], [0] * 9
    for section in document.sections:
        numbers[section.level - 1 :] = [numbers[section.level - 1] + 1] + [0] * (9 - section.level)
        if section.title:
            number = ".".join(map(str, numbers[: section.level]))
            underline = "=-~^^^^^"[section.level - 1] * len(section.title)
            marked = {"numbered": f"{number} {section.title}", "underlined": f"{section.title}\n{underline}"}
            pieces.append(marked.get(style, section.title))
        for paragraph in section.paragraphs:
            text = " ".join(sentence.text for sentence in paragraph)
            pieces.append(textwrap.fill(text, width, break_long_words=False) if width else text)
    return gap.join(pieces)


def titles(document: nestsum.Document) -> set[str]:
    return {section.title.lstrip("0123456789. ") for section in document.sections if section.title}


def sentences(document: nestsum.Document) -> set[str]:
    return {sentence.text for sentence in document.sentences if is_stopped(sentence.text)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--documents", type=int, default=50, help="from each corpus")
    options = parser.parse_args()
    truths = [
        truth for path in options.corpora for truth in islice(nestsum.read_corpus(path), options.documents)
    ]
    print(f"{'layout':30} sentences  heading P  heading R  ms a document")
    for name, layout in LAYOUTS.items():
        texts = [write(truth, *layout) for truth in truths]
        began = time.process_time()
        found = [nestsum.read_text(text, include_matter=True) for text in texts]
        milliseconds = 1000 * (time.process_time() - began) / len(texts)
        pairs = list(zip(truths, found, strict=True))
        intact = sum(len(sentences(a) & sentences(b)) for a, b in pairs) / sum(
            len(sentences(a)) for a in truths
        )
        right = sum(len(titles(a) & titles(b)) for a, b in pairs)
        precision, recall = (right / sum(len(titles(one)) for one in side) for side in (found, truths))
        print(f"{name:30} {intact:9.3f} {precision:10.3f} {recall:10.3f} {milliseconds:14.1f}")


if __name__ == "__main__":
    main()

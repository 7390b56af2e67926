"""ROUGE and speed of nestsum's models, sumy's LexRank and summa, on the same papers in one run.

    pip install --group benchmarks
    python benchmarks/peers.py ../shared/corpora/papers-val.jsonl.xz --plot docs/images/quality-speed.svg

Every system starts from unsplit paragraphs, and has one thread. The systems take turns on each paper,
so that a busy machine slows them alike.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import json
import math
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nestsum import Summarizer
from nestsum.evaluation.rouge import rouge
from nestsum.reading.corpus import corpus_lines, document_from_line

SENTENCES = 7
System = Callable[[bytes], list[str]]


class Row(NamedTuple):
    name: str
    rouge: list[float]
    papers_a_second: float


def paragraphs_of(line: bytes) -> list[str]:
    record: dict[str, Any] = json.loads(line)
    paragraphs = (paragraph for section in record["sections"] for paragraph in section["paragraphs"])
    return [paragraph if isinstance(paragraph, str) else " ".join(paragraph) for paragraph in paragraphs]


def ours(model: str) -> System:
    summarizer = Summarizer(model, threads=1)
    sentences = SENTENCES if model == "lead" else None

    def summarize(line: bytes) -> list[str]:
        summary = summarizer.summarize(document_from_line(line, "corpus", 1), sentences=sentences)
        return [sentence.text for sentence in summary.sentences]

    return summarize


def sumy_summarizer() -> Callable[[str], list[str]]:
    """LexRank as sumy's README sets it up, but for NLTK's Punkt data, which is a separate download.

    nupunkt, a Punkt with its model in the package, splits the sentences instead.
    """
    import nupunkt
    from nltk.tokenize import word_tokenize
    from sumy.nlp.stemmers import Stemmer
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    class OfflineTokenizer:
        def to_sentences(self, paragraph: str) -> list[str]:
            return [sentence.strip() for sentence in nupunkt.sent_tokenize(paragraph)]

        def to_words(self, sentence: str) -> list[str]:
            return list(filter(Tokenizer._is_word, word_tokenize(sentence, preserve_line=True)))

    lexrank = LexRankSummarizer(Stemmer("english"))
    lexrank.stop_words = get_stop_words("english")
    return lambda text: list(map(str, lexrank(PlaintextParser(text, OfflineTokenizer()).document, SENTENCES)))


def sumy() -> System:
    summarize = sumy_summarizer()
    return lambda line: summarize("\n\n".join(paragraphs_of(line)))


def summa() -> System:
    from summa.summarizer import summarize

    def best(line: bytes) -> list[str]:
        scored = summarize("\n".join(paragraphs_of(line)), ratio=1.0, scores=True)
        return [text for text, _ in sorted(scored, key=lambda pair: -pair[1])[:SENTENCES]]

    return best


def measure(systems: dict[str, System], lines: list[bytes]) -> list[Row]:
    seconds = dict.fromkeys(systems, 0.0)
    scores: dict[str, list[Any]] = {name: [] for name in systems}
    for line in lines:
        reference = [
            text for paragraph in document_from_line(line, "corpus", 1).reference for text in paragraph
        ]
        for name, system in systems.items():
            started = time.process_time()
            sentences = system(line)
            seconds[name] += time.process_time() - started
            scores[name].append(rouge(sentences, reference)[:3])
    return [Row(name, np.mean(scores[name], axis=0).tolist(), len(lines) / seconds[name]) for name in systems]


def plot(rows: list[Row]) -> str:
    """Quality against speed, as an SVG."""

    def x(speed: float) -> float:
        return 60 + 560 * (math.log10(speed) + 0.6) / 3.2

    def y(score: float) -> float:
        return 300 - 280 * (score - 30) / 27

    def text(left: float, top: float, words: object, style: str = 'text-anchor="middle"') -> str:
        return f'<text x="{left:.0f}" y="{top:.0f}" {style}>{words}</text>'

    parts = ['<rect width="640" height="350" fill="#fff"/>']
    for score in range(30, 56, 5):
        parts += [f'<path d="M60 {y(score):.0f}H620" stroke="#e3e3e3"/>', text(42, y(score) + 4, score)]
    for speed in (1, 10, 100):
        parts += [f'<path d="M{x(speed):.0f} 20V300" stroke="#e3e3e3"/>', text(x(speed), 318, speed)]
    parts += [text(340, 340, "Papers a second on one core (log scale)")]
    parts += [text(-160, 18, "ROUGE-1", 'text-anchor="middle" transform="rotate(-90)"')]
    for row in rows:
        colour = "#0b6bcb" if row.name.startswith("nestsum") else "#777"
        left, top = x(row.papers_a_second), y(row.rouge[0])
        label_drop = 20 if row.name.startswith("sumy") else -11
        parts.append(f'<circle cx="{left:.0f}" cy="{top:.0f}" r="6" fill="{colour}"/>')
        parts.append(text(left, top + label_drop, row.name, f'text-anchor="middle" fill="{colour}"'))
    font = 'font-family="sans-serif" font-size="13"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 350" {font}>'
    return "\n".join([opening, *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("--limit", type=int, default=100)
    parser.add_argument("--models", nargs="+", default=["fast", "best", "histruct"])
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()

    systems = {"Lead": ours("lead"), "sumy LexRank": sumy(), "summa TextRank": summa()}
    systems |= {f"nestsum {model}": ours(model) for model in arguments.models}
    rows = measure(systems, [line for _, line in islice(corpus_lines(arguments.corpus), arguments.limit)])
    print("| System | ROUGE-1 | ROUGE-2 | ROUGE-Lsum | Papers a second |\n| --- | --- | --- | --- | --- |")
    for row in rows:
        print("|", row.name, *(f"| {figure:.1f}" for figure in (*row.rouge, row.papers_a_second)), "|")
    if arguments.plot:
        arguments.plot.write_text(plot(rows), "utf-8")


if __name__ == "__main__":
    main()

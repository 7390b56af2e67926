"""ROUGE and speed of nestsum's models, sumy's LexRank and summa, on the same documents, at one length.

    pip install --group benchmarks
    python benchmarks/peers.py ../shared/corpora/papers-test.jsonl.xz --plot docs/images/quality-speed.svg

Every system starts from unsplit paragraphs without the abstract, has one thread, and may use as many
words as the author's summary has. The systems take turns on each document, so that a busy machine slows
them alike.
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
from nestsum.document import blinded, reference_of
from nestsum.evaluation.rouge import rouge
from nestsum.language.words import count_words
from nestsum.reading.corpus import corpus_lines, document_from_line

# As far as nestsum looks down its ranking for a sentence that still fits.
LOOKAHEAD = 20
FEWEST_WORDS = 40
System = Callable[[bytes, int], list[str]]


class Row(NamedTuple):
    name: str
    rouge: list[float]
    papers_a_second: float


def paragraphs_of(line: bytes) -> list[str]:
    record: dict[str, Any] = json.loads(line)
    paragraphs = (paragraph for section in record["sections"] for paragraph in section["paragraphs"])
    return [paragraph if isinstance(paragraph, str) else " ".join(paragraph) for paragraph in paragraphs]


def ours(model: str, selection: str | None = None) -> System:
    summarizer = Summarizer(model, threads=1)

    def summarize(line: bytes, words: int) -> list[str]:
        document = blinded(document_from_line(line, "corpus", 1))
        return [
            one.text for one in summarizer.summarize(document, words=words, selection=selection).sentences
        ]

    return summarize


def filled(rated: list[tuple[str, float]], words: int) -> list[str]:
    """A peer's best sentences that fit, in reading order. The budget is filled as nestsum fills it."""
    chosen, misses = [], 0
    for index in sorted(range(len(rated)), key=lambda index: -rated[index][1]):
        if (size := count_words(rated[index][0])) <= words:
            chosen.append(index)
            words -= size
        elif (misses := misses + 1) > LOOKAHEAD:
            break
    return [rated[index][0] for index in sorted(chosen)]


def sumy_summarizer() -> Callable[[str, int], list[str]]:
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

    def summarize(text: str, words: int) -> list[str]:
        rated: list[tuple[str, float]] = []

        def keep_all(infos: list[Any]) -> list[Any]:
            rated.extend(
                (str(info.sentence), info.rating) for info in sorted(infos, key=lambda one: one.order)
            )
            return infos

        lexrank(PlaintextParser(text, OfflineTokenizer()).document, keep_all)
        return filled(rated, words)

    return summarize


def sumy() -> System:
    summarize = sumy_summarizer()
    return lambda line, words: summarize("\n\n".join(paragraphs_of(line)), words)


def summa() -> System:
    from summa.summarizer import summarize

    return lambda line, words: filled(
        summarize("\n".join(paragraphs_of(line)), ratio=1.0, scores=True), words
    )


def measure(systems: dict[str, System], lines: list[bytes]) -> list[Row]:
    seconds = dict.fromkeys(systems, 0.0)
    scores: dict[str, list[Any]] = {name: [] for name in systems}
    for line in lines:
        reference = reference_of(document_from_line(line, "corpus", 1))
        words = max(FEWEST_WORDS, sum(map(count_words, reference)))
        for name, system in systems.items():
            started = time.process_time()
            sentences = system(line, words)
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
    parser.add_argument(
        "--models", nargs="+", default=["fast", "fast:coverage", "best:coverage"], help="NAME[:SELECTION]"
    )
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()

    systems = {"Lead": ours("lead"), "sumy LexRank": sumy(), "summa TextRank": summa()}
    systems |= {f"nestsum {model}": ours(*model.split(":")) for model in arguments.models}
    rows = measure(systems, [line for _, line in islice(corpus_lines(arguments.corpus), arguments.limit)])
    print("| System | ROUGE-1 | ROUGE-2 | ROUGE-Lsum | Papers a second |\n| --- | --- | --- | --- | --- |")
    for row in rows:
        print("|", row.name, *(f"| {figure:.1f}" for figure in (*row.rouge, row.papers_a_second)), "|")
    if arguments.plot:
        arguments.plot.write_text(plot(rows), "utf-8")


if __name__ == "__main__":
    main()

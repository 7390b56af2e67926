"""Cold start, peak memory and growth with length, each in a new process, beside sumy's LexRank.

    python benchmarks/footprint.py ../shared/corpora/papers-val.jsonl.xz PAPER STORY

The long texts are the corpus's papers, end to end. sumy's time grows with the square of the length,
so it gets only the short ones.
"""

import argparse
import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nestsum

TURNS = 9
SUMY = "import sys, peers; print(*peers.sumy_summarizer()(open(sys.argv[1], encoding='utf-8').read(), 200))"
WARM = """
import sys, time, nestsum
summarizer = nestsum.Summarizer(sys.argv[2])
started = time.perf_counter()
summarizer.summarize(nestsum.read(sys.argv[1]))
print(time.perf_counter() - started)
"""


def run(*arguments: str) -> tuple[float, float, str]:
    """Seconds, peak megabytes and output."""
    started = time.perf_counter()
    paths = [str(Path(__file__).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "ORT_DISABLE_TELEMETRY": "1"}
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, env=environment) as process:
        assert process.stdout
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {arguments}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024, output


def report(name: str, *arguments: str, repeats: int = 3) -> None:
    seconds, megabytes, _ = zip(*(run(*arguments) for _ in range(repeats)), strict=True)
    print(f"| {name} | {statistics.median(seconds):.2f} | {max(megabytes):.0f} | |", flush=True)


def report_loaded(name: str, path: str, model: str = "fast") -> None:
    _, megabytes, outputs = zip(*(run("-c", WARM, path, model) for _ in range(3)), strict=True)
    print(
        f"| {name} | {statistics.median(map(json.loads, outputs)):.2f} | {max(megabytes):.0f} |", flush=True
    )


def report_against_imports(files: dict[str, str]) -> None:
    """In turns, so that a busy machine slows them alike."""
    commands = {"Importing NumPy and ONNX Runtime": ("-c", "import numpy, onnxruntime")}
    commands |= {f"fast, {name}": ("-m", "nestsum", "summarize", file) for name, file in files.items()}
    turns = [[run(*command) for command in commands.values()] for _ in range(TURNS)]
    for name, runs in zip(commands, zip(*turns, strict=True), strict=True):
        seconds, megabytes, _ = zip(*runs, strict=True)
        ratio = statistics.median(own / turn[0][0] for own, turn in zip(seconds, turns, strict=True))
        print(
            f"| {name} | {statistics.median(seconds):.2f} | {max(megabytes):.0f} | {ratio:.1f} |", flush=True
        )


def write_text(corpus: str, words: int, path: Path) -> str:
    with path.open("w", encoding="utf-8") as file:
        for document in nestsum.read_corpus(corpus):
            for paragraph in (paragraph for section in document.sections for paragraph in section.paragraphs):
                text = " ".join(sentence.text for sentence in paragraph)
                print(text, end="\n\n", file=file)
                words -= len(text.split())
                if words <= 0:
                    return str(path)
    sys.exit(f"{corpus} is too short")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus")
    parser.add_argument("paper")
    parser.add_argument("story")
    arguments = parser.parse_args()

    # An installer does this. A checkout may have no bytecode yet, or never write any.
    compileall.compile_dir(Path(nestsum.__file__).parent, quiet=1)
    print("| Cold start | Seconds | Peak MB | Times the imports |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        texts = {
            f"{words:,} words": write_text(arguments.corpus, words, Path(folder, f"{words}.txt"))
            for words in (5_000, 20_000)
        }
        story = arguments.story
        report_against_imports(texts | {Path(file).name: file for file in (arguments.paper, story)})
        report(f"neroberta, {Path(story).name}", "-m", "nestsum", "summarize", story, "--model", "neroberta")
        for name, text in texts.items():
            report(f"sumy LexRank, {name}", "-c", SUMY, text, repeats=1)
        print("\n| Once loaded | Seconds | Peak MB |\n| --- | --- | --- |")
        for words in (100_000, 1_000_000):
            text = write_text(arguments.corpus, words, Path(folder, "text.txt"))
            report_loaded(f"fast, {words:,} words", text)
    for model in ("best", "histruct"):
        report_loaded(f"{model}, {Path(arguments.paper).name}", arguments.paper, model)


if __name__ == "__main__":
    main()

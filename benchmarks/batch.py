"""How `nestsum batch` scales with workers, and its memory with the number of documents.

    python benchmarks/batch.py workers ../shared/corpora/papers-train-1.jsonl.xz
    python benchmarks/batch.py memory ../shared/corpora/cnn-train.jsonl.xz

The peer is `nestsum summarize`, a plain loop in one process. CPU time includes the start of each process.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil

from nestsum.reading.corpus import corpus_lines


def run(*arguments: object) -> tuple[float, float, float]:
    """Seconds, CPU seconds, and the peak of the summed memory of the command and its workers in megabytes."""
    command, peak = [sys.executable, "-m", "nestsum", *map(str, arguments)], 0
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    started, before = time.perf_counter(), os.times()
    with psutil.Popen(command, stdout=subprocess.DEVNULL, env=one_thread) as job:
        while job.poll() is None:
            with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                peak = max(peak, sum(process.memory_info().rss for process in (job, *job.children())))
                job.wait(0.25)
    if job.returncode:
        sys.exit(f"failed: {arguments}")
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - started, cpu, peak / 2**20


def write_corpus(source: str, count: int, folder: Path) -> Path:
    """The first records, repeated if there are too few."""
    lines = [line for _, line in islice(corpus_lines(source), count)]
    path = folder / f"{count}.jsonl"
    with path.open("wb") as file:
        file.writelines(islice(cycle(lines), count))
    return path


def report(name: str, count: int, seconds: float, cpu: float, megabytes: float) -> None:
    print(
        f"| {name} | {count:,} | {count / seconds:.1f} | {1000 * cpu / count:.1f} | {megabytes:.0f} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("study", choices=["workers", "memory"])
    parser.add_argument("corpus")
    parser.add_argument("--documents", type=int, default=500, help="memory also takes ten times as many")
    arguments = parser.parse_args()
    jobs = [(arguments.documents, 1), (arguments.documents, 2)]
    if arguments.study == "memory":
        jobs = [(arguments.documents, 2), (10 * arguments.documents, 2)]

    print("| Command | Documents | Documents a second | CPU ms each | Peak MB |")
    print("| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        corpora = {count: write_corpus(arguments.corpus, count, folder) for count in dict(jobs)}
        fewest = min(corpora)
        report("summarize", fewest, *run("summarize", corpora[fewest], "--format", "json"))
        for count, workers in jobs:
            out = folder / f"out-{count}-{workers}.jsonl"
            measured = run("batch", corpora[count], "--out", out, "--workers", workers)
            if out.read_bytes().count(b"\n") != count:
                sys.exit(f"{out} does not have {count} rows")
            report(f"batch --workers {workers}", count, *measured)
        sizes = [path.stat().st_size / count for path in (out, out.with_name(f"{out.name}.nestsum-state"))]
        print("\nBytes a document: {:.0f} of output, {:.0f} of state".format(*sizes))


if __name__ == "__main__":
    main()

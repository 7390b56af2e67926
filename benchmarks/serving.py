"""Latency and memory of `nestsum serve` under 8 clients, beside the same work done by library calls.

    python benchmarks/serving.py ../shared/files/{pdf,html,docx,jats}/*

One upload in five is damaged: cut short, emptied, or replaced by noise. Each answer is compared with
what the library gives for the same bytes.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import numpy as np
import psutil

import nestsum

CLIENTS, STAGES, DAMAGED_SHARE = 8, 4, 0.2


class Upload(NamedTuple):
    name: str
    data: bytes
    status: int
    answer: dict[str, Any]
    library_seconds: float


def upload_of(name: str, data: bytes) -> Upload:
    started = time.process_time()
    try:
        summary = nestsum.summarize(nestsum.read_bytes(data, name=name))
        status, answer = 200, json.loads(nestsum.format_summary(summary, "json"))
    except nestsum.InputError as error:
        status, answer = 422, {"version": 1, "id": name, "error": str(error)}
    return Upload(name, data, status, answer, time.process_time() - started)


def mixed_uploads(paths: list[Path], count: int) -> list[Upload]:
    chance = random.Random(0)
    whole = [upload_of(path.name, path.read_bytes()) for path in paths]
    damaged = [
        upload_of(upload.name, chance.choice([upload.data[:300], b"", chance.randbytes(5_000)]))
        for upload in whole
    ]
    return [chance.choice(damaged if chance.random() < DAMAGED_SHARE else whole) for _ in range(count)]


def megabytes_of(pid: int) -> float:
    parent = psutil.Process(pid)
    return sum(process.memory_info().rss for process in (parent, *parent.children(recursive=True))) / 2**20


def cpu_seconds_of(pid: int) -> float:
    """With those of its workers, living or ended."""
    parent = psutil.Process(pid)
    return sum(sum(process.cpu_times()[:4]) for process in (parent, *parent.children(recursive=True)))


def measure(address: str, pid: int, uploads: list[Upload]) -> None:
    def send(upload: Upload) -> tuple[float, bool]:
        started = time.perf_counter()
        response = client.post("/v1/summarize", files={"file": (upload.name, upload.data)})
        seconds = time.perf_counter() - started
        return seconds, (response.status_code, response.json()) == (upload.status, upload.answer)

    results, started = list[tuple[float, bool]](), time.perf_counter()
    with (
        httpx.Client(base_url=address, timeout=300, trust_env=False) as client,
        ThreadPoolExecutor(CLIENTS) as clients,
    ):
        for stage in np.array_split(np.arange(len(uploads)), STAGES):
            results += clients.map(send, [uploads[index] for index in stage])
            print(f"After {len(results):,} uploads: {megabytes_of(pid):.0f} MB in all", flush=True)
    elapsed = time.perf_counter() - started

    seconds, right = zip(*results, strict=True)
    refused = sum(upload.status != 200 for upload in uploads)
    print(f"{sum(right):,} of {len(uploads):,} answers are right; {refused} of them should be refusals\n")
    median, slow = 1000 * np.percentile(seconds, [50, 99])
    print(f"{len(uploads) / elapsed:.1f} uploads a second; p50 {median:.0f} ms, p99 {slow:.0f} ms")
    library = sum(upload.library_seconds for upload in uploads)
    for name, total in (("Server, with its start", cpu_seconds_of(pid)), ("Library", library)):
        print(f"{name}: {1000 * total / len(uploads):.0f} ms of CPU time an upload")
    if not all(right):
        sys.exit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--uploads", type=int, default=1_000)
    arguments = parser.parse_args()
    # The .json files beside shared documents are their expected text.
    paths = [path for path in arguments.files if path.suffix != ".json"]
    nestsum.summarize("The model loads before anything is timed.")
    uploads = mixed_uploads(paths, arguments.uploads)
    command = [sys.executable, "-m", "nestsum", "serve", "--port", "0", "--workers", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            announcement = server.stderr.readline()
            address = re.search(r"http://\S+", announcement) or sys.exit(announcement)
            print(f"{len(paths)} files, {CLIENTS} clients, 2 workers")
            measure(address[0], server.pid, uploads)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()

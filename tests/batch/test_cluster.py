"""A real `dask scheduler` and two `dask worker`s, on the loopback address."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from command_line import run
from processes import NESTSUM, Faults, has_ended, rows_of, wait_until
from samples import ORCHARD

pytest.importorskip("distributed")

DASK = [sys.executable, "-m", "dask"]
# Even with no dashboard, Dask serves HTTP on every address unless it is given one.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
LEAD = ["--model", "lead", "-n", "2"]


def test_a_job_outlives_a_worker_and_resumes_after_losing_the_scheduler(tmp_path, monkeypatch):
    faults = Faults(tmp_path)
    faults.variables["DASK_TEMPORARY_DIRECTORY"] = str(tmp_path)
    (tmp_path / "client/docs").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "client")
    texts = {f"docs/{number:02}.txt": f"Plot {number} was hit first. {ORCHARD}" for number in range(30)}
    texts |= {"docs/empty.txt": "", "docs/crash.txt": "CRASH now.", "slow.txt": f"HANG here. {ORCHARD}"}
    for name, text in texts.items():
        Path(name).write_text(text)
    out, announced = Path("out.jsonl"), tmp_path / "scheduler.json"

    with ExitStack() as stack:

        def start(*command, **options):
            return stack.enter_context(faults.running(command, **options))

        # In another folder than the client's, so the documents must travel with their tasks.
        apart = {"cwd": tmp_path, "stderr": subprocess.DEVNULL}
        scheduler = start(*DASK, "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", announced, **apart)
        wait_until(lambda: announced.exists() and announced.read_text().rstrip().endswith("}"))
        address = json.loads(announced.read_text())["address"]
        worker = [*DASK, "worker", address, *LOOPBACK, "--nthreads", 1]
        workers = [start(*worker, "--no-nanny", **apart) for _ in range(2)]
        batch = [*NESTSUM, "batch", "--out", out, "--scheduler", address, *LEAD]

        job = start(*batch, "slow.txt", "docs", stderr=subprocess.PIPE, text=True)
        (reader,) = wait_until(lambda: faults.readers_of("HANG"))
        wait_until(lambda: out.read_bytes().count(b"\n") >= 3)
        (victim,) = [worker for worker in workers if worker.pid == psutil.Process(reader).ppid()]
        victim.kill()
        wait_until(lambda: has_ended(reader), 20)
        faults.release()
        assert job.wait(120) == 1, job.stderr.read()

        rows = rows_of(out)
        assert sorted(row["id"] for row in rows) == sorted(texts)
        assert {row["id"] for row in rows if "error" in row} == {"docs/crash.txt", "docs/empty.txt"}
        expected = run("summarize", *LEAD, "--format", "json", *sorted(set(texts) - {"docs/crash.txt"}))
        assert (
            sorted((row for row in rows if "error" not in row), key=lambda row: row["id"]) == expected.records
        )
        assert len(faults.readers_of("HANG")) == 2

        (tmp_path / "release").unlink()
        Path("late.txt").write_text(f"HANG again. {ORCHARD}")
        job = start(*batch, "late.txt", "docs", stderr=subprocess.PIPE, text=True)
        wait_until(lambda: faults.readers_of("HANG again"))
        scheduler.kill()
        assert job.wait(120) == 1
        assert job.stderr.read().splitlines() == [
            f"error: {address}: the scheduler was lost: when it is back, run the same command to resume"
        ]

    assert faults.noted("sockets") == []
    assert run("batch", "late.txt", "docs", "--out", out, *LEAD, "--workers", 1, "--timeout", 60).code == 1
    assert [row["id"] for row in rows_of(out)[len(rows) :]] == ["late.txt"]


def test_a_scheduler_that_is_not_there_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("nestsum.batch.cluster._CONNECT_SECONDS", 0.3)
    (tmp_path / "a.txt").write_text(ORCHARD)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        outcome = run(
            "batch", tmp_path / "a.txt", "--out", tmp_path / "out.jsonl", "--scheduler", address, *LEAD
        )
    assert outcome.code == 1
    assert f"{address}: no Dask scheduler answers" in outcome.err
    assert not (tmp_path / "out.jsonl").exists()

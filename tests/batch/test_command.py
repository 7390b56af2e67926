import gzip
import json
import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from command_line import record, run, write_lines
from pdf_builder import simple_pdf
from processes import NESTSUM, Faults, has_ended, rows_of, wait_until
from samples import ORCHARD, ORCHARD_SENTENCES

from nestsum.batch.finding import documents_in, find_files

LEAD = ["--model", "lead", "-n", "2"]
BATCH = ["batch", "--out", "out.jsonl", *LEAD]
OUT = Path("out.jsonl")


@pytest.fixture(autouse=True)
def faults(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Faults(tmp_path_factory.mktemp("faults")).apply(monkeypatch)


def write(name, content=ORCHARD):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def numbered(count, hanging=()):
    names = [f"doc{number:03}" + (" HANG" if number in hanging else "") for number in range(count)]
    write_lines(Path("in.jsonl"), *(record(name, ORCHARD_SENTENCES) for name in names))
    return names


def test_rows_and_errors_are_those_of_summarize():
    write("docs/a.txt")
    write("docs/.notes")
    write("docs/deep/b.pdf", simple_pdf("Frost", [("Results", [ORCHARD])]))
    write("docs/empty.txt", "")
    write("docs/photo.png", b"\x89PNG....")
    write_lines(Path("c.jsonl"), record("same", ORCHARD_SENTENCES), "{oops", record("same", ["Another one."]))
    write("cut.jsonl.gz", gzip.compress(Path("c.jsonl").read_bytes())[:30])
    write("numpy.py", "raise SystemExit('a script in the working folder was imported')")
    flags = ["--all", "--hide-citations", "--query", "cider"]
    others = ["c.jsonl", "cut.jsonl.gz", "gone.txt"]

    outcome = run(*BATCH, "docs", *others, "--workers", 1, *flags)
    files = [path for path in Path("docs").rglob("[!.]*") if path.is_file()]
    expected = run("summarize", *LEAD, "--format", "json", *files, *others, *flags)
    lines = OUT.read_text().splitlines()
    assert (outcome.code, outcome.out) == (1, "")
    assert sorted(line for line in lines if "error" not in json.loads(line)) == sorted(
        expected.out.splitlines()
    )
    failed = [row for row in rows_of(OUT) if "error" in row]
    messages = {line for line in expected.err.splitlines() if line.startswith("error")}
    assert {f"error: {row['error']}" for row in failed} == messages < set(outcome.err.splitlines())
    assert {row["id"] for row in failed} == {"docs/empty.txt", "docs/photo.png", "c.jsonl:2", *others[1:]}
    assert "4 documents summarized" in outcome.err
    assert "warning: 1 id in more than one row: same\n" in outcome.err
    assert "warning: 1 file skipped: docs/.notes (hidden)\n" in outcome.err

    again = run(*BATCH, "docs", *others, *flags)
    assert again.code == 1
    assert "4 already done, 5 failed" in again.err
    assert OUT.read_text().splitlines() == lines


def test_a_crash_and_a_hang_become_rows_and_the_job_goes_on():
    names = ["CRASH", "first", "HANG", "last"]
    write_lines(Path("in.jsonl"), *(record(name, ORCHARD_SENTENCES) for name in names))
    assert run(*BATCH, "in.jsonl", "--workers", 1, "--timeout", 2).code == 1
    rows = {row["id"]: row for row in rows_of(OUT)}
    assert list(rows) == names
    assert "crashed" in rows["CRASH"]["error"]
    assert "not done in 2 s" in rows["HANG"]["error"]
    assert len(rows["first"]["sentences"]) == len(rows["last"]["sentences"]) == 2


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)])
def test_a_stopped_job_leaves_no_process_and_resumes(faults, sent, code):
    names = numbered(30, hanging=[12])
    with faults.running([*NESTSUM, *BATCH, "in.jsonl", "--workers", 1], stderr=subprocess.PIPE) as job:
        (reader,) = wait_until(lambda: faults.readers_of("HANG"))
        wait_until(lambda: OUT.read_bytes().count(b"\n") == 12)
        second = run(*BATCH, "in.jsonl")
        assert second.code == 2
        assert "another job is writing it" in second.err
        job.send_signal(sent)
        assert job.wait(30) == code
        wait_until(lambda: has_ended(reader), 20)
        assert b"Traceback" not in job.stderr.read()

    faults.release()
    assert run(*BATCH, "in.jsonl", "--workers", 2).code == 0
    assert sorted(row["id"] for row in rows_of(OUT)) == names
    assert [name for name in names if len(faults.readers_of(name)) != 1] == ["doc012 HANG"]


def test_a_terminal_gets_a_progress_bar(faults):
    numbered(7)
    reader, writer = os.openpty()
    shown = b""
    faults.variables["TERM"] = "xterm"
    with faults.running([*NESTSUM, *BATCH, "in.jsonl", "--workers", 1], stderr=writer):
        os.close(writer)
        with suppress(OSError):
            while chunk := os.read(reader, 4096):
                shown += chunk
    os.close(reader)
    assert b"7/7" in shown


def test_what_a_folder_or_a_glob_holds():
    for name in ["d/a.txt", "d/[b].txt", "d/e/c.md", "d/.hidden", "d/.git/x", "d/old.jsonl"]:
        write(name)
    write("d/old.jsonl.nestsum-state")
    Path("d/e/loop").symlink_to("..")
    os.mkfifo("d/pipe")

    def found(*inputs):
        return sorted(one.name for file in find_files(inputs) for one in documents_in(file))

    assert found("d") == ["d/[b].txt", "d/a.txt", "d/e/c.md"]
    assert found("d/*.txt") == ["d/[b].txt", "d/a.txt"]
    assert found("d/[b].txt") == ["d/[b].txt"]
    Path("d/e/loop").unlink()
    assert found("**/*.md") == ["d/e/c.md"]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["gone"], 1, "gone: there is no such file"),
        (["*.pdf"], 1, "*.pdf: no file matches"),
        (["empty"], 1, "empty: there are no documents"),
        (["-"], 2, "a pipe cannot be read again"),
        (["a.txt", "--model", "gone"], 1, "gone: no such model"),
        (["a.txt", "--words", 9], 2, "-n and --words each set the length"),
        (["a.txt", "--timeout", "nan"], 2, "--timeout is nan"),
        (["a.txt", "--workers", 2, "--scheduler", "tcp://127.0.0.1:1"], 2, "give only one"),
        (["a.txt", "--scheduler", ""], 2, "give an address"),
        (["a.txt", "--out", "empty"], 2, "not a plain file"),
        (["a.txt", "--out", "rows.jsonl.gz"], 2, "uncompressed"),
        (["a.txt", "--out", "a.txt"], 2, "the file exists"),
    ],
)
def test_a_wrong_call_writes_nothing(arguments, code, message):
    write("a.txt")
    Path("empty").mkdir()
    outcome = run(*BATCH, *arguments)
    assert outcome.code == code
    assert message in outcome.err
    assert sorted(path.name for path in Path().iterdir()) == ["a.txt", "empty"]
    assert Path("a.txt").read_text() == ORCHARD

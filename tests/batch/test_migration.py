"""Jobs whose state has format 1."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import command_line
import pytest
from echo_jobs import corpus, ids, run
from processes import rows_of

from nestsum import OptionError
from nestsum.workers.tasks import ModelChoice

OUT = Path("out.jsonl")


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def former_job(settings, *documents):
    """Each document is a path, a line number or 0, and an id."""

    def digest(text):
        return hashlib.sha256(text.encode()).digest()[:12]

    with closing(sqlite3.connect(f"{OUT}.nestsum-state")) as database, database, OUT.open("w") as file:
        database.executescript(
            f"""PRAGMA application_id = {int.from_bytes(b"nsum")}; PRAGMA user_version = 1;
            CREATE TABLE job (settings TEXT, pass INTEGER);
            CREATE TABLE rows (absolute, relative, content, line, failed, pass);
            CREATE INDEX by_absolute ON rows (absolute);"""
        )
        database.execute("INSERT INTO job VALUES (?, 1)", [json.dumps(settings)])
        for path, number, id in documents:
            row, content = json.dumps({"version": 1, "id": id}), json.dumps({"id": id}) if number else ""
            texts = [f"{number}:{Path(path).resolve()}", f"{number}:{path}", content, row]
            database.execute("INSERT INTO rows VALUES (?, ?, ?, ?, ?, 0)", [*map(digest, texts), id == "bad"])
            print(row, file=file)


def test_records_keep_their_rows_even_if_they_moved_and_files_are_done_once_more():
    lines = [("in.jsonl", number, id) for number, id in enumerate(["a", "bad", "c", "c"], 1)]
    former_job({"--model": "lead", "--query": "' frost'", "--all": ""}, *lines, ("a.txt", 0, "a.txt"))
    Path("a.txt").write_text("50 mg")
    inputs = [corpus(Path(), "a", "c", "d"), "a.txt"]
    assert run(OUT, *inputs, query=" frost", all=True) == ["d", "a.txt"]
    assert ids(OUT) == ["a", "c", "d", "a.txt"]
    assert run(OUT, *inputs, query=" frost", all=True) == []


def test_a_refused_job_is_left_in_its_format():
    former_job({"--model": "of weights 026e34770d", "--sentences": "3"}, ("in.jsonl", 1, "a"))
    with pytest.raises(OptionError, match="--model fast, where this has --model lead"):
        run(OUT, corpus(Path(), "a", "b"), sentences=3)
    with closing(sqlite3.connect(f"{OUT}.nestsum-state")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
    assert run(OUT, "in.jsonl", sentences=3, model=ModelChoice.find("fast")) == ["b"]


def test_the_released_job_resumes_and_its_model_gives_the_stored_choices(shared):
    shutil.copytree(shared / "released/da8cad1", ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    Path().chmod(0o700)
    job, flags = Path("job.jsonl"), ["corpus.jsonl", "--model", "model", "--out", "job.jsonl", "--workers", 1]
    before = job.read_bytes()
    assert "other settings" in command_line.run("batch", *flags, "-n", 4).err
    outcome = command_line.run("batch", *flags, "-n", 3)
    assert (outcome.code, "warning" in outcome.err, "6 already done" in outcome.err) == (0, False, True)
    assert job.read_bytes().startswith(before)

    def choices(path):
        return sorted((row["id"], [one["index"] for one in row["sentences"]]) for row in rows_of(path))

    assert choices(job) == choices(Path("summaries.jsonl"))

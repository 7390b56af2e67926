"""The job and its ledger, with a runner that only echoes, so that many interruptions can be tried."""

import json
import shutil
import tempfile
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from processes import rows_of

from nestsum import InputError, ModelError, OptionError
from nestsum.batch.finding import find_items
from nestsum.batch.job import Job
from nestsum.batch.ledger import open_ledger
from nestsum.options import Options
from nestsum.workers.tasks import Failure, Fault, ModelChoice


class Echo:
    workers = 1

    def __init__(self):
        self.names = []

    def submit(self, task):
        self.names.append(task.name)
        future = Future()
        row = json.dumps({"version": 1, "id": task.name}, ensure_ascii=False)
        failures = {
            "bad": task.failure(Fault.INPUT, "refused"),
            "fatal": Failure(Fault.MODEL, "", "no model"),
        }
        future.set_result(failures.get(task.name, row))
        return future

    def outcome(self, task, future):
        return future.result()


def run(out, *inputs, drop_failed=False, weights="lead", **options):
    """The names of the documents that were worked on."""
    job, runner = Job(ModelChoice("lead", weights), Options(**options), 60), Echo()
    with open_ledger(out, job.settings, drop_failed=drop_failed) as ledger:
        list(job.run(find_items(map(str, inputs)), ledger, runner))
    return runner.names


def corpus(folder, *ids):
    (folder / "in.jsonl").write_text("".join(json.dumps({"id": id}) + "\n" for id in ids))
    return folder / "in.jsonl"


def ids(out):
    return [row["id"] for row in rows_of(out)]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


@given(st.lists(st.sampled_from(["a", "b", "é雨", "bad"]), min_size=1, max_size=8), st.floats(0, 1))
def test_cut_at_any_byte_it_ends_with_each_document_once_and_redoes_no_whole_row(names, share):
    with tempfile.TemporaryDirectory() as folder:
        out, records = Path(folder, "out.jsonl"), corpus(Path(folder), *names)
        run(out, records)
        kept = out.read_bytes()[: round(share * out.stat().st_size)]
        out.write_bytes(kept)
        assert len(run(out, records)) == len(names) - kept.count(b"\n")
        assert sorted(ids(out)) == sorted(names)
        assert out.read_bytes().startswith(kept[: kept.rfind(b"\n") + 1])


def test_a_file_that_ends_in_zeros_after_a_power_cut_is_mended(tmp_path, out):
    run(out, corpus(tmp_path, "a", "b"))
    out.write_bytes(out.read_bytes().splitlines(keepends=True)[0] + bytes(40))
    assert run(out, tmp_path / "in.jsonl") == ["b"]
    assert ids(out) == ["a", "b"]


def test_rows_may_be_sorted_or_deleted(tmp_path, out):
    records = corpus(tmp_path, "c", "b", "a")
    run(out, records)
    out.write_bytes(b"\r\n".join([*sorted(out.read_bytes().splitlines())[:2], b""]))
    assert run(out, records) == ["c"]
    assert ids(out) == ["a", "b", "c"]


def test_a_corpus_may_grow_but_a_finished_record_may_not_change(tmp_path, out):
    run(out, corpus(tmp_path, "a"))
    assert run(out, corpus(tmp_path, "a", "b")) == ["b"]
    with pytest.raises(InputError, match="line 1: the record has changed"):
        run(out, corpus(tmp_path, "new", "a", "b"))
    assert ids(out) == ["a", "b"]


def test_failures_are_tried_again_only_when_asked(tmp_path, out):
    run(out, corpus(tmp_path, "a", "bad", "b"))
    mended = corpus(tmp_path, "a", "good", "b")
    assert run(out, mended) == []
    assert run(out, mended, drop_failed=True) == ["good"]
    assert ids(out) == ["a", "b", "good"]
    assert run(out, mended) == []


def test_a_fault_of_the_model_stops_the_job_and_blames_no_document(tmp_path, out):
    with pytest.raises(ModelError, match="no model"):
        run(out, corpus(tmp_path, "a", "fatal", "b"))
    assert ids(out) == ["a"]


def test_a_document_is_known_by_any_path_and_after_a_move(tmp_path, monkeypatch):
    home = tmp_path / "home"
    (home / "docs").mkdir(parents=True)
    (home / "docs/a.txt").write_text("Text.")
    monkeypatch.chdir(home)
    assert run(Path("out.jsonl"), "docs", "docs/*.txt", home / "docs/../docs/a.txt") == ["docs/a.txt"]
    shutil.copytree(home, tmp_path / "both")
    assert run(tmp_path / "both/out.jsonl", tmp_path / "both/docs") == []
    for file in home.glob("out.*"):
        shutil.move(file, tmp_path)
    assert run(tmp_path / "out.jsonl", "docs") == []


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"sentences": 3}, "--sentences 2, where this has --sentences 3"),
        ({"sentences": 2, "hide_citations": True}, "no --hide-citations, where this has --hide-citations"),
        ({"sentences": 2, "weights": "0a1b"}, "--model lead, where this has --model of weights 0a1b"),
    ],
)
def test_other_settings_are_refused_until_the_output_is_deleted(tmp_path, out, change, named):
    run(out, corpus(tmp_path, "a"), sentences=2)
    with out.open("a") as file:
        file.write('{"version": 1, "id')
    before = out.read_bytes()
    with pytest.raises(OptionError, match=named):
        run(out, corpus(tmp_path, "a", "b"), **change)
    assert out.read_bytes() == before
    out.unlink()
    assert run(out, tmp_path / "in.jsonl", **change) == ["a", "b"]


@pytest.mark.parametrize("content", ["My thesis.", "My thesis.\n", '{"version": 1, "id": "another job"}\n'])
@pytest.mark.parametrize("had_a_job", [False, True])
def test_a_file_that_is_not_its_own_is_left_alone(tmp_path, out, content, had_a_job):
    records = corpus(tmp_path, "a")
    if had_a_job:
        run(out, records)
    out.write_text(content)
    before = set(tmp_path.iterdir())
    with pytest.raises(OptionError, match="another --out"):
        run(out, records, drop_failed=True)
    assert out.read_text() == content
    assert set(tmp_path.iterdir()) == before


def test_a_file_in_the_place_of_the_state_is_left_alone(tmp_path, out):
    state = tmp_path / "out.jsonl.nestsum-state"
    state.write_text("Notes.")
    with pytest.raises(OptionError, match="not a job's state"):
        run(out, corpus(tmp_path, "a"))
    assert state.read_text() == "Notes."


def test_only_a_few_documents_are_with_a_slow_worker_at_a_time(tmp_path, out):
    held = []

    class Slow(Echo):
        def submit(self, task):
            result = super().submit(task).result()
            held.append(len(self.names) - len(ids(out)))
            return threads.submit(lambda: time.sleep(0.005) or result)

    job = Job(ModelChoice.find("lead"), Options(), 60)
    with ThreadPoolExecutor(1) as threads, open_ledger(out, job.settings) as ledger:
        list(job.run(find_items([str(corpus(tmp_path, *map(str, range(50))))]), ledger, Slow()))
    assert len(held) == 50
    assert max(held) <= 8

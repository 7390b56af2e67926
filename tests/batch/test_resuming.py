"""A job that is stopped, or run again on inputs that have changed."""

import gzip
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from echo_jobs import Echo, corpus, ids, run
from hypothesis import given
from hypothesis import strategies as st
from processes import rows_of

from nestsum import ModelError, OptionError
from nestsum.batch.ledger import Ledger
from nestsum.workers.tasks import ModelChoice

NAMES = st.lists(st.sampled_from(["a", "b", "é雨", "bad", ""]), min_size=1, max_size=6)


def texts(out):
    return sorted((row["id"], row.get("text")) for row in rows_of(out))


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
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


@given(st.lists(st.tuples(NAMES, st.booleans(), st.booleans()), min_size=2, max_size=4))
def test_however_a_corpus_is_edited_each_record_has_one_row(runs):
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out.jsonl")
        for names, retry_failed, is_killed in runs:
            records = corpus(Path(folder), *names)
            if is_killed:
                with pytest.MonkeyPatch.context() as patch:
                    patch.setattr(Ledger, "finish", lambda _: 0)
                    run(out, records, retry_failed=retry_failed)
            run(out, records, retry_failed=retry_failed)
            assert sorted(ids(out)) == sorted(name or f"{records}:{n}" for n, name in enumerate(names, 1))


def test_a_record_that_only_moved_is_not_done_again(tmp_path, out):
    run(out, corpus(tmp_path, "a", "bad", "c"))
    assert run(out, corpus(tmp_path, "a", "c"), retry_failed=True) == []
    assert ids(out) == ["a", "c"]
    assert run(out, corpus(tmp_path, "new", "c", "a")) == ["new"]


def test_a_changed_file_gets_a_new_row_in_place_of_the_old(out):
    write("docs/a.txt", "5 mg"), write("docs/b.txt", "bad"), write("docs/c.txt", "Same.")
    run(out, "docs")
    write("docs/a.txt", "50 mg"), write("docs/b.txt", "Mended.")
    assert sorted(run(out, "docs")) == ["docs/a.txt", "docs/b.txt"]
    assert texts(out) == [("docs/a.txt", "50 mg"), ("docs/b.txt", "Mended."), ("docs/c.txt", "Same.")]


def test_a_latex_document_changes_with_what_it_includes(out):
    write("main.tex", "\\input{dose}"), write("dose.tex", "5 mg")
    run(out, "main.tex")
    assert run(out, "main.tex") == []
    write("dose.tex", "50 mg")
    assert run(out, "main.tex") == ids(out) == ["main.tex"]


def test_only_the_failures_among_the_inputs_are_tried_again_and_only_when_asked(out):
    write("a.txt", "bad"), write("b.txt", "bad")
    run(out, "a.txt", "b.txt")
    assert run(out, "a.txt", "b.txt") == []
    assert run(out, "a.txt", retry_failed=True) == ["a.txt"]
    assert ids(out) == ["b.txt", "a.txt"]


def test_an_input_that_has_appeared_loses_its_error_row(out):
    write("a.txt", "First.")
    inputs = ["a.txt", "docs", "*.md", "late.txt"]
    run(out, *inputs)
    assert ids(out) == inputs
    write("docs/b.txt", "Second."), write("c.md", "Third."), write("late.txt", "Fourth.")
    run(out, *inputs)
    assert ids(out) == ["a.txt", "docs/b.txt", "c.md", "late.txt"]


def test_a_corpus_that_cannot_be_read_keeps_its_rows(tmp_path, out):
    packed, whole = Path("in.jsonl.gz"), gzip.compress(corpus(tmp_path, "a", "b").read_bytes())
    for content, expected in [
        (whole, ["a", "b"]),
        (whole[:14], ["a", "b", packed.name]),
        (whole, ["a", "b"]),
    ]:
        packed.write_bytes(content)
        run(out, packed)
        assert ids(out) == expected


def test_an_output_moved_beside_other_files_of_the_same_names_does_them(tmp_path, out, monkeypatch):
    write("one/docs/a.txt", "Apples."), write("two/docs/a.txt", "Pears.")
    monkeypatch.chdir("one")
    run(Path("out.jsonl"), "docs")
    for file in Path().glob("out.*"):
        shutil.move(file, "../two")
    monkeypatch.chdir("../two")
    run(Path("out.jsonl"), "docs")
    assert texts(Path("out.jsonl")) == [("docs/a.txt", "Pears.")]


def test_a_job_that_stops_leaves_no_outdated_row(tmp_path, out):
    write("a.txt", "5 mg")
    run(out, "a.txt")
    write("a.txt", "50 mg")
    with pytest.raises(ModelError):
        run(out, "a.txt", corpus(tmp_path, "fatal"))
    assert texts(out) == [("a.txt", "50 mg")]


def test_a_shipped_model_that_a_release_renewed_goes_on_with_a_warning(tmp_path, out):
    run(out, corpus(tmp_path, "a"), model=ModelChoice("fast", "old"))
    warnings = []
    assert run(out, corpus(tmp_path, "a", "b"), model=ModelChoice("fast", "new"), warn=warnings.append) == [
        "b"
    ]
    assert "another release's model fast" in warnings[0]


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
        (
            {"sentences": 2, "model": ModelChoice("/mine", "0a1b")},
            "--model lead, where this has --model of fingerprint 0a1b",
        ),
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
        run(out, records, retry_failed=True)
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

    with ThreadPoolExecutor(1) as threads:
        run(out, corpus(tmp_path, *map(str, range(50))), runner=Slow())
    assert len(held) == 50
    assert max(held) <= 8

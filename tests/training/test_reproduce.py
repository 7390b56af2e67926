"""`nestsum reproduce`, on tiny encoders."""

import re
from pathlib import Path

import numpy as np
import pytest
from command_line import run
from tiny_encoders import write_birds

from nestsum import Summarizer, read_corpus
from nestsum.document import blinded, reference_of
from nestsum.evaluation.rouge import rouge
from nestsum.training.loop import Fitting
from nestsum.training.presets import load_config
from nestsum.training.reproduction.bench import Bench
from nestsum.training.reproduction.plans import load_plan, split_files, table_names

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for seed, name in enumerate(("train-00000-of-00001", "validation", "test")):
        write_birds(folder / f"{name}.jsonl", 4, seed)
    return folder


def small(table, data, out, *rows, flags=()):
    chosen = [word for row in rows for word in ("--row", row)]
    outcome = run("reproduce", table, "--data", data, "--out", out, "--small", *chosen, *flags)
    assert outcome.code == 0, outcome.err
    return outcome


def cells(outcome):
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in outcome.out.splitlines()]
    return {row[0]: row[1:] for row in rows if row}


@pytest.mark.parametrize("table", [*table_names(), *map(str, sorted(ROOT.glob("experiments/*.toml")))])
def test_every_row_of_a_table_has_settings_that_load(table):
    plan = load_plan(table)
    for row in plan.rows:
        assert row.published or table not in table_names()
        if row.preset:
            config = load_config(row.preset, [*([] if row.after else plan.settings), *row.settings])
            assert row.after or config.schedule.keep_checkpoints >= plan.checkpoints


def test_a_table_is_estimated_trained_scored_and_then_only_printed(data, tmp_path, monkeypatch):
    def note_scores(self, system):
        scored.append(score(self, system))
        return scored[-1]

    scored, score = [], Bench._scored
    monkeypatch.setattr(Bench, "_scored", note_scores)
    first = small("histruct-1", data, tmp_path, 1, 3, 6, 9, 10)
    assert re.search(r"About .* preparing, .* training, .* scoring\. About .* GB in the cache", first.err)
    table = cells(first)
    assert table["Oracle, 512 tokens"][:2] == ["100.00 / 100.00 / 100.00", "52.46 / 30.76 / 48.66"]
    assert table["HiStruct+, RoBERTa"][3] == "+0.03"
    assert "The same with MatchSum" in table
    assert "cannot be compared" in first.out
    # The oracle, Lead, three checkpoints of two scorers, and the re-ranker's one.
    assert len(scored) == 9
    assert table["Baseline, RoBERTa"][0].startswith(f"{np.mean(scored[2:5], axis=(0, 1))[0]:.2f}")

    monkeypatch.delattr(Fitting, "run")
    assert small("histruct-1", data, tmp_path, 1, 3, 6, 9, 10).out == first.out
    assert len(scored) == 9


def test_a_row_scores_on_the_device_what_its_exported_model_does(data, tmp_path):
    outcome = small(
        "histruct-2",
        data,
        tmp_path,
        10,
        flags=[
            "--export",
            "--set",
            "encoder=off",
            "--set",
            "structure.titles=none",
            "--set",
            "selection.sentences=2",
        ],
    )
    summarizer = Summarizer(re.search(r"--model (.*)", outcome.err)[1])
    scores = [
        rouge(
            [one.text for one in summarizer.summarize(blinded(document)).sentences], reference_of(document)
        )[0]
        for document in read_corpus(data / "test.jsonl")
    ]
    assert cells(outcome)["Base, positions"][0].startswith(f"{np.mean(scores):.2f}")


def test_the_trees_table_runs(data, tmp_path):
    assert "43.86 / 20.64 / 40.20" in cells(small("neroberta-1", data, tmp_path, 9))["NeRoBERTa {1, 2}"]


def test_an_estimate_trains_nothing(data, tmp_path):
    assert small("histruct-3", data, tmp_path, 4, flags=["--estimate"]).out.startswith("About ")
    assert not list(tmp_path.glob("arxiv-*"))


def test_lists_of_urls_are_preferred_and_a_missing_split_is_named(tmp_path):
    (tmp_path / "url_lists").mkdir()
    for name in ("url_lists/all_train.txt", "train.parquet", "latest.txt", "val.txt"):
        (tmp_path / name).touch()
    plan = load_plan("histruct-1")
    assert split_files(plan, tmp_path, "train") == [tmp_path / "url_lists/all_train.txt"]
    outcome = run("reproduce", "histruct-1", "--data", tmp_path, "--out", tmp_path / "out")
    assert (outcome.code, 'no file there has "test" in its name' in outcome.err) == (1, True)
    assert (
        "one of histruct-1, histruct-2"
        in run("reproduce", "table", "--data", tmp_path, "--out", tmp_path).err
    )

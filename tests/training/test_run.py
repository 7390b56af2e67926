"""Training the `fast` preset on a small corpus in which the right sentence is plain to see."""

import json
import shutil
from random import Random
from types import SimpleNamespace

import pytest
import torch
from safetensors.torch import load_file
from tiny_encoders import WIDTH, write_published

from nestsum import InputError, ModelError, Summarizer, read_corpus
from nestsum.features.analysis import Analysis
from nestsum.model.loading import load_model, load_scorer
from nestsum.training import export, loop, sources
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.presets import load_config
from nestsum.training.progress import Silent
from nestsum.training.run import Run, train

NOUNS = ["barley", "clover", "hops", "kale", "leeks", "maize", "oats", "peas", "rye", "turnips"]
SMALL = [
    "head.width=16",
    "head.feed_forward=32",
    "head.layers=1",
    "schedule.steps=60",
    "schedule.batch_size=100",
    "schedule.learning_rate=0.01",
    "schedule.validate_every=20",
    "coverage.width=16",
    "coverage.schedule.steps=80",
    "coverage.schedule.learning_rate=0.01",
]


def write_corpus(path, count, seed):
    random = Random(seed)
    with path.open("w") as file:
        for _ in range(count):
            rows = [f"The {' and '.join(random.sample(NOUNS, 3))} stood in a row." for _ in range(8)]
            finding = f"We found that {random.choice(NOUNS)} doubled its yield."
            rows.insert(random.randrange(9), finding)
            sections = [
                {"title": "Introduction", "level": 1, "paragraphs": [rows[:4]]},
                {"title": "Results", "level": 1, "paragraphs": [rows[4:]]},
            ]
            print(json.dumps({"title": "Crops", "summary": [finding], "sections": sections}), file=file)
    return path


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpora")
    return [write_corpus(folder / "train.jsonl", 60, 0)], [write_corpus(folder / "val.jsonl", 10, 1)]


@pytest.fixture(scope="module")
def run(corpora, tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    train(load_config("fast", SMALL), *corpora, out)
    return out


def test_the_model_learns_the_sentence_and_the_length(run, tmp_path):
    summarizer = Summarizer(run)
    for document in read_corpus(write_corpus(tmp_path / "new.jsonl", 5, 2)):
        assert summarizer.summarize(document).text == document.reference[0][0]
    assert "| val.jsonl | 10 | 100.00 |" in (run / "README.md").read_text()


def test_a_run_that_starts_from_another_begins_with_its_forecasts(run, corpora, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    write_published(tmp_path / "encoder")
    settings = [
        *SMALL,
        f"coverage.start_from={run}",
        f"coverage.encoder={{name = '{tmp_path / 'encoder'}', file = 'model.onnx', width = {WIDTH}}}",
        *("coverage.schedule.steps=1", "coverage.schedule.learning_rate=1e-9"),
    ]
    train(load_config("best", settings), *corpora, first)
    assert (first / "scorer.onnx").read_bytes() == (run / "scorer.onnx").read_bytes()

    analysis = Analysis(next(read_corpus(corpora[1][0])))
    finished, continued = (
        model.coverage.forecast(analysis, model.scorer.score(analysis)).expected_matches
        for model in map(load_model, (run, first))
    )
    assert continued == pytest.approx(finished, abs=1e-3)
    with pytest.raises(ModelError, match="start from a run like `fast`"):
        train(load_config("fast", [*SMALL, f"coverage.start_from={first}"]), *corpora, second)
    with pytest.raises(ModelError, match=r"its coverage\.width is 16"):
        train(load_config("best", [*settings, "coverage.width=32"]), *corpora, second)


def test_with_folds_no_document_is_scored_by_a_scorer_that_learned_from_it(corpora, tmp_path, monkeypatch):
    def note_fit(self, recipe):
        if left_out := self.training.left_out:
            learned[self.out] = len(self.training.examples(recipe.source, Silent())), left_out
        return fit(self, recipe)

    def note_scoring(folder, config):
        scorer = load_scorer(folder, config)

        def score(analysis):
            scored.setdefault(folder, []).append(analysis.texts)
            return scorer.score(analysis)

        return SimpleNamespace(score=score)

    fit, learned, scored = Run.fit, {}, {}
    monkeypatch.setattr(Run, "fit", note_fit)
    monkeypatch.setattr(sources, "load_scorer", note_scoring)
    settings = [*SMALL, "coverage.folds=2", "data.altered_copies=false", "schedule.steps=7"]
    train(load_config("fast", settings), *corpora, tmp_path)

    training, validation = ([Analysis(one).texts for one in read_corpus(paths[0])] for paths in corpora)
    assert scored.pop(tmp_path) == validation
    assert sorted(texts for fold in scored.values() for texts in fold) == sorted(training)
    for folder, documents in scored.items():
        example_count, left_out = learned[folder]
        assert (example_count, documents) == (30, training[left_out])


def test_the_scorers_of_the_folds_start_from_nothing_and_serve_a_later_run(run, corpora, tmp_path):
    settings = [*SMALL, "coverage.folds=2", "schedule.steps=1", "coverage.schedule.steps=1"]
    for name, start in (("fresh", []), ("warm", [f"initial_weights={run}"])):
        train(load_config("fast", settings + start), *corpora, tmp_path / name)

    def is_alike(path):
        return (tmp_path / "fresh" / path).read_bytes() == (tmp_path / "warm" / path).read_bytes()

    assert is_alike("checkpoints/fold-1/checkpoints/scorer/step-1.safetensors")
    assert not is_alike("checkpoints/scorer/step-1.safetensors")

    train(
        load_config("fast", [*settings, f"coverage.start_from={tmp_path / 'warm'}"]),
        *corpora,
        tmp_path / "on",
    )
    folds = [tmp_path / name / "checkpoints" / "fold-2" for name in ("warm", "on")]
    assert len({(fold / "scorer.onnx").read_bytes() for fold in folds}) == 1
    assert not (folds[1] / "checkpoints").exists()


def test_more_folds_than_documents_are_refused(corpora, tmp_path):
    with pytest.raises(InputError, match=r"lower coverage\.folds"):
        train(load_config("fast", [*SMALL, "coverage.folds=61"]), *corpora, tmp_path)


def test_a_model_folder_works_anywhere_and_holds_no_path_or_pickle(run, corpora, tmp_path):
    moved = shutil.copytree(run, tmp_path / "moved", ignore=shutil.ignore_patterns("checkpoints"))
    document = next(read_corpus(corpora[1][0]))
    assert Summarizer(moved).summarize(document) == Summarizer(run).summarize(document)
    assert {path.suffix for path in moved.iterdir()} == {".json", ".md", ".npz", ".onnx"}
    assert not any(b"site-packages" in path.read_bytes() for path in moved.iterdir())


class Killed(Exception):
    pass


class Killer(Silent):
    def __init__(self, stage, at):
        self.stage, self.at, self.first_seen = stage, at, None

    def update(self, stage, done, total):
        if stage == self.stage:
            self.first_seen = self.first_seen or done
            if done == self.at:
                raise Killed


def test_a_killed_run_resumes_to_the_same_weights(run, corpora, tmp_path, monkeypatch):
    monkeypatch.setenv("NESTSUM_CACHE", str(tmp_path / "cache"))
    config, out = load_config("fast", SMALL), tmp_path / "out"
    killers = [
        Killer("Preparing train.jsonl", 25),
        *(Killer("Training the scorer network", at) for at in (30, 60)),
    ]
    for killer in killers:
        with pytest.raises(Killed):
            train(config, *corpora, out, progress=killer)
    assert killers[-1].first_seen == 21
    resumed, whole = (load_file(folder / "checkpoints/scorer/latest.safetensors") for folder in (out, run))
    assert resumed.keys() == whole.keys()
    assert all(torch.equal(resumed[name], whole[name]) for name in whole)


def test_a_folder_of_something_else_is_left_alone(run, corpora, tmp_path):
    with pytest.raises(ModelError, match="other settings or data"):
        train(load_config("fast", [*SMALL, "seed=1"]), *corpora, run)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ModelError, match="not empty"):
        train(load_config("fast", SMALL), *corpora, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_bad_corpus_is_named(corpora, tmp_path):
    bad = tmp_path / "bad.jsonl"
    bad.write_text(corpora[1][0].read_text() + "{oops\n")
    with pytest.raises(InputError, match=r"bad\.jsonl, line 11"):
        train(load_config("fast", SMALL), [bad], corpora[1], tmp_path / "out")
    bad.write_text('{"id": "x", "sections": [{"paragraphs": ["No summary here."]}]}\n')
    with pytest.raises(InputError, match="no summary"):
        train(load_config("fast", SMALL), [bad], corpora[1], tmp_path / "out")


def test_a_benchmarks_record_with_no_article_is_not_counted(tmp_path):
    (tmp_path / "a.story").write_text("\n@highlight\n\nOnly a highlight")
    with pytest.raises(InputError, match="no documents"):
        train(load_config("fast", SMALL), [tmp_path], [tmp_path], tmp_path / "out")
    (tmp_path / "b.story").write_text("Rye grew.\n\n@highlight\n\nRye grew")
    assert Corpus(tmp_path).size == 1


def test_export_fails_when_onnx_and_torch_differ(corpora, tmp_path, monkeypatch):
    real_run = export.Session.run
    monkeypatch.setattr(
        export.Session, "run", lambda *args: {name: value + 0.01 for name, value in real_run(*args).items()}
    )
    with pytest.raises(ModelError, match="ONNX and torch differ"):
        train(load_config("fast", [*SMALL, "schedule.steps=1"]), *corpora, tmp_path)
    assert [path.name for path in tmp_path.iterdir() if path.suffix in (".onnx", ".json", ".partial")] == []


def test_the_rate_warms_up_and_decays():
    schedule = load_config("fast").schedule
    rates = [loop.learning_rate(schedule, step, 2000) for step in (1, 100, 1050, 2000)]
    assert rates == pytest.approx([2e-5, 2e-3, 1e-3, 1e-6], rel=0.06)

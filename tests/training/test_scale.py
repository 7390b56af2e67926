"""The papers' recipes, and what makes them practical at full size."""

import sqlite3
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from tiny_encoders import WIDTH, write_birds, write_encoder

from nestsum import Document
from nestsum.features.analysis import Analysis
from nestsum.model.loading import NetworkScorer
from nestsum.parsing.discourse.parser import DiscourseParser
from nestsum.parsing.discourse.units import units_of
from nestsum.training import revisions
from nestsum.training.cache.parses import CachedDiscourse
from nestsum.training.data import preparing
from nestsum.training.data.batches import epoch_batches
from nestsum.training.data.corpus_file import Corpus
from nestsum.training.data.examples import Split
from nestsum.training.presets import load_config
from nestsum.training.progress import Silent
from nestsum.training.sources import scorer_source, training_featurizer

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scale")
    for kind in ("roberta", "longformer"):
        write_encoder(folder / kind, kind)
    write_birds(folder / "birds.jsonl", 20)
    return folder


def examples_of(folder, preset, *settings):
    config = load_config(preset, settings)
    return Split([Corpus(folder / "birds.jsonl")]).examples(
        scorer_source(config, None, folder, CPU), Silent()
    )


@pytest.mark.parametrize(
    ("preset", "tokens", "documents"), [("bertsumext", 512, 5), ("cnndm-neroberta", 768, 3)]
)
def test_a_batch_holds_three_thousand_tokens(preset, tokens, documents):
    examples = SimpleNamespace(sizes=np.full(60, 20), tokens=np.full(60, tokens), lengths=np.ones(60))
    assert {len(batch) for batch in epoch_batches(examples, load_config(preset).schedule, (0,))} == {
        documents
    }


def test_news_is_lower_cased_and_loses_its_short_sentences_before_it_is_cut(folder):
    config = load_config(
        "cnndm-roberta-base", [f"encoder.name={folder / 'roberta'}", "encoder.max_tokens=20"]
    )
    featurizer = training_featurizer(config, None, CPU)
    long = "owls and geese sat on a wall."
    analysis = Analysis(Document.from_sentences(["owls flew south.", long.upper(), "geese sat.", long, long]))
    (window,) = featurizer.windows(analysis)
    assert window.sentences.tolist() == [1, 3]
    first, second = np.split(window.inputs["token_ids"], 2)
    assert first.tolist() == second.tolist()
    scores = NetworkScorer(featurizer, SimpleNamespace(run=lambda _: {"logits": np.zeros(2)})).score(analysis)
    assert scores[4] == 0 < scores[0] == scores[2] < scores[1] == scores[3]


def test_a_run_resumes_with_its_commit_after_main_has_moved(tmp_path, monkeypatch):
    def fetch(name, file, revision):
        return tmp_path / (main if revision == "main" else revision) / file

    monkeypatch.setattr(revisions, "fetch", fetch)
    config, main = load_config("pubmed-longformer-large"), "first"
    revisions.record_revision(revisions.pinned(config, tmp_path), tmp_path)
    main = "second"
    assert revisions.pinned(config, tmp_path).encoder.revision == "first"
    assert revisions.pinned(config).encoder.revision == "second"
    assert revisions.pinned(load_config("cnndm-roberta")).encoder.revision.startswith("e2da8e2f")


def test_presets_share_one_copy_of_a_frozen_encoders_vectors(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("NESTSUM_CACHE", str(tmp_path))
    tiny = f"encoder.name={folder / 'longformer'}", "encoder.attention_window=8"
    first, second = (
        examples_of(folder, name, *tiny) for name in ("arxiv-15k-baseline", "arxiv-28k-baseline")
    )
    assert first[3]["vectors"].shape == (first.sizes[3], WIDTH)
    assert np.array_equal(first[3]["vectors"], second[3]["vectors"])
    (vectors,) = tmp_path.glob("vectors/*.sqlite")
    stored = sqlite3.connect(vectors).execute("SELECT sum(length(vector)) FROM vectors").fetchone()[0]
    assert stored == 2 * WIDTH * first.sizes.sum()
    for path in tmp_path.glob("examples/*.sqlite"):
        assert b'"vectors"' not in sqlite3.connect(path).execute("SELECT arrays FROM examples").fetchone()[0]


def test_a_discourse_tree_is_parsed_once():
    def encode(texts):
        encoded.extend(texts)
        return np.random.RandomState(0).randn(len(texts), 384).astype(np.float32)

    encoded, encoder, parser = [], SimpleNamespace(encode=encode), DiscourseParser.load()
    units = units_of(Document.from_sentences(["The weir broke.", "It was old.", "No one was hurt."]))
    trees = [CachedDiscourse(parser.weights, parser.vocabulary).parse(units, encoder) for _ in range(2)]
    assert len(encoded) == 3
    assert trees == [parser.parse(units, encoder)] * 2


def test_several_processes_prepare_what_one_does(folder, tmp_path, monkeypatch):
    def prepared(processes):
        monkeypatch.setenv("NESTSUM_CACHE", str(tmp_path / processes))
        monkeypatch.setenv("NESTSUM_PROCESSES", processes)
        examples = examples_of(folder, "histruct", "sentence_encoder=off", "structure.titles=class_table")
        return [{name: array.tolist() for name, array in examples[n].items()} for n in range(len(examples))]

    def note_job(self, job):
        made_here.append(job.number)
        return make(self, job)

    made_here, make = [], preparing.Source.examples
    monkeypatch.setattr(preparing.Source, "examples", note_job)
    monkeypatch.setattr(preparing, "TRIAL_SECONDS", 0)
    monkeypatch.setattr(preparing, "LEAST_SECONDS_LEFT", 0)
    assert prepared("2") == prepared("1")
    assert made_here == [0, *range(20)]

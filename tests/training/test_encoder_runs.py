"""Models on pretrained encoders: trained, exported, and run without torch."""

import json
import shutil
import subprocess
import sys

import pytest
import torch
from tiny_encoders import examples_of, run_of, write_birds, write_encoder, write_published

from nestsum import Document, ModelError, Summarizer, read_corpus
from nestsum.model.folder import file_digest, read_manifest
from nestsum.training.checkpoints import load_best, read_history
from nestsum.training.data.batches import collate
from nestsum.training.nn.encoder import TokenEncoder
from nestsum.training.presets import load_config
from nestsum.training.recipes import scorer_recipe
from nestsum.training.run import train

QUICK = [
    "schedule.steps=60",
    "schedule.accumulate=1",
    "schedule.decay=linear",
    "schedule.learning_rate=0.01",
    "schedule.validate_every=20",
]
NARROW = [
    *QUICK,
    "schedule.batch_size=40",
    "head.width=16",
    "head.heads=2",
    "head.feed_forward=16",
    "head.layers=1",
]
CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpora")
    return [write_birds(folder / "train.jsonl", 30)], [
        write_birds(folder / "val.jsonl", 5, 1, titles=("", ""))
    ]


@pytest.fixture(scope="module")
def unseen(tmp_path_factory):
    return list(read_corpus(write_birds(tmp_path_factory.mktemp("unseen") / "new.jsonl", 5, 2)))


def trained(tmp_path_factory, corpora, preset, kind, settings, table="encoder"):
    folder = tmp_path_factory.mktemp(kind)
    config = load_config(preset, [f"{table}.name={write_encoder(folder / 'encoder', kind)}", *settings])
    train(config, *corpora, folder / "model")
    return folder / "model"


@pytest.fixture(scope="module")
def finetuned(tmp_path_factory, corpora):
    settings = [
        *NARROW,
        *("encoder.window_tokens=40", "encoder.max_tokens=100", "encoder.segments=true"),
        *("structure.token_position=true", "structure.titles=encoded", "schedule.keep_checkpoints=1"),
    ]
    return trained(tmp_path_factory, corpora, "cnndm-roberta-base", "roberta", settings)


@pytest.fixture(scope="module")
def frozen(tmp_path_factory, corpora):
    settings = [
        *NARROW,
        *("encoder.window_tokens=70", "encoder.max_tokens=off", "encoder.attention_window=4"),
        *("encoder.pooling=mean", "head.width=32", "schedule.keep_checkpoints=2"),
    ]
    return trained(tmp_path_factory, corpora, "pubmed-longformer-base", "longformer", settings)


@pytest.fixture(scope="module")
def reranker(tmp_path_factory, corpora, frozen):
    settings = [*QUICK, f"reranker.after={frozen}", "reranker.sizes=[1]", "reranker.encoder.pooling=mean"]
    return trained(tmp_path_factory, corpora, "matchsum", "bert", settings, "reranker.encoder")


def scores(model, document):
    return [sentence.score for sentence in Summarizer(model).summarize(document).all_sentences]


def torch_scores(folder, document, rank=1):
    recipe = scorer_recipe(read_manifest(folder).config, None, folder, CPU)
    network = recipe.build().eval()
    load_best(folder / "checkpoints/scorer", network, rank)
    return network(collate(examples_of(recipe, document)))["logits"][0].sigmoid().tolist()


@pytest.mark.parametrize("model", ["finetuned", "frozen"])
def test_the_model_learns_and_its_export_scores_as_torch_does(model, unseen, request):
    folder = request.getfixturevalue(model)
    for document in unseen:
        assert Summarizer(folder).summarize(document, sentences=1).text == document.reference[0][0]
    # These have titles, which the examples that the export traced have not.
    assert scores(folder, unseen[0]) == pytest.approx(torch_scores(folder, unseen[0]), abs=2e-3)


@pytest.mark.parametrize("model", ["finetuned", "frozen"])
def test_editing_a_sentence_changes_its_score(model, request):
    folder = request.getfixturevalue(model)
    before, after = (
        scores(folder, Document.from_sentences(["The owls and crows sat on a wall.", sentence]))[1]
        for sentence in ("The geese and larks sat on a wall.", "We saw that geese flew south.")
    )
    assert after > before + 0.2


def test_a_limit_on_tokens_is_told_and_windows_read_everything(finetuned, frozen):
    document = Document.from_sentences(
        [*(f"The owls sat on a wall {number}." for number in range(60)), "We saw that larks flew south."]
    )
    cut = Summarizer(finetuned).summarize(document, sentences=12, selection="top")
    assert cut.warnings == ("51 of the 61 sentences are past this model's token limit, and were not read",)
    assert [sentence.index for sentence in cut.sentences] == list(range(12))
    whole = Summarizer(frozen).summarize(document, sentences=1)
    assert (whole.text, whole.warnings) == ("We saw that larks flew south.", ())


def test_each_kept_checkpoint_is_a_model(frozen, unseen):
    best = read_history(frozen / "checkpoints/scorer").best_steps(2)
    assert {path.name for path in frozen.glob("checkpoints/scorer/step-*")} == {
        f"step-{step}.safetensors" for step in best
    }
    assert Summarizer(frozen / "rank-2").fingerprint != Summarizer(frozen).fingerprint
    assert scores(frozen / "rank-2", unseen[0]) == pytest.approx(torch_scores(frozen, unseen[0], 2), abs=2e-3)


def test_a_frozen_encoder_reads_a_corpus_once(frozen, corpora, tmp_path, monkeypatch):
    monkeypatch.setattr(TokenEncoder, "forward", lambda *_: pytest.fail("a passage was encoded again"))
    encoder = read_manifest(frozen).config.encoder
    settings = [f"encoder.name={encoder.name}", "encoder.window_tokens=70", "encoder.attention_window=4"]
    settings += [*NARROW, "encoder.pooling=mean", "labels.kind=soft", "schedule.steps=1"]
    run = run_of(load_config("pubmed-longformer-base-baseline", settings), corpora[0][0], tmp_path)
    assert run.fit(scorer_recipe(run.config, None, tmp_path, CPU))[1].step == 1


def test_a_moved_model_runs_without_torch_or_its_encoders_folder(reranker, unseen, tmp_path):
    moved = shutil.copytree(reranker, tmp_path / "moved", ignore=shutil.ignore_patterns("checkpoints"))
    inner, outer = moved / "first-stage" / "model.json", moved / "model.json"
    digest = file_digest(inner)
    inner.write_text(inner.read_text().replace('encoder",', 'gone",'))
    outer.write_text(outer.read_text().replace('encoder",', 'gone",').replace(digest, file_digest(inner)))
    assert read_manifest(moved).config.reranker.encoder.name.endswith("gone")
    script = (
        "import json, sys; sys.modules.update(torch=None, transformers=None); import nestsum; "
        "document = nestsum.Document.from_sentences(json.loads(sys.argv[2])); "
        "print(nestsum.summarize(document, model=sys.argv[1]).text)"
    )
    texts = json.dumps([sentence.text for sentence in unseen[0].sentences])
    output = subprocess.check_output([sys.executable, "-c", script, moved, texts], text=True)
    assert output.strip() == unseen[0].reference[0][0]


def test_a_reranker_follows_any_model(reranker, frozen, unseen):
    assert Summarizer(reranker).name == "pubmed-longformer-base+matchsum"
    assert Summarizer(f"{frozen}+{reranker}").fingerprint == Summarizer(reranker).fingerprint
    rows = ["The owls and crows sat on a wall.", "The geese and larks sat on a wall."]
    finding = "We saw that doves flew south."
    after_lead = Summarizer(f"lead+{reranker}")
    assert after_lead.summarize(Document.from_sentences([*rows, finding]), sentences=1).text == finding
    # For one sentence, the pool is the first stage's best three.
    late = Document.from_sentences([*rows, "The rooks and doves sat on a wall.", finding])
    assert after_lead.summarize(late, sentences=1).text != finding
    with pytest.raises(ModelError, match="not a re-ranker"):
        Summarizer(f"lead+{frozen}")


@pytest.mark.parametrize("count", [1, 2, 9, 12, 30])
def test_a_reranker_keeps_the_budget_and_the_kept_sentence(reranker, count):
    document = Document.from_sentences([f"The owls sat on wall {number} there." for number in range(12)])
    chosen = Summarizer(f"lead+{reranker}").summarize(document, sentences=count, keep=[11]).sentences
    assert len(chosen) == min(count, 12)
    assert chosen[-1].index == 11


def test_a_published_export_is_run_as_it_is(corpora, tmp_path):
    table = write_published(tmp_path / "encoder")
    settings = [
        f"encoder.name={tmp_path / 'encoder'}",
        "encoder.onnx_file=model.onnx",
        "sentence_encoder=off",
    ]
    recipe = scorer_recipe(
        load_config("histruct", [*settings, "encoder.window_tokens=32"]), None, tmp_path, CPU
    )
    [example] = examples_of(recipe, Document.from_sentences(["crows", "doves"]))
    assert example["vectors"] == pytest.approx(table[[[0, 4, 2], [0, 5, 2]]].mean(axis=1), abs=2e-3)
    with pytest.raises(ModelError, match="has 32 positions"):
        scorer_recipe(load_config("histruct", settings), None, tmp_path, CPU)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / "model.safetensors").unlink(), "cannot be loaded"),
        (
            lambda folder: [path.unlink() for path in folder.glob("tokenizer*")],
            "no vocabulary|cannot be loaded",
        ),
        (lambda folder: (folder / "config.json").write_text('{"model_type": "gpt2"}'), "its type is gpt2"),
    ],
)
def test_an_encoder_that_cannot_be_used_is_named(corpora, tmp_path, damage, cause):
    damage(write_encoder(tmp_path / "encoder", "bert"))
    with pytest.raises(ModelError, match=rf"encoder: .*({cause})"):
        train(load_config("bertsumext", [f"encoder.name={tmp_path / 'encoder'}"]), *corpora, tmp_path / "out")
    # Nothing was trained, so the corrected command may have the same --out.
    assert [path for path in tmp_path.glob("out/**/*") if path.is_file()] == []

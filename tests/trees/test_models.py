"""Models with trees: the paper's presets, one trained and exported, and the shipped one."""

import pytest
import torch
from command_line import run
from samples import ORCHARD, ORCHARD_SENTENCES, document_of
from tiny_encoders import examples_of, run_of, write_birds, write_encoder

from nestsum import Document, OptionError, Summarizer, read_corpus
from nestsum.features.analysis import Analysis
from nestsum.model.folder import SHIPPED, read_manifest
from nestsum.parsing.discourse.supplied import with_discourse
from nestsum.training.checkpoints import load_best
from nestsum.training.data.batches import collate
from nestsum.training.presets import load_config
from nestsum.training.recipes import scorer_recipe
from nestsum.training.run import train

CPU = torch.device("cpu")
TINY = [
    *("schedule.steps=60", "schedule.accumulate=1", "schedule.batch_size=400", "schedule.decay=linear"),
    *("schedule.learning_rate=0.01", "schedule.keep_checkpoints=1", "encoder.window_tokens=40"),
    *("head.width=16", "head.heads=2", "head.feed_forward=16", "head.layers=1"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trees")
    write_encoder(folder / "roberta", "roberta")
    write_birds(folder / "train.jsonl", 20)
    write_birds(folder / "unseen.jsonl", 3, 1)
    return folder


@pytest.fixture(scope="module")
def shipped():
    return Summarizer("neroberta")


def tiny(folder, *settings):
    return load_config("cnndm-neroberta", [f"encoder.name={folder / 'roberta'}", *TINY, *settings])


def scores(summarizer, document, **wishes):
    return [sentence.score for sentence in summarizer.summarize(document, **wishes).all_sentences]


@pytest.mark.parametrize(
    ("preset", "encoder", "orders"),
    [
        ("bertsum", "bert-base-uncased", None),
        ("roberta", "roberta-base", None),
        ("synroberta-1", "roberta-base", ((1,), ())),
        ("synroberta", "roberta-base", ((1, 2), ())),
        ("diroberta", "roberta-base", ((), (1,))),
        ("neroberta-1", "roberta-base", ((1,), (1,))),
        ("neroberta", "roberta-base", ((1, 2), (1,))),
    ],
)
def test_each_row_of_table_1_has_the_papers_settings(preset, encoder, orders):
    config = load_config(f"cnndm-{preset}")
    assert (config.trees and (config.trees.syntax_orders, config.trees.discourse_orders)) == orders
    assert config.encoder.name.endswith(f"/{encoder}")
    assert (config.encoder.max_tokens, config.encoder.segments, config.encoder.finetune) == (768, True, True)
    assert (config.selection.method, config.selection.sentences, config.head.layers) == ("trigram", 3, 2)


def test_trees_need_an_encoder():
    with pytest.raises(OptionError, match=r"trees\] need an"):
        load_config("neroberta", ["sentence_encoder=off"])


def test_both_papers_fine_tuned_together_learn_and_export(folder):
    both = ("structure.hierarchical_position=learned", "structure.titles=encoded", "trees.layers=2")
    out = folder / "model"
    train(tiny(folder, *both), [folder / "train.jsonl"], [folder / "train.jsonl"], out)
    summarizer, documents = Summarizer(out), list(read_corpus(folder / "unseen.jsonl"))
    for document in documents:
        assert summarizer.summarize(document, sentences=1).text == document.reference[0][0]

    recipe = scorer_recipe(read_manifest(out).config, None, out, CPU)
    network = recipe.build().eval()
    load_best(out / "checkpoints/scorer", network)
    for document in (documents[0], Document.from_sentences(["owls"])):
        logits = network(collate(examples_of(recipe, document)))["logits"][0]
        assert scores(summarizer, document) == pytest.approx(logits.sigmoid().tolist(), abs=2e-3)


def test_a_frozen_encoder_gives_the_words_that_fine_tuning_starts_from(folder, tmp_path):
    analysis = Analysis(next(read_corpus(folder / "unseen.jsonl")))
    batches = []
    for finetune in ("false", "true"):
        config = tiny(folder, f"encoder.finetune={finetune}", "encoder.max_tokens=30")
        recipe = scorer_recipe(run_of(config, folder / "train.jsonl", tmp_path).config, None, tmp_path, CPU)
        batches.append(collate(examples_of(recipe, analysis.document)))
    frozen, tuned = batches[0], recipe.build().eval().head_inputs(batches[1])
    assert frozen["discourse_neighbours"].max() == frozen["mask"].shape[1] < len(analysis.texts)
    assert torch.allclose(frozen["word_states"], tuned["word_states"], atol=1e-5)


def test_the_shipped_model_is_small_and_has_both_graphs():
    trees = read_manifest(SHIPPED / "neroberta").config.trees
    assert trees.syntax_orders and trees.discourse_orders
    assert sum(path.stat().st_size for path in (SHIPPED / "neroberta").iterdir()) < 5e6


def test_the_shipped_model_passes_over_an_opening_that_says_nothing(shipped):
    opening = "Scroll down for the video and click here for all of our latest news."
    summary = shipped.summarize(Document.from_sentences([opening, *ORCHARD_SENTENCES]))
    assert len(summary.sentences) == 3
    assert opening not in summary.text


@pytest.mark.parametrize(
    "sentences", [["Yes."], ["…", "\u200b", "雨"], ["very " * 900], ["It rained."] * 450]
)
def test_the_shipped_model_reads_every_sentence(shipped, sentences):
    summary = shipped.summarize(Document.from_sentences(sentences))
    assert len(summary.all_sentences) == len(sentences)
    assert not [warning for warning in summary.warnings if "not read" in warning]


@pytest.mark.parametrize("per_section", [False, True])
def test_a_users_tree_replaces_the_parsers(shipped, per_section):
    document = document_of(("Frost", 1, [ORCHARD_SENTENCES[:2]]), ("Costs", 1, [ORCHARD_SENTENCES[2:]]))
    down, up = (with_discourse(document, heads) for heads in ([-1, 0, 1, 2, 3], [1, 2, 3, 4, -1]))
    assert scores(shipped, down, per_section=per_section) != scores(shipped, up, per_section=per_section)


def test_the_command_reads_a_users_tree(shipped, tmp_path):
    (tmp_path / "frost.txt").write_text(ORCHARD)
    rows = (f"{id}\t{text}\t\t\t\t\t{(id + 1) % 6}\tspan\n" for id, text in enumerate(ORCHARD_SENTENCES, 1))
    (tmp_path / "frost.rsd").write_text("".join(rows))
    flags = ("--model", "neroberta", "--discourse", tmp_path / "frost.rsd", "--all", "--format", "json")
    [fields] = run("summarize", tmp_path / "frost.txt", *flags).records
    document = with_discourse(Document.from_sentences(ORCHARD_SENTENCES), [1, 2, 3, 4, -1])
    assert [sentence["score"] for sentence in fields["sentences"]] == scores(shipped, document)

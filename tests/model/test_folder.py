import json
import shutil
from pathlib import Path

import pytest
from msgspec import structs

from nestsum import ModelError, Summarizer, read, read_corpus
from nestsum.model.folder import SHIPPED, read_manifest
from nestsum.settings import Config

STORY = Path(__file__).parents[1] / "golden" / "files" / "bridge-news.txt"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED / "fast", tmp_path / "mine")


@pytest.mark.parametrize("file", ["model.json", "lexicon.npz", "scorer.onnx", "coverage.onnx"])
@pytest.mark.parametrize("damage", ["removed", "emptied", "halved"])
def test_a_damaged_folder_is_named_in_one_line(folder, file, damage):
    path = folder / file
    if damage == "removed":
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[: 0 if damage == "emptied" else path.stat().st_size // 2])
    with pytest.raises(ModelError, match=rf"mine: .*{file}") as caught:
        Summarizer(folder)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("file", ["lexicon.npz", "scorer.onnx", "coverage.onnx"])
def test_one_changed_bit_of_the_weights_is_refused(folder, file):
    weights = bytearray((folder / file).read_bytes())
    weights[len(weights) // 2] ^= 1
    (folder / file).write_bytes(weights)
    with pytest.raises(ModelError, match=rf"mine: {file} is damaged, as its SHA-256"):
        Summarizer(folder)


def edit_settings(folder, edit):
    manifest = json.loads((folder / "model.json").read_text())
    edit(manifest["config"])
    (folder / "model.json").write_text(json.dumps(manifest))
    return read_manifest(folder)


def test_the_fingerprint_covers_the_settings(folder):
    before = read_manifest(folder)
    after = edit_settings(folder, lambda config: config["selection"].update(method="top"))
    assert after.fingerprint != before.fingerprint
    assert after.weights_hash == before.weights_hash
    assert Summarizer(folder).fingerprint == after.fingerprint


def test_a_setting_that_a_later_release_adds_leaves_the_fingerprint():
    class Later(Config, frozen=True):
        novelty: int = 7

    manifest = read_manifest(SHIPPED / "fast")
    later = Later(**structs.asdict(manifest.config))
    assert structs.replace(manifest, config=later).fingerprint == manifest.fingerprint
    changed = structs.replace(later, novelty=8)
    assert structs.replace(manifest, config=changed).fingerprint != manifest.fingerprint


def scores(model):
    return [sentence.score for sentence in Summarizer(model).summarize(read(STORY)).all_sentences]


def test_a_model_gets_its_features_by_name(folder):
    names = list(read_manifest(folder).config.lexical.features)
    edit_settings(folder, lambda config: config["lexical"].update(features=names))
    assert scores(folder) == scores("fast")
    edit_settings(folder, lambda config: config["lexical"].update(features=[names[1], names[0], *names[2:]]))
    assert scores(folder) != scores("fast")
    edit_settings(folder, lambda config: config["lexical"].update(features=["rhyme", *names[1:]]))
    with pytest.raises(ModelError, match="no feature named 'rhyme'"):
        scores(folder)


def test_a_folder_of_format_1_makes_its_stored_choices(shared):
    released = shared / "released" / "da8cad1"
    assert read_manifest(released / "model").format_version == 1
    summarizer = Summarizer(released / "model")
    stored = map(json.loads, (released / "summaries.jsonl").read_text("utf-8").splitlines())
    for document, summary in zip(read_corpus(released / "corpus.jsonl"), stored, strict=True):
        chosen = summarizer.summarize(document, sentences=3).sentences
        assert [(one.index, one.score) for one in chosen] == [
            (one["index"], pytest.approx(one["score"], abs=2e-4)) for one in summary["sentences"]
        ]


def test_a_later_format_asks_for_an_upgrade(folder):
    (folder / "model.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(ModelError, match="upgrade nestsum"):
        Summarizer(folder)


def test_an_unknown_name_lists_the_shipped_models():
    with pytest.raises(ModelError, match=r"quick: no such model.*fast.*lead"):
        Summarizer("quick")

import json
import shutil

import pytest

from nestsum import ModelError, Summarizer
from nestsum.model.folder import SHIPPED, file_digest, read_manifest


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


def test_a_later_format_asks_for_an_upgrade(folder):
    (folder / "model.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(ModelError, match="upgrade nestsum"):
        Summarizer(folder)


def test_an_unknown_name_lists_the_shipped_models():
    with pytest.raises(ModelError, match=r"quick: no such model.*fast.*lead"):
        Summarizer("quick")


def test_the_shipped_models_are_whole_and_small():
    for manifest in SHIPPED.glob("*/model.json"):
        for file, digest in read_manifest(manifest.parent).files.items():
            assert file_digest(manifest.parent / file) == digest
    sizes = [path.stat().st_size for path in SHIPPED.rglob("*") if path.is_file()]
    assert max(sizes) < 15e6
    assert sum(sizes) < 30e6

"""The models in the package, and the README's first example."""

import re
from pathlib import Path

import pytest

import nestsum
from nestsum.model.folder import CARD, MANIFEST, SHIPPED, file_digest, read_manifest, shipped_names

ROOT = Path(__file__).parents[1]
EXAMPLE = nestsum.read(ROOT / "examples" / "street-trees.md")
TRAINED = ["best", "fast", "histruct", "neroberta"]


def test_they_are_all_there_and_small():
    assert shipped_names() == [*TRAINED, "lead"]
    sizes = [path.stat().st_size for path in SHIPPED.rglob("*") if path.is_file()]
    assert sum(sizes) < 45e6
    assert max(sizes) < 15e6


@pytest.mark.parametrize("name", TRAINED)
def test_a_folder_holds_its_manifests_files_and_a_card(name):
    folder = SHIPPED / name
    files = read_manifest(folder).files
    assert {path.name for path in folder.iterdir()} == {*files, MANIFEST, CARD}
    assert {file: file_digest(folder / file) for file in files} == files
    card = (folder / CARD).read_text("utf-8")
    assert re.search(rf"nestsum train (?:{name}|scripts/recipes/{name}\.toml) ", card)
    assert "## Licences" in card


@pytest.mark.parametrize("name", ["best", "fast", "histruct"])
def test_a_model_for_papers_finds_the_conclusion(name):
    summary = nestsum.summarize(EXAMPLE, model=name, sentences=5)
    assert "Narrow gravel trenches cut the loss of young street trees" in summary.text


def test_the_readme_shows_what_the_command_gives():
    shown = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    bullets = [" ".join(bullet.split()) for bullet in re.findall(r"• \w+: (.*(?:\n    .*)*)", shown)]
    assert bullets == [sentence.text for sentence in nestsum.summarize(EXAMPLE, sentences=3).sentences]

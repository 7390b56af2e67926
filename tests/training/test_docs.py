"""Errors send the user to docs/training.md for the settings and presets, so it must have them all."""

import re
from pathlib import Path

from msgspec import inspect

from nestsum.settings import Config, TreeConfig
from nestsum.training import presets

PAGE = (Path(__file__).parents[2] / "docs" / "training.md").read_text("utf-8")


def setting_names(node):
    if isinstance(node, inspect.UnionType):
        for member in node.types:
            yield from setting_names(member)
    elif isinstance(node, inspect.StructType) and node.cls is not TreeConfig:
        for field in node.fields:
            yield field.name
            yield from setting_names(field.type)


def test_every_setting_is_listed():
    names = set(setting_names(inspect.type_info(Config)))
    assert "attention_window" in names
    assert {name for name in names if not re.search(rf"[`.\[]{name}[`\]]", PAGE)} == set()


def test_the_table_of_the_papers_presets_is_whole():
    table = PAGE.partition("| Variants")[2].partition("\n\n")[0]
    rows = [re.findall("`(.+?)`", row) for row in table.splitlines()[2:]]
    listed = {name + variant for name, *variants in rows for variant in ("", *variants)}
    folder = Path(presets.__file__).parent / "histruct-paper"
    assert listed == {path.stem for path in folder.glob("*.toml")}


def test_the_example_config_loads(tmp_path):
    path = tmp_path / "example.toml"
    path.write_text(re.search("```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    config = presets.load_config(str(path))
    assert (config.sentence_encoder, config.encoder.finetune) == (None, True)
    assert list(config.structure.title_classes) == ["facts", "ruling"]

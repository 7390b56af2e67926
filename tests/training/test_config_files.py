import pytest

from nestsum import InputError, OptionError
from nestsum.training.presets import load_config


def test_a_file_extends_a_preset(tmp_path):
    path = tmp_path / "deep.toml"
    path.write_text('\ufeffbase = "fast"\r\ncoverage = "off"\r\n[head]\r\nlayers = 3\r\n', "utf-8")
    config = load_config(str(path), ["labels.kind=hard", "seed=7"])
    assert (config.name, config.head.layers, config.labels.kind, config.seed) == ("deep", 3, "hard", 7)
    assert config.coverage is None
    assert config.structure == load_config("fast").structure


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[head]\nlayer = 3", "unknown field `layer`"),
        ("[head]\nlayers = 0", "head.layers"),
        ("[head]\nwidth = 50", "not a multiple"),
        ('base = "quick"', "give one of"),
        ("[head", "not TOML"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, cause):
    path = tmp_path / "wrong.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=rf"wrong\.toml.*{cause}"):
        load_config(str(path))


def test_a_wrong_name_or_override_is_named():
    with pytest.raises(InputError, match=r"quick: no such preset.*fast"):
        load_config("quick")
    with pytest.raises(OptionError, match=r"head\.layers"):
        load_config("fast", ["head.layers=many"])

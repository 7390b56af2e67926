import re
from dataclasses import FrozenInstanceError, fields
from pathlib import Path

import numpy as np
import pytest
from command_line import run
from samples import ORCHARD

from nestsum import OptionError, Summarizer, summarize
from nestsum.model.loading import load_model
from nestsum.options import OFFERED, Keywords, Options

DOCS = Path(__file__).parent.parent / "docs"


def test_every_option_has_its_flag_its_help_and_its_line_in_the_manual():
    shown, manual = " ".join(run("summarize", "--help").out.split()), (DOCS / "cli.md").read_text()
    for option in OFFERED.values():
        assert option.help.text in shown
        assert all(re.search(f"{flag}[ ,]", shown) and f"`{flag}" in manual for flag in option.flags)


def test_every_keyword_is_an_option_and_in_the_manual():
    manual = (DOCS / "python.md").read_text()
    assert set(Keywords.__annotations__) < {field.name for field in fields(Options)}
    assert [name for name in Keywords.__annotations__ if f"{name}=" not in manual] == []


def test_options_are_frozen_values():
    options = Options(keep=iter(np.array([3, 1, 3])), query="  frost ")
    assert {options} == {Options(keep=(3, 1), query="frost")}
    with pytest.raises(FrozenInstanceError):
        options.words = 3


def test_an_error_calls_options_as_their_user_does():
    with pytest.raises(OptionError, match=r"^per_section applies .* or merge$"):
        Options(per_section=True, merge=True)
    with pytest.raises(OptionError, match=r"^--per-section applies .* or --merge$"):
        Options(per_section=True, merge=True, as_flags=True)


@pytest.mark.parametrize("name", ["length", "include_matter", "format"])
def test_a_keyword_that_summarize_would_ignore_is_refused(name):
    with pytest.raises(TypeError, match=f"no option {name}"):
        summarize(ORCHARD, **{name: True})


def test_a_summarizer_takes_a_loaded_model():
    assert Summarizer(load_model("lead")).summarize(ORCHARD) == summarize(ORCHARD, model="lead")

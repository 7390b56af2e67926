"""What skips on a bare machine fails in CI."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = """
import pytest
from needs import NO_SHARED, program
from nestsum import MissingExtraError, ModelError

@pytest.fixture
def parser(): raise MissingExtraError("parsing syntax needs spaCy's English model")
def test_spacy(parser): pass
def test_program(): program("no-such-browser")
def test_shared(): pytest.skip(NO_SHARED)
def test_damage(): raise ModelError("scorer.onnx is damaged")
"""


@pytest.mark.parametrize(
    ("flags", "tally"), [([], "1 failed, 3 skipped"), (["--no-skips"], "2 failed, 1 skipped, 1 error")]
)
def test_only_what_is_missing_skips_and_says_what(tmp_path, flags, tally):
    (tmp_path / "test_some.py").write_text(TESTS)
    variables = {"PYTHONPATH": str(Path(__file__).parent), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-q", "-rs", "-p", "needs", *flags]
    out = subprocess.run(
        command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True
    ).stdout
    assert tally in out
    assert "spaCy's English model" in out
    assert "needs the program no-such-browser" in out

"""A default run sends nothing, and leaves nothing behind."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[1] / "examples" / "street-trees.md"
FILES = Path(__file__).parent / "golden" / "files"


def run_in_empty_home(home, *arguments):
    """Nothing of this process's environment, in which nestsum is already imported, turns telemetry off."""
    variables = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    variables |= dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA", "TMPDIR", "TEMP"), str(home))
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=variables, cwd=home, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("command", ["summarize", "batch"])
def test_a_run_writes_nothing_into_an_empty_home(tmp_path, command):
    home, out = tmp_path / "home", tmp_path / "out.jsonl"
    home.mkdir()
    flags = ["--out", out, "--workers", 1] if command == "batch" else ["--format", "html"]
    files = (EXAMPLE, FILES / "trees.pdf", FILES / "trees.html")
    shown = run_in_empty_home(home, "-m", "nestsum", command, *files, *flags)
    assert "street trees" in (shown or out.read_text("utf-8"))
    assert list(home.rglob("*")) == []


def test_the_hub_is_told_nothing_about_this_machine(tmp_path):
    code = "import nestsum; from huggingface_hub import constants; print(constants.HF_HUB_DISABLE_TELEMETRY)"
    assert run_in_empty_home(tmp_path, "-c", code) == "True\n"

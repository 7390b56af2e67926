"""Runs pandoc in its sandbox, where it can open no file and no address."""

import subprocess

from nestsum.errors import InputError, MissingExtraError
from nestsum.reading.limits import MAX_PANDOC_CHARACTERS, MAX_PANDOC_SECONDS, check_count
from nestsum.reading.markup.elements import Element, parse_html

_OUT_OF_MEMORY = 251


def run_pandoc(
    text: str, options: list[str], seconds: float, memory: str
) -> subprocess.CompletedProcess[bytes]:
    """Raises TimeoutExpired after `seconds`."""
    import pypandoc

    try:
        command = [pypandoc.get_pandoc_path(), "--sandbox", *options, "+RTS", f"-M{memory}", "-RTS"]
        return subprocess.run(
            command, input=text.encode(errors="replace"), capture_output=True, timeout=seconds
        )
    except OSError:
        raise MissingExtraError("pandoc did not start: reinstall the package pypandoc-binary") from None


def as_html(text: str, source: str, name: str) -> tuple[Element, str]:
    """The tree of a text in pandoc's format `source`, which users know by `name`, and pandoc's log."""
    check_count(len(text), MAX_PANDOC_CHARACTERS[source], f"characters of {name}")
    options = [f"--from={source}", "--to=html", "--wrap=none", "--mathjax", "--no-highlight"]
    try:
        result = run_pandoc(text, options, MAX_PANDOC_SECONDS, "900m")
    except subprocess.TimeoutExpired:
        raise InputError(
            f"the {name} was not parsed in {MAX_PANDOC_SECONDS} s: split it into parts"
        ) from None
    log = result.stderr.decode(errors="replace")
    if result.returncode == _OUT_OF_MEMORY:
        raise InputError(f"the {name} is too large to parse: split it into parts")
    if result.returncode:
        cause = " ".join(line for line in log.splitlines() if not line.startswith("["))[:200]
        raise InputError(f"the {name} cannot be parsed ({cause}): save it as HTML, DOCX or plain text")
    return parse_html(f"<body>{result.stdout.decode(errors='replace')}"), log

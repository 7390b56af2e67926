"""LaTeX parsed by pandoc in its sandbox, where it can open no file and no address."""

import json
import re
import subprocess
import time
from typing import Any, NamedTuple

from nestsum.errors import InputError
from nestsum.reading.formats.latex import commands
from nestsum.reading.formats.latex.environments import prepared
from nestsum.reading.formats.latex.source import simple_definitions
from nestsum.reading.markup.elements import too_deep
from nestsum.reading.markup.pandoc import run_pandoc

# Macros can loop for ever. A long book takes a small part of these.
MAX_SECONDS = 120
_MAX_MEMORY = "2g"
_PARSE_ERROR = 64
_MOST_PASSES = 4
_SKIPPED = re.compile(r"^\[INFO\] Skipped '(.*?)' at (?:\S+ )?line \d+ column \d+$", re.M | re.S)
_NAME = re.compile(r"\\([A-Za-z]+)")
_DRAWN = re.compile(
    r"^[ \t]*\\begin\{((?:figure|table|tabular|tikzpicture|algorithm)\*?)\}"
    r".*?(?:\\end\{\1\}|(?=\\end\{document\})|\Z)",
    re.M | re.S,
)
_BEGIN = re.compile(r"^[^%\n]*?\\begin\{document\}", re.M)


class Parsed(NamedTuple):
    tree: dict[str, Any]
    skipped: list[str]
    """The source of whatever is not in the tree."""
    unread: set[str]
    """The commands that left U+FFFD in a sentence."""
    numbers: dict[str, str]
    """Of figures and tables, by their labels."""


def parse(source: str, warnings: dict[str, None]) -> Parsed:
    """Pandoc names the commands that it skips. They are rewritten, and the text is parsed again."""
    deadline = time.monotonic() + MAX_SECONDS
    (text, numbers), removed = prepared(source), list[str]()
    result = _pandoc(text, deadline)
    log = [line for line in result.stderr.decode(errors="replace").splitlines() if not line.startswith("[")]
    if result.returncode == _PARSE_ERROR and (begin := _BEGIN.search(text)):
        # Pandoc most often trips on low-level TeX in the preamble, drawings and tables.
        preamble, body = text[: begin.end()], text[begin.end() :]
        removed = [drawn[0] for drawn in _DRAWN.finditer(body)]
        text = simple_definitions(preamble) + r"\begin{document}" + _DRAWN.sub("", body)
        result = _pandoc(text, deadline)
        warnings["part of the preamble or of a figure could not be parsed, so some macros may be missing"] = (
            None
        )
    if result.returncode:
        cause = " ".join(log[:2]).strip()[:200]
        raise InputError(f"the LaTeX cannot be parsed ({cause}): correct it, or summarise the PDF instead")
    unread: set[str] = set()
    for _ in range(_MOST_PASSES - 1):
        names = _unknown_commands(text, result)
        if not names or (mended := commands.rewritten(text, names, unread)) == text:
            break
        if (again := _pandoc(mended, deadline)).returncode:
            warnings["the words of some unknown commands were left out: summarise the PDF instead"] = None
            break
        text, result = mended, again
    try:
        return Parsed(json.loads(result.stdout), removed + _skipped(result), unread, numbers)
    except RecursionError:
        raise too_deep() from None


def _skipped(result: subprocess.CompletedProcess[bytes]) -> list[str]:
    found = _SKIPPED.findall(result.stderr.decode(errors="replace").replace("\r", ""))
    return list(dict.fromkeys(found))


def _unknown_commands(text: str, result: subprocess.CompletedProcess[bytes]) -> set[str]:
    """Those that stand in the body and may print something."""
    begin = _BEGIN.search(text)
    preamble, body = (text[: begin.end()], text[begin.end() :]) if begin else ("", text)
    # In the preamble, a command that does not open its line is part of a macro or of the title.
    used = set(_NAME.findall(body + re.sub(r"(?m)^[ \t]*\\", "", preamble))) - {"begin", "end"}
    found = ((_NAME.match(raw), raw) for raw in _skipped(result))
    return {name[1] for name, raw in found if name and name[1] in used and commands.hides_text(name[1], raw)}


def _pandoc(text: str, deadline: float) -> subprocess.CompletedProcess[bytes]:
    options, seconds = ["--verbose", "--from=latex", "--to=json"], max(0.01, deadline - time.monotonic())
    try:
        return run_pandoc(commands.prelude(text) + text, options, seconds, _MAX_MEMORY)
    except subprocess.TimeoutExpired:
        raise InputError(f"its macros did not finish in {MAX_SECONDS} s: summarise the PDF instead") from None

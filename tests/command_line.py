"""Runs the command line in this process, and writes small corpora for it."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from nestsum.cli import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(*arguments, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    with (
        patch.object(sys, "argv", ["nestsum", *map(str, arguments)]),
        patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin))),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as exit,
    ):
        main()
    return Outcome(exit.value.code, out.getvalue(), err.getvalue())


def record(id, sentences, summary=None):
    fields = {"id": id, "sections": [{"title": "", "level": 1, "paragraphs": [sentences]}]}
    return {**fields, "summary": [summary]} if summary else fields


def write_lines(path, *rows):
    """A string is written as it is, and anything else as JSON."""
    lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path

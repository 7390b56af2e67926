"""A table as a batch job. Its rows and their state lie in a folder beside it, so that it resumes."""

import json
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

import msgspec

from nestsum.batch.identity import digest
from nestsum.batch.ledger import Ledger
from nestsum.batch.state import state_of
from nestsum.errors import OptionError
from nestsum.table.rows import Row
from nestsum.table.sheets import WRITERS


def row_flags(questions: Sequence[str]) -> dict[str, str]:
    """What shapes the rows, besides the options and the model. A new release may read a file better."""
    return {"--ask": json.dumps(sorted(questions)), "nestsum": version("nestsum")}


class TableFile:
    """It is replaced only while it is as nestsum wrote it: people add their own notes to such a table."""

    def __init__(self, out: Path) -> None:
        self._out, self._folder = out, state_of(out)
        self._written = self._folder / "written"
        self.rows = self._folder / "rows.jsonl"
        if (writer := WRITERS.get(out.suffix.lower()[1:])) is None:
            raise OptionError(f"{out}: a table is a .csv or .xlsx file: give --out such a name")
        self._writer = writer
        if self._folder.exists() and not self._folder.is_dir():
            raise OptionError(
                f"{self._folder}: this is not a table's state: move it away, or give another --out"
            )
        self._check()

    def _check(self) -> str:
        """Returns the digest of the table that is there, if any."""
        if not self._out.exists():
            return ""
        own = self._written.read_text().split() if self._written.is_file() else []
        if not (own and self._out.is_file()):
            raise OptionError(f"{self._out}: the file exists: move it away, or give another --out")
        if (present := digest(self._out.read_bytes()).hex()) not in own:
            raise OptionError(
                f"{self._out}: it has been edited since nestsum wrote it: "
                "rename it to keep your changes, and give the same command again"
            )
        return present

    def write(self, ledger: Ledger, questions: Sequence[str]) -> None:
        data = self._writer(_rows(ledger), questions)
        # Both are its own, wherever a kill comes.
        self._written.write_text(f"{self._check()} {digest(data).hex()}")
        spare = self._folder / "table"
        spare.write_bytes(data)
        if self._out.exists():
            spare.chmod(self._out.stat().st_mode)
        spare.replace(self._out.resolve())


def _rows(ledger: Ledger) -> Iterator[Row]:
    for line in ledger.current_lines():
        # Only `json` reads the lone surrogates of a file name that is not UTF-8.
        yield msgspec.convert(json.loads(line), Row)

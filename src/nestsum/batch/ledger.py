"""Which input each row of the output belongs to.

Each run is a pass. An input takes the row that was made from its place and content, or else gets a new one.
At the end, a row that no input took is stale if its file was among the inputs, and is removed.
"""

import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path
from typing import BinaryIO

from nestsum.batch.identity import Key, Place, line_digest
from nestsum.batch.job_settings import Recipe
from nestsum.batch.migration import FormerRecords, former_recipe
from nestsum.batch.output import id_of, lines_of, match_rows, remove_rows
from nestsum.batch.state import open_state
from nestsum.errors import NestsumError, OptionError
from nestsum.options import Options
from nestsum.workers.tasks import ModelChoice

_ANY_LINE = -1
# A corpus that was not read to its end may still hold the records of its other rows. A row that shares only
# the relative path may be of another file, and goes only where its id would mislead.
_STALE = """current < :pass AND (
    absolute IN (SELECT absolute FROM visited WHERE is_whole)
    OR absolute IN (SELECT absolute FROM visited) AND NOT coalesce(number, 0)
    OR relative IN (SELECT relative FROM visited)
       AND (failed OR id IN (SELECT id FROM rows WHERE current = :pass))
)"""


@dataclass(frozen=True)
class Row:
    key: Key
    text: str
    failed: bool


class Ledger:
    def __init__(self, out: Path, database: sqlite3.Connection, file: BinaryIO, this_pass: int) -> None:
        self._out, self._database, self._file, self._pass = out, database, file, this_pass
        self._folder = out.resolve().parent
        self._former = FormerRecords(database, self._folder)
        database.execute(
            "CREATE TEMP TABLE visited (absolute BLOB PRIMARY KEY, relative BLOB, name, is_whole)"
        )

    def visit(self, path: str) -> Place | None:
        """The place of a file or folder, or None if this run has met it already."""
        place = Place.of(path, self._folder)
        query = "INSERT OR IGNORE INTO visited VALUES (:absolute, :relative, :name, 0)"
        return (
            place
            if self._database.execute(query, vars(place) | {"name": os.fsencode(path)}).rowcount
            else None
        )

    def leave(self, place: Place) -> None:
        """Every document at this place has been met."""
        self._database.execute("UPDATE visited SET is_whole = 1 WHERE absolute = ?", (place.absolute,))

    def take(self, path: str, key: Key, *, retry_failed: bool) -> bool | None:
        """Give a document its earlier row. Returns whether that is an error, or None if there is none."""
        if key.number:
            self._former.adopt(path, key.place, key.number)
        values = vars(key.place) | {"content": key.content, "number": key.number, "pass": self._pass}
        for column, pin in product(("absolute", "relative"), (_ANY_LINE, key.number)):
            # After a kill, a retried document may have both its error and its summary.
            found = self._database.execute(
                f"""SELECT rowid, failed FROM rows WHERE {column} = :{column} AND content = :content
                    AND pin = :pin AND current < :pass AND NOT (failed AND :retry)
                    ORDER BY {"current" if pin == _ANY_LINE else "failed"} LIMIT 1""",
                values | {"pin": pin, "retry": retry_failed},
            ).fetchone()
            if not found:
                continue
            if column == "relative":  # The file has moved with the output, and all its rows follow.
                moved = "UPDATE rows SET absolute = :absolute WHERE relative = :relative AND current < :pass"
                self._database.execute(moved, values)
            self._database.execute(
                "UPDATE rows SET relative = :relative, number = :number, current = :pass WHERE rowid = :row",
                values | {"row": found[0]},
            )
            return bool(found[1])
        return None

    def append(self, rows: Sequence[Row]) -> None:
        lines = [row.text.encode() + b"\n" for row in rows]
        with self._database:
            self._database.executemany(
                "INSERT INTO rows VALUES "
                "(:absolute, :relative, :content, :line, :failed, :pass, :id, :number, :pin, :pass)",
                [self._entry(row, line) for row, line in zip(rows, lines, strict=True)],
            )
        self._file.write(b"".join(lines))
        self._file.flush()

    def _entry(self, row: Row, line: bytes) -> dict[str, object]:
        key, id = row.key, id_of(row.text)
        # An error, and the id of a record that has none of its own, name the line.
        names_line = row.failed or not key.number or id.endswith(f':{key.number}"')
        return vars(key.place) | {
            "content": key.content,
            "line": line_digest(line),
            "failed": row.failed,
            "pass": self._pass,
            "id": id,
            "number": key.number,
            "pin": key.number if names_line else _ANY_LINE,
        }

    def finish(self) -> int:
        """Remove the stale rows, and return how many. Nothing more can be appended."""
        if self._file.closed:
            return 0
        os.fsync(self._file.fileno())
        self._file.close()
        return remove_rows(self._database, self._out, _STALE.replace(":pass", str(self._pass)))

    def current_lines(self) -> Iterator[bytes]:
        """The rows of this run's inputs, by file name and then by line."""
        starts, start = {}, 0
        for line in lines_of(self._out):
            starts[line_digest(line)] = start
            start += len(line)
        query = "SELECT line FROM rows JOIN visited USING (absolute) WHERE current = ? ORDER BY name, number"
        with self._out.open("rb") as file:
            for (entry,) in self._database.execute(query, (self._pass,)):
                file.seek(starts[entry])
                yield file.readline()

    def count_others(self) -> int:
        """The rows of documents that were not among this run's inputs."""
        query = "SELECT count(*) FROM rows WHERE current < ?"
        return int(self._database.execute(query, (self._pass,)).fetchone()[0])

    def repeated_ids(self) -> Iterator[str]:
        for (id,) in self._database.execute("SELECT id FROM rows GROUP BY id HAVING count(*) > 1"):
            yield json.loads(id)


@contextmanager
def open_ledger(
    out: Path,
    model: ModelChoice,
    options: Options,
    warn: Callable[[str], None],
    restart_on: dict[str, str] | None = None,
) -> Iterator[Ledger]:
    """`restart_on` is for rows that are only a cache: if it or the recipe has changed, they are dropped."""
    recipe = Recipe.of(model, options, restart_on or {})
    with open_state(out) as database:
        with database:
            database.execute("UPDATE job SET pass = pass + 1")
            (this_pass,) = database.execute("SELECT pass FROM job").fetchone()
            whole_bytes = match_rows(database, out, this_pass)
            settings = json.dumps(asdict(recipe))
            if restart_on is None:
                _check_recipe(database, out, model, recipe, warn)
            elif (settings,) != database.execute("SELECT settings FROM job").fetchone():
                out.write_bytes(b"")
                database.execute("DELETE FROM rows")
            database.execute("UPDATE job SET settings = ?", (settings,))
        if out.exists() and out.stat().st_size > whole_bytes:
            os.truncate(out, whole_bytes)
        with out.open("ab") as file:
            ledger = Ledger(out, database, file, this_pass)
            try:
                yield ledger
            except (KeyboardInterrupt, NestsumError):
                # No old row stays beside its successor. After a kill, the next run sees to that.
                ledger.finish()
                raise
            ledger.finish()


def _check_recipe(
    database: sqlite3.Connection, out: Path, model: ModelChoice, now: Recipe, warn: Callable[[str], None]
) -> None:
    if database.execute("SELECT 1 FROM rows").fetchone():
        stored = json.loads(database.execute("SELECT settings FROM job").fetchone()[0])
        earlier = Recipe(**stored) if "flags" in stored else former_recipe(stored, model.location, now)
        if difference := earlier.difference(now):
            raise OptionError(
                f"{out}: its job has other settings ({difference}): "
                "repeat those to resume it, or give another --out"
            )
        if earlier.fingerprint != now.fingerprint:
            warn(
                f"{out}: its rows so far are by another release's model {now.shipped}, and are kept: "
                "to have them all by this one, give another --out"
            )

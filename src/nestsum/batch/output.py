"""Keeps the output file and its state in step.

A row is entered in the state before it is written, and the output is the truth: on opening, entries whose
rows are not there are dropped. So a kill at any moment loses no document, and a line that the state does not
know shows that the file is not this job's.
"""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from nestsum.batch.identity import line_digest
from nestsum.batch.state import STATE_SUFFIX
from nestsum.errors import OptionError

_ROW_OPENING = b'{"version": '


def id_of(row: str | bytes) -> str:
    """As JSON, in which even a file name that is not UTF-8 can be stored."""
    return json.dumps(json.loads(row)["id"])


def match_rows(database: sqlite3.Connection, out: Path, this_pass: int) -> int:
    """Keep the entries whose rows are in the output. Returns its length, less any half-written row."""
    length = 0
    for number, line in enumerate(lines_of(out), 1):
        # After a power cut, a file may end in zeros.
        if not line.endswith(b"\n") and _ROW_OPENING.startswith(line.rstrip(b"\0")[: len(_ROW_OPENING)]):
            break
        length += len(line)
        if not line.strip():
            continue
        query = "SELECT rowid, id FROM rows WHERE line = ? AND pass < ? LIMIT 1"
        if not (entry := database.execute(query, (line_digest(line), this_pass)).fetchone()):
            raise OptionError(
                f"{out}: line {number} is not a row that this job wrote: remove it, or give another --out"
            )
        database.execute(
            "UPDATE rows SET pass = ?, id = ? WHERE rowid = ?", (this_pass, entry[1] or id_of(line), entry[0])
        )
    database.execute("DELETE FROM rows WHERE pass < ?", (this_pass,))
    return length


def remove_rows(database: sqlite3.Connection, out: Path, condition: str) -> int:
    """Remove the rows whose entries meet an SQL condition, in one step. Returns how many."""
    with database:
        database.execute(f"CREATE TEMP TABLE gone AS SELECT rowid AS entry, line FROM rows WHERE {condition}")
        database.execute("CREATE INDEX gone_by_line ON gone (line)")
        if count := database.execute("DELETE FROM rows WHERE rowid IN (SELECT entry FROM gone)").rowcount:
            _rewrite(database, out)
        database.execute("DROP TABLE gone")
    return count


def _rewrite(database: sqlite3.Connection, out: Path) -> None:
    # One line goes for each entry, as a row that stays may be the same to the letter.
    take = "DELETE FROM gone WHERE rowid = (SELECT rowid FROM gone WHERE line = ? LIMIT 1)"
    target = out.resolve()
    spare = target.with_name(f"{target.name}{STATE_SUFFIX}-rows")
    with spare.open("wb") as file:
        file.writelines(
            line for line in lines_of(out) if not database.execute(take, (line_digest(line),)).rowcount
        )
        file.flush()
        os.fsync(file.fileno())
    shutil.copymode(target, spare)
    spare.replace(target)


def lines_of(out: Path) -> Iterator[bytes]:
    if out.exists():
        with out.open("rb") as file:
            yield from file

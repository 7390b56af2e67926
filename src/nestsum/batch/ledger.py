"""The output file, and beside it a record of which document each row belongs to.

A row is entered in the record before it is written, and the output is the truth: on opening, entries
whose rows are not there are dropped. So a kill at any moment neither loses nor repeats a document, and
a line that the record does not know shows that the file is not this job's. The record is an SQLite
file, which keeps memory constant, and whose lock keeps a second job out.
"""

import hashlib
import json
import os
import shutil
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from nestsum.errors import InputError, NestsumError, OptionError

STATE_SUFFIX = ".nestsum-state"

_SIGNATURE, _SIGNATURE_OFFSET, _FORMAT = b"nsum", 68, 1
_ROW_OPENING = b'{"version": '
_SCHEMA = """
CREATE TABLE IF NOT EXISTS job (settings TEXT, pass INTEGER);
CREATE TABLE IF NOT EXISTS rows (
    absolute BLOB, relative BLOB, content BLOB, line BLOB, failed INTEGER, pass INTEGER
);
CREATE INDEX IF NOT EXISTS by_absolute ON rows (absolute);
CREATE INDEX IF NOT EXISTS by_relative ON rows (relative);
CREATE INDEX IF NOT EXISTS by_line ON rows (line, pass);
"""


@dataclass(frozen=True)
class Key:
    """A document's place. Either path identifies it, so the output may move with its inputs or alone."""

    absolute: bytes
    relative: bytes
    content: bytes


@dataclass(frozen=True)
class Row:
    key: Key
    text: str
    failed: bool


@dataclass(frozen=True)
class Entry:
    failed: bool
    has_changed: bool


class Ledger:
    def __init__(self, out: Path, database: sqlite3.Connection, file: BinaryIO) -> None:
        self._folder, self._database, self._file = out.resolve().parent, database, file

    def key(self, path: str, number: int, content: bytes) -> Key:
        # Only the folder is resolved: two links to one file are two documents.
        absolute = Path(os.path.realpath(Path(path).parent), Path(path).name)
        try:
            relative = os.path.relpath(absolute, self._folder)
        except ValueError:  # On another drive.
            relative = str(absolute)
        places = (_digest(b"%d:%s" % (number, os.fsencode(place))) for place in (absolute, relative))
        return Key(next(places), next(places), _digest(content))

    def find(self, key: Key) -> Entry | None:
        query = "SELECT failed, content FROM rows WHERE absolute = ? OR relative = ?"
        found = self._database.execute(query, (key.absolute, key.relative)).fetchone()
        return Entry(bool(found[0]), found[1] != key.content) if found else None

    def append(self, rows: Sequence[Row]) -> None:
        lines = [row.text.encode() + b"\n" for row in rows]
        with self._database:
            self._database.executemany(
                "INSERT INTO rows VALUES (?, ?, ?, ?, ?, 0)",
                [
                    (row.key.absolute, row.key.relative, row.key.content, _digest(line), row.failed)
                    for row, line in zip(rows, lines, strict=True)
                ],
            )
        self._file.write(b"".join(lines))
        self._file.flush()


@contextmanager
def open_ledger(out: Path, settings: Mapping[str, str], *, drop_failed: bool = False) -> Iterator[Ledger]:
    """`settings` maps each flag that shapes the rows to its value."""
    state = out.with_name(out.name + STATE_SUFFIX)
    _check_files(out, state)
    try:
        with closing(sqlite3.connect(state, timeout=0)) as database:
            _prepare(database, state)
            with database:
                whole_bytes = _match_rows(database, out)
                _check_settings(database, out, settings)
            if out.exists() and out.stat().st_size > whole_bytes:
                os.truncate(out, whole_bytes)
            if drop_failed:
                _drop_failed(database, out, state.with_name(f"{state.name}-rows"))
            with out.open("ab") as file:
                yield Ledger(out, database, file)
                os.fsync(file.fileno())
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise OptionError(
                f"{out}: another job is writing it: wait for it, or give another --out"
            ) from None
        raise NestsumError(
            f"{state}: it cannot be used ({error}): check the folder's permissions and free space"
        ) from error


def _check_files(out: Path, state: Path) -> None:
    if out.exists() and not out.is_file():
        raise OptionError(f"{out}: this is not a plain file: give --out a name such as summaries.jsonl")
    if out.suffix in (".gz", ".xz"):
        raise OptionError(f"{out}: rows are written uncompressed: give --out a name that ends in .jsonl")
    out.parent.mkdir(parents=True, exist_ok=True)
    if state.exists() and state.stat().st_size:
        with state.open("rb") as file:
            file.seek(_SIGNATURE_OFFSET)
            if file.read(len(_SIGNATURE)) != _SIGNATURE:
                raise OptionError(f"{state}: this is not a job's state: move it away, or give another --out")
    elif out.exists() and out.stat().st_size:
        raise OptionError(
            f"{out}: the file exists, and without {state.name} beside it is no job to resume: "
            "move it away, or give another --out"
        )


def _prepare(database: sqlite3.Connection, state: Path) -> None:
    # With the lock held throughout, the write-ahead log needs no shared memory, so it works on NFS.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    if database.execute("PRAGMA user_version").fetchone()[0] > _FORMAT:
        raise InputError(f"{state}: a later nestsum began this job: upgrade nestsum")
    database.execute(f"PRAGMA application_id = {int.from_bytes(_SIGNATURE)}")
    database.execute(f"PRAGMA user_version = {_FORMAT}")
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.executescript(_SCHEMA)


def _match_rows(database: sqlite3.Connection, out: Path) -> int:
    """Keep the entries whose rows are in the output. Returns its length, less any half-written row."""
    database.execute("INSERT INTO job SELECT '{}', 0 WHERE NOT EXISTS (SELECT * FROM job)")
    database.execute("UPDATE job SET pass = pass + 1")
    (this_pass,) = database.execute("SELECT pass FROM job").fetchone()
    claim = (
        "UPDATE rows SET pass = ? WHERE rowid = (SELECT rowid FROM rows WHERE line = ? AND pass < ? LIMIT 1)"
    )
    length = 0
    for number, line in enumerate(_lines(out), 1):
        # After a power cut, a file may end in zeros.
        if not line.endswith(b"\n") and _ROW_OPENING.startswith(line.rstrip(b"\0")[: len(_ROW_OPENING)]):
            break
        if line.strip() and not database.execute(claim, (this_pass, _digest(line), this_pass)).rowcount:
            raise OptionError(
                f"{out}: line {number} is not a row that this job wrote: remove it, or give another --out"
            )
        length += len(line)
    database.execute("DELETE FROM rows WHERE pass < ?", (this_pass,))
    return length


def _check_settings(database: sqlite3.Connection, out: Path, settings: Mapping[str, str]) -> None:
    earlier = json.loads(database.execute("SELECT settings FROM job").fetchone()[0])
    if earlier != settings and database.execute("SELECT 1 FROM rows").fetchone():
        flags = [flag for flag in {**earlier, **settings} if earlier.get(flag) != settings.get(flag)]
        before, now = (
            ", ".join(f"{flag} {given[flag]}".strip() if flag in given else f"no {flag}" for flag in flags)
            for given in (earlier, settings)
        )
        raise OptionError(
            f"{out}: its job has other settings ({before}, where this has {now}): "
            "repeat those to resume it, or give another --out"
        )
    database.execute("UPDATE job SET settings = ?", (json.dumps(settings),))


def _drop_failed(database: sqlite3.Connection, out: Path, spare: Path) -> None:
    if not database.execute("SELECT 1 FROM rows WHERE failed").fetchone():
        return
    with spare.open("wb") as file:
        for line in _lines(out):
            if database.execute("SELECT failed FROM rows WHERE line = ?", (_digest(line),)).fetchone() == (
                0,
            ):
                file.write(line)
        file.flush()
        os.fsync(file.fileno())
    shutil.copymode(out, spare)
    spare.replace(out.resolve())
    with database:
        database.execute("DELETE FROM rows WHERE failed")


def _lines(out: Path) -> Iterator[bytes]:
    if out.exists():
        with out.open("rb") as file:
            yield from file


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data.strip()).digest()[:12]

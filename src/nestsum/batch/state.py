"""A job's state: an SQLite file, which keeps memory constant, and whose lock keeps a second job out."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from nestsum.errors import InputError, NestsumError, OptionError

STATE_SUFFIX = ".nestsum-state"

_SIGNATURE, _SIGNATURE_OFFSET = b"nsum", 68
# A new state passes through every format too, so the steps cannot drift from the result.
_STEPS = (
    """
    CREATE TABLE IF NOT EXISTS job (settings TEXT, pass INTEGER);
    CREATE TABLE IF NOT EXISTS rows (
        absolute BLOB, relative BLOB, content BLOB, line BLOB, failed INTEGER, pass INTEGER
    );
    CREATE INDEX IF NOT EXISTS by_line ON rows (line, pass);
    """,
    """
    ALTER TABLE rows ADD id TEXT;                     -- As JSON.
    ALTER TABLE rows ADD number INTEGER;              -- NULL while the place is still that of format 1.
    ALTER TABLE rows ADD pin INTEGER DEFAULT 0;       -- The line that the row holds for, or -1 for any.
    ALTER TABLE rows ADD current INTEGER DEFAULT 0;   -- The last pass in which an input had this row.
    DROP INDEX IF EXISTS by_absolute;
    DROP INDEX IF EXISTS by_relative;
    CREATE INDEX by_absolute ON rows (absolute, content, pin, current);
    CREATE INDEX by_relative ON rows (relative, content, pin, current);
    """,
)


def state_of(out: Path) -> Path:
    return out.with_name(out.name + STATE_SUFFIX)


@contextmanager
def open_state(out: Path) -> Iterator[sqlite3.Connection]:
    """The state of this output, locked, and in today's format. Nothing is committed before the first `with`.

    So a job that is refused leaves an older state as it was.
    """
    state = state_of(out)
    _check_files(out, state)
    try:
        with closing(sqlite3.connect(state, timeout=0)) as database:
            _prepare(database, state)
            yield database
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
        if not state.is_file() or not _is_signed(state):
            raise OptionError(f"{state}: this is not a job's state: move it away, or give another --out")
    elif out.exists() and out.stat().st_size:
        raise OptionError(
            f"{out}: the file exists, and without {state.name} beside it is no job to resume: "
            "move it away, or give another --out"
        )


def _is_signed(state: Path) -> bool:
    with state.open("rb") as file:
        file.seek(_SIGNATURE_OFFSET)
        return file.read(len(_SIGNATURE)) == _SIGNATURE


def _prepare(database: sqlite3.Connection, state: Path) -> None:
    # With the lock held throughout, the write-ahead log needs no shared memory, so it works on NFS.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    (format,) = database.execute("PRAGMA user_version").fetchone()
    if format > len(_STEPS):
        raise InputError(f"{state}: a later nestsum began this job: upgrade nestsum")
    database.execute(f"PRAGMA application_id = {int.from_bytes(_SIGNATURE)}")
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    # Format 1 set its number before it made its tables, so its step always runs.
    steps = [_STEPS[0], *_STEPS[max(format, 1) :]]
    database.executescript(f"BEGIN; {''.join(steps)} PRAGMA user_version = {len(_STEPS)};")
    database.execute("INSERT INTO job SELECT NULL, 0 WHERE NOT EXISTS (SELECT * FROM job)")

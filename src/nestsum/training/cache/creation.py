"""Files of the cache, which several processes may want to create at the same moment."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from nestsum.support.cache import cache_folder

_SECONDS_TO_WAIT_FOR_A_WRITER = 600


def _lock_of(path: Path) -> FileLock:
    return FileLock(path.with_name(f"{path.name}.lock"))


def open_database(folder: str, name: str, schema: str) -> sqlite3.Connection:
    path = cache_folder(folder) / f"{name}.sqlite"
    # When two connections switch a new file to WAL, SQLite fails one at once, whatever its timeout.
    with _lock_of(path):
        database = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT_FOR_A_WRITER)
        database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {schema}")
    return database


def written_once(folder: str, name: str, write: Callable[[Path], object]) -> Path:
    """The file's path. If the file is missing, `write` is first given a path with the same suffix."""
    path = cache_folder(folder) / name
    with _lock_of(path):
        if not path.exists():
            partial = path.with_name(f"partial-{name}")
            write(partial)
            partial.replace(path)
    return path

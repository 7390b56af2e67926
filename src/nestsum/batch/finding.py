"""From folders, globs and corpus files to single documents, found one at a time."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from stat import S_ISDIR

from nestsum.batch.state import STATE_SUFFIX
from nestsum.errors import InputError, OptionError
from nestsum.reading.corpus import corpus_lines, is_corpus
from nestsum.reading.paths import unreadable
from nestsum.workers.tasks import Failure, Fault, File, Record

_WILDCARD = re.compile(r"[*?[]")


@dataclass(frozen=True)
class Searched:
    """A folder or glob whose files have all been given."""

    name: str


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


Found = File | Failure | Searched | Skipped


def check_inputs(inputs: list[str]) -> None:
    """Refuse a job that could not be resumed, or that has nothing to do."""
    for name in inputs:
        if name == "-" or _is_stream(name):
            raise OptionError(f"{name}: a pipe cannot be read again to resume a job: save it as a file")
    first = None
    for found in find_files(inputs):
        if isinstance(found, File):
            return
        if isinstance(found, Failure):
            first = first or found
    raise InputError(first.message if first else "there are no inputs: give a folder, a glob or a file")


def documents_in(found: Found) -> Iterator[File | Record | Failure]:
    """Each thing that gets a row. A Failure could not even be fetched, and comes last."""
    if isinstance(found, File) and is_corpus(found.name):
        try:
            for number, line in corpus_lines(found.name):
                yield Record(found.name, number, line)
        except InputError as error:
            yield Failure(Fault.INPUT, found.name, str(error))
    elif isinstance(found, File | Failure):
        yield found


def find_files(inputs: Iterable[str]) -> Iterator[Found]:
    for name in inputs:
        try:
            is_folder = S_ISDIR(Path(name).stat().st_mode)
        except (OSError, ValueError) as error:
            if not _WILDCARD.search(name):
                yield _failure(name, unreadable(error))
                continue
            matches = glob.iglob(name, recursive=True)  # noqa: PTH207
            found: Iterator[Found] = (file for match in matches for file in _files_at(match))
            lack, is_folder = "no file matches this pattern: check the path", True
        else:
            found = _files_at(name, is_input=True)
            lack = (
                "there are no documents there, but for hidden files and nestsum's own output: check the path"
            )
        is_empty = True
        for one in found:
            is_empty &= not isinstance(one, File | Failure)
            yield one
        if is_empty:
            yield _failure(name, lack)
        elif is_folder:
            yield Searched(name)


def _files_at(name: str, above: tuple[tuple[int, int], ...] = (), is_input: bool = False) -> Iterator[Found]:
    """In the file system's own order: to sort a folder would be to hold all its names."""
    path = Path(name)
    try:
        if STATE_SUFFIX in path.name:
            return
        if above and path.name.startswith("."):
            yield Skipped(name, "hidden")
        elif path.is_dir():
            status = path.stat()
            # A link may lead back to a folder above.
            if (identity := (status.st_dev, status.st_ino)) not in above:
                with os.scandir(name) as entries:
                    for entry in entries:
                        yield from _files_at(entry.path, (*above, identity))
                if not is_input:
                    yield Searched(name)
        elif os.path.lexists(name + STATE_SUFFIX):
            yield Skipped(name, "nestsum's own output")
        elif path.is_file() or not path.exists():
            yield File(name)
        else:
            yield Skipped(name, "not a plain file")
    except OSError as error:
        yield _failure(name, unreadable(error))


def _is_stream(name: str) -> bool:
    try:
        return Path(name).is_fifo() or Path(name).is_char_device()
    except OSError:
        return False


def _failure(name: str, cause: object) -> Failure:
    return Failure(Fault.INPUT, name, f"{name}: {cause}")

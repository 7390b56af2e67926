"""From folders, globs and corpus files to single documents, found one at a time."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from nestsum.batch.ledger import STATE_SUFFIX
from nestsum.errors import InputError, OptionError
from nestsum.reading.corpus import corpus_lines, is_corpus
from nestsum.reading.paths import unreadable
from nestsum.workers.tasks import Failure, Fault, File, Record

_WILDCARD = re.compile(r"[*?[]")


@dataclass(frozen=True)
class Item:
    """What gets one row: a file, or the line `number` of a corpus. A Failure could not even be fetched."""

    path: str
    number: int
    source: File | Record | Failure


def check_inputs(inputs: list[str]) -> None:
    """Refuse a job that could not be resumed, or that has nothing to do."""
    for name in inputs:
        if name == "-" or _is_stream(name):
            raise OptionError(f"{name}: a pipe cannot be read again to resume a job: save it as a file")
    first = None
    for found in _files(inputs):
        if isinstance(found, str):
            return
        first = first or found
    raise InputError(first.message if first else "there are no inputs: give a folder, a glob or a file")


def find_items(inputs: Iterable[str]) -> Iterator[Item]:
    for found in _files(inputs):
        if isinstance(found, Failure):
            yield Item(found.id, 0, found)
        elif not is_corpus(found):
            yield Item(found, 0, File(found))
        else:
            try:
                for number, line in corpus_lines(found):
                    yield Item(found, number, Record(found, number, line))
            except InputError as error:
                yield Item(found, 0, Failure(Fault.INPUT, found, str(error)))


def _files(inputs: Iterable[str]) -> Iterator[str | Failure]:
    for name in inputs:
        try:
            Path(name).stat()
        except (OSError, ValueError) as error:
            if not _WILDCARD.search(name):
                yield _failure(name, unreadable(error))
                continue
            matches = glob.iglob(name, recursive=True)  # noqa: PTH207
            found: Iterator[str | Failure] = (file for match in matches for file in _files_at(match))
            lack = "no file matches this pattern: check the path"
        else:
            found = _files_at(name)
            lack = (
                "there are no documents there, but for hidden files and nestsum's own output: check the path"
            )
        if (first := next(found, None)) is None:
            yield _failure(name, lack)
        else:
            yield first
            yield from found


def _files_at(name: str, above: tuple[tuple[int, int], ...] = ()) -> Iterator[str | Failure]:
    """In the file system's own order: to sort a folder would be to hold all its names."""
    path = Path(name)
    try:
        if path.is_dir():
            status = path.stat()
            # A link may lead back to a folder above.
            if (identity := (status.st_dev, status.st_ino)) not in above:
                with os.scandir(name) as entries:
                    for entry in entries:
                        if not entry.name.startswith("."):
                            yield from _files_at(entry.path, (*above, identity))
        elif (path.is_file() or not path.exists()) and not _is_output(name):
            yield name
    except OSError as error:
        yield _failure(name, unreadable(error))


def _is_stream(name: str) -> bool:
    try:
        return Path(name).is_fifo() or Path(name).is_char_device()
    except OSError:
        return False


def _is_output(name: str) -> bool:
    return STATE_SUFFIX in Path(name).name or os.path.lexists(name + STATE_SUFFIX)


def _failure(name: str, cause: object) -> Failure:
    return Failure(Fault.INPUT, name, f"{name}: {cause}")

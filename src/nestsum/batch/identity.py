"""How a job knows a document again: by its file's place, and by its content."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nestsum.errors import InputError
from nestsum.reading.paths import file_bytes
from nestsum.workers.tasks import Failure, File, Record


def digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:12]


def line_digest(line: bytes) -> bytes:
    """The same whatever the line's end."""
    return digest(line.strip())


@dataclass(frozen=True)
class Place:
    """Digests of a file's two paths: an output may move alone, or together with its inputs."""

    absolute: bytes
    relative: bytes

    @classmethod
    def of(cls, path: str, folder: Path, number: int = 0) -> "Place":
        """`folder` is the output's. Only a state of format 1 gives each line `number` its own place."""
        # Only the folder is resolved: two links to one file are two documents.
        absolute = Path(os.path.realpath(Path(path).parent), Path(path).name)
        try:
            relative = os.path.relpath(absolute, folder)
        except ValueError:  # On another drive.
            relative = str(absolute)
        return cls(*(line_digest(b"%d:%s" % (number, os.fsencode(one))) for one in (absolute, relative)))


@dataclass(frozen=True)
class Key:
    """What gets one row. `number` is a record's line, or 0 for a whole file."""

    place: Place
    number: int
    content: bytes


def content_digest(source: File | Record | Failure) -> bytes:
    """What cannot be read is known by the cause."""
    if isinstance(source, Failure):
        return digest(os.fsencode(source.message))
    if isinstance(source, Record):
        return line_digest(source.line)
    try:
        data = file_bytes(Path(source.name))
    except InputError as error:
        return digest(str(error).encode())
    return digest(digest(data) + _included(source.name, data)) if source.may_include else digest(data)


def _included(name: str, data: bytes) -> bytes:
    """A LaTeX document changes when a file that it includes does."""
    from nestsum.reading.formats.latex.source import Source

    with suppress(InputError):
        return Source(Path(name).parent).expand(data.decode(errors="replace")).encode(errors="replace")
    return b""

"""Reads files within the size limit, and words what can go wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from nestsum.errors import InputError
from nestsum.reading.limits import MAX_BYTES, MEGABYTE

StrPath = str | PathLike[str]


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the input's name in front of an InputError raised inside."""
    try:
        yield
    except InputError as error:
        if name:
            error.args = (f"{name}: {error}",)
        raise


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the file is over the limit of {MAX_BYTES // MEGABYTE} MB: split it into parts")


def file_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            # A pipe has no size until it is read.
            return file.read() if path.is_file() else file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise unreadable(error) from error


def unreadable(error: OSError | ValueError) -> InputError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return InputError("there is no such file: check the path")
    if isinstance(error, IsADirectoryError):
        return InputError("this is a folder: pass the files in it")
    if isinstance(error, PermissionError):
        return InputError("permission to read it is denied: change the file's permissions")
    return InputError(f"it cannot be read ({getattr(error, 'strerror', None) or error}): check the path")

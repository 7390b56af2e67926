"""Corpus files and folders, streamed one record at a time."""

import gzip
import json
import logging
import lzma
import os
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

from nestsum.document import Document
from nestsum.errors import InputError
from nestsum.reading.benchmarks import PARQUET_MAGIC, is_url, parquet_lines, story_of
from nestsum.reading.decoding import decode
from nestsum.reading.formats.sniffing import ascii_head, is_json
from nestsum.reading.limits import MAX_LINE_BYTES, MEGABYTE
from nestsum.reading.paths import StrPath, file_bytes, naming, unreadable
from nestsum.reading.records import EmptyArticleError, document_from_record, parse_record, story_record

_DAMAGED = (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error)
_SUFFIXES = (".jsonl", ".jsonl.gz", ".jsonl.xz", ".parquet")

logger = logging.getLogger("nestsum")


def read_corpus(path: StrPath) -> Iterator[Document]:
    """Each record of a corpus, in order, read as it is needed.

    A corpus is JSON Lines, which may be compressed with gzip or xz; Parquet; a .story file, a folder of
    those, or a list of their URLs. A bad line raises InputError with its number. A benchmark's record with
    no article is left out, with a logged warning.
    """
    for number, line in corpus_lines(path):
        try:
            yield document_from_line(line, path, number)
        except EmptyArticleError:
            logger.warning("%s has no article, and is left out", _place(path, number))


def is_corpus(path: StrPath) -> bool:
    """Whether a path is for `read_corpus`. A pipe is not looked into, as that would use it up."""
    file = Path(path)
    is_named_so = file.name.lower().endswith(_SUFFIXES)
    try:
        if file.is_dir():
            return any(file.glob("*.story"))
        if not file.is_file() or file.suffix == ".story":
            return is_named_so or file.suffix == ".story"
        with _open(file) as lines:
            first = lines.readline(4096)
            head = ascii_head(first + lines.read(4096))
        if _is_parquet(file) or (is_url(first) and story_of(first, file)):
            return True
    except (OSError, ValueError, *_DAMAGED):
        return is_named_so
    # JSON that is laid out over many lines is one document.
    return is_named_so or (is_json(head) and b'"' in first)


def corpus_lines(path: StrPath) -> Iterator[tuple[int, bytes]]:
    """Each record's line, with its number. A story counts as a line, in order of file name."""
    file, found = Path(path), False
    with naming(os.fspath(path)):
        try:
            for numbered in _records(file):
                found = True
                yield numbered
        except _DAMAGED as error:
            raise InputError("the compressed file is damaged or cut short: get a whole copy") from error
        except (OSError, ValueError) as error:
            raise unreadable(error) from error
        if not found:
            raise InputError("the corpus is empty: give it one JSON record a line, or .story files")


def document_from_line(line: bytes, path: StrPath, line_number: int) -> Document:
    with naming(_place(path, line_number)):
        if len(line) > MAX_LINE_BYTES:
            raise InputError(f"the record is over the limit of {MAX_LINE_BYTES // MEGABYTE} MB: split it")
        return document_from_record(parse_record(line), f"{os.fspath(path)}:{line_number}")


def _place(path: StrPath, number: int) -> str:
    name = os.fspath(path)
    return (
        name if name.endswith(".story") else f"{name}, {'story' if Path(name).is_dir() else 'line'} {number}"
    )


def _open(file: Path) -> BufferedIOBase:
    if file.is_file():
        with file.open("rb") as raw:
            magic = raw.read(6)
        if magic.startswith(b"\x1f\x8b"):
            return gzip.open(file)
        if magic == b"\xfd7zXZ\0":
            return lzma.open(file)
    return file.open("rb")


def _is_parquet(file: Path) -> bool:
    if not file.is_file() or file.stat().st_size < 2 * len(PARQUET_MAGIC):
        return False
    with file.open("rb") as raw:
        start = raw.read(len(PARQUET_MAGIC))
        raw.seek(-len(PARQUET_MAGIC), os.SEEK_END)
        return start == PARQUET_MAGIC and (raw.read() == PARQUET_MAGIC or file.suffix.lower() == ".parquet")


def _records(file: Path) -> Iterator[tuple[int, bytes]]:
    if file.is_dir() or file.suffix == ".story":
        yield from _stories(file)
    elif _is_parquet(file):
        yield from parquet_lines(file)
    else:
        lists_urls = None
        for number, line in _lines(file):
            lists_urls = is_url(line) if lists_urls is None else lists_urls
            yield number, _listed_story(line, file, number) if lists_urls else line


def _lines(file: Path) -> Iterator[tuple[int, bytes]]:
    with _open(file) as lines:
        for number, line in enumerate(iter(lambda: lines.readline(MAX_LINE_BYTES + 1), b""), 1):
            if number == 1 and b"\0" in line[:64]:
                raise InputError("this is not UTF-8 text: save the corpus as UTF-8, one JSON record a line")
            if line.removeprefix(b"\xef\xbb\xbf").strip():
                yield number, line
            rest = line
            while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
                rest = lines.readline(MAX_LINE_BYTES + 1)


def _stories(path: Path) -> Iterator[tuple[int, bytes]]:
    for number, file in enumerate(sorted(path.glob("*.story")) if path.is_dir() else [path], 1):
        with naming(file.name if file != path else ""):
            yield number, _story_line(file)


def _listed_story(url: bytes, url_list: Path, number: int) -> bytes:
    if (story := story_of(url, url_list)) is None:
        raise InputError(
            f"line {number} is the URL of a story that is not here: "
            "unpack cnn/stories and dailymail/stories beside the list, or beside its folder"
        )
    with naming(story.name):
        return _story_line(story)


def _story_line(file: Path) -> bytes:
    return json.dumps(story_record(decode(file_bytes(file)), file.stem)).encode()

"""The summarization benchmarks as they are published: the hub's records, Parquet, and lists of URLs."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nestsum.errors import InputError
from nestsum.support.extras import require_extra

PARQUET_MAGIC = b"PAR1"
_ROWS_AT_ONCE = 64
_URL = re.compile(rb"https?://\S+")
_STORY_FOLDERS = ("cnn/stories", "dailymail/stories")
_TOKENIZED_END = re.compile(r"(?<= [.?!]) +")


def from_hub(record: dict[str, Any]) -> dict[str, Any]:
    """A record whose `article` is one string, in nestsum's own shape."""
    article, summary = record["article"], record.get("highlights", record.get("abstract")) or ""
    if not isinstance(summary, str):
        raise InputError('"highlights" or "abstract" is not a string: write it as one, like "article"')
    paragraphs: list[Any] = article.split("\n")
    if " ." in article and article == article.lower():
        # Cohan et al.'s tokens. A line is a sentence, unless the copy has joined them all.
        paragraphs = [paragraphs if len(paragraphs) > 1 else _TOKENIZED_END.split(article)]
    lines = summary.split("\n")
    return {
        "id": record.get("id"),
        "summary": [lines] if len(lines) > 1 else summary,
        "sections": [{"paragraphs": paragraphs}],
    }


def parquet_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each row as a line of JSON, with its number from 1."""
    require_extra("parquet", "reading Parquet")
    from pyarrow import ArrowException, parquet

    try:
        with parquet.ParquetFile(path) as file:
            rows = (row for batch in file.iter_batches(_ROWS_AT_ONCE) for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield number, json.dumps(row, default=str).encode()
    except (ArrowException, OSError) as error:
        raise InputError("the Parquet file is damaged or cut short: get a whole copy") from error


def is_url(line: bytes) -> bool:
    return _URL.fullmatch(line.strip()) is not None


def story_of(url: bytes, url_list: Path) -> Path | None:
    """A story is named by the SHA-1 of its URL. Its folder stands beside the list, or beside the list's."""
    name = hashlib.sha1(url.strip(), usedforsecurity=False).hexdigest()
    places = (base / folder for base in url_list.absolute().parents[:2] for folder in _STORY_FOLDERS)
    return next((story for place in places if (story := place / f"{name}.story").is_file()), None)


def holds_every_split(folder: Path) -> bool:
    """Whether this is one of the two original folders of stories, by its name or its size."""
    is_named_so = any(folder.resolve().match(name) for name in _STORY_FOLDERS)
    return folder.is_dir() and (is_named_so or sum(1 for _ in folder.glob("*.story")) in (92_579, 219_506))

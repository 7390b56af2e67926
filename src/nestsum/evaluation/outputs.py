"""A file of another system's summaries, scored as one more system."""

import gzip
import hashlib
import json
import lzma
import re
import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from nestsum.document import Document, reference_of
from nestsum.errors import InputError
from nestsum.evaluation.systems import Extract
from nestsum.language.sentences import split_sentences
from nestsum.language.words import split_words
from nestsum.reading.decoding import decode

# In order of preference: a predictions file may hold the reference or the input too, as `summary` or `text`.
_SUMMARY_KEYS = ("prediction", "candidate", "output", "sentences", "summary", "text")
# PreSumm ends a sentence with <q>, and PEGASUS with <n>.
_BREAK = re.compile(r"\r?\n|<q>|<n>")
_LINE_END = re.compile(r"\r\n?|\n")
_UNPACK: dict[str, Callable[[bytes], bytes]] = {".gz": gzip.decompress, ".xz": lzma.decompress}
_ENOUGH_TO_JUDGE_ORDER = 20

# A summary's id, if any, and its sentences, or None where the system failed on the document.
_Row = tuple[str | None, list[str] | None]


class OutputsSystem:
    """Summaries are matched to documents by id if they have ids, and otherwise by their order."""

    def __init__(self, path: str) -> None:
        self.name = path
        rows = _read_rows(path)
        self.signature = hashlib.sha256(json.dumps([row for _, row in rows]).encode()).hexdigest()[:12]
        self.by_id = rows[0][0] is not None
        self._summaries: dict[str | int, list[str] | None] = {}
        for position, (id, sentences) in enumerate(rows):
            key = position if id is None else id
            # A failed attempt may be followed by one that worked.
            if self._summaries.get(key) is None:
                self._summaries[key] = sentences
            elif sentences not in (None, self._summaries[key]):
                raise InputError(f"{path}: id {id!r} has two different summaries: keep one")
        self._total = len(self._summaries)
        self._seen = self._empty = self._judged = self._fitting = 0
        self._current: list[str] | None = None
        self._last_reference: set[str] = set()

    def advance(self, document: Document) -> None:
        """Move on to the corpus's next document, whether or not it will be scored."""
        if not self.by_id and self._seen == self._total:
            raise self._misaligned("the corpus has more documents")
        self._current = self._summaries.pop(document.id if self.by_id else self._seen, None)
        self._seen += 1

    def extract(self, document: Document) -> Extract:
        if self._current is None:
            raise InputError(f"{self.name} has no summary with this id: add one, or correct the ids")
        self._empty += not self._current
        self._judge_order(self._current, document)
        return Extract(self._current, _locate(self._current, document))

    def finish(self, *, whole_corpus: bool) -> list[str]:
        """Warnings about how the file fitted the corpus."""
        warnings = []
        if self._summaries and whole_corpus:
            if not self.by_id:
                raise self._misaligned(f"the corpus has {self._seen:,} documents")
            unused = next(iter(self._summaries))
            warnings.append(f"{len(self._summaries):,} of its ids match no document, such as {unused!r}")
        if self._empty:
            warnings.append(f"{self._empty:,} of its summaries are empty, and score 0")
        if self._judged >= _ENOUGH_TO_JUDGE_ORDER and self._fitting < 0.75 * self._judged:
            warnings.append(
                "its summaries often fit another document better than their own: check their order"
            )
        return warnings

    def _judge_order(self, sentences: list[str], document: Document) -> None:
        summary = set(split_words(" ".join(sentences)))
        own, other = set(split_words(" ".join(reference_of(document)))), self._last_reference
        if summary and other and other != own:
            self._judged += 1
            self._fitting += len(summary & own) / len(summary | own) > len(summary & other) / len(
                summary | other
            )
        self._last_reference = own

    def _misaligned(self, but: str) -> InputError:
        return InputError(
            f"{self.name}: it has {self._total:,} summaries without ids, but {but}: "
            "give one for each document, or give each its document's id"
        )


def _read_rows(path: str) -> list[_Row]:
    text = _read_text(path)
    suffixes = set(map(str.lower, Path(path).suffixes))
    if not suffixes & {".json", ".jsonl", ".ndjson"} and not text.startswith('{"'):
        return [(None, _split(line)) for line in _LINE_END.split(text)]

    rows: list[_Row] = []
    for place, entry in _entries(text, strings_are_summaries=".json" in suffixes):
        try:
            row = _row(json.loads(entry))
        except (ValueError, RecursionError) as error:
            raise InputError(
                f'{path}, {place}: not a summary: write each as {{"id": "...", "summary": ["..."]}}'
            ) from error
        if rows and (row[0] is None) != (rows[0][0] is None):
            raise InputError(f"{path}, {place}: only some summaries have an id: give one to all, or to none")
        rows.append(row)
    return rows


def _read_text(path: str) -> str:
    file = Path(path)
    try:
        data = _UNPACK.get(file.suffix.lower(), bytes)(file.read_bytes())
        text = decode(data).lstrip("\ufeff").rstrip() if data else ""
    except (OSError, EOFError, lzma.LZMAError, zlib.error, InputError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, or not text"
        raise InputError(f"{path}: {cause}: give a file with one summary a line") from error
    if text in ("", "[]"):
        raise InputError(f"{path}: the file is empty: give a file with one summary a line")
    return text


def _entries(text: str, *, strings_are_summaries: bool) -> list[tuple[str, str]]:
    """The place and the JSON of each summary, from one array or from JSON Lines."""
    with suppress(ValueError, RecursionError):
        items = json.loads(text)
        if isinstance(items, list) and items and (strings_are_summaries or isinstance(items[0], dict)):
            return [(f"item {number}", json.dumps(item)) for number, item in enumerate(items, 1)]
    return [(f"line {number}", line) for number, line in enumerate(_LINE_END.split(text), 1) if line.strip()]


def _row(value: Any) -> _Row:
    if not isinstance(value, dict):
        return None, _sentences(value)
    id = None if value.get("id") is None else str(value["id"])
    for key in _SUMMARY_KEYS:
        if key in value:
            return id, _sentences(value[key])
    if "error" not in value:
        raise ValueError("no summary")
    return id, None


def _sentences(summary: Any) -> list[str]:
    """From a string, or a list of sentences, of paragraphs of them, or of nestsum's own sentence objects."""
    if isinstance(summary, str):
        return _split(summary)
    if not isinstance(summary, list):
        raise ValueError("neither a string nor a list")
    texts = []
    for item in summary:
        if isinstance(item, dict):
            texts += [item.get("text")] if item.get("selected", True) else []
        else:
            texts += item if isinstance(item, list) else [item]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError("a sentence is not a string")
    return [text for text in map(str, texts) if text.strip()]


def _split(text: str) -> list[str]:
    pieces = [piece.strip() for piece in _BREAK.split(text) if piece.strip()]
    if len(pieces) != 1:
        return pieces
    return [pieces[0][start:end] for start, end in split_sentences(pieces[0])]


def _locate(sentences: list[str], document: Document) -> list[int]:
    """The index of each sentence that stands in the document, whatever its case and punctuation."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for sentence in reversed(document.sentences):
        places["".join(split_words(sentence.text))].append(sentence.index)
    found = (places.get("".join(split_words(text))) for text in sentences)
    return [indices.pop() for indices in found if indices]

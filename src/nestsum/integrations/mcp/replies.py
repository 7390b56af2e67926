"""What each tool replies. These are the products of tasks, so they run in a worker process."""

from collections.abc import Iterable, Sequence
from contextlib import chdir
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from nestsum.document import Document
from nestsum.errors import OptionError
from nestsum.integrations.mcp.contents import contents, narrowed, passages_in
from nestsum.model.loading import Model
from nestsum.reading import read
from nestsum.render.escape import printable
from nestsum.render.grouping import locators, passages
from nestsum.summarizer import summary_of
from nestsum.workers.tasks import SharedFile, Task

LONGEST_REPLY = 6_000
"""In characters: about 1,500 tokens of English."""
_ROOM_FOR_NOTE = 100
_MOST_WARNINGS = 5


def paged(lines: Iterable[str], offset: int = 0) -> str:
    """A reply's worth of the lines from a character on, and how to get the rest."""
    text = "\n".join(map(printable, lines))
    if offset and offset >= len(text):
        raise OptionError(f"offset is {offset}, and there are only {len(text)} characters: give a lower one")
    if len(text) - offset <= LONGEST_REPLY:
        return text[offset:]
    end = offset + LONGEST_REPLY - _ROOM_FOR_NOTE
    cuts = (text.rfind(mark, offset + LONGEST_REPLY // 2, end) + 1 for mark in "\n ")
    end = next(filter(None, cuts), end)
    return f"{text[offset:end]}\n[{len(text) - end:,} more characters: call again with offset={end}]"


@dataclass(frozen=True)
class Outline:
    section: str | None
    offset: int

    def __call__(self, task: Task, model: Model) -> str:
        document = _document(task)
        return paged([*_warnings(document.warnings), *contents(document, self.section)], self.offset)


@dataclass(frozen=True)
class Extract:
    """A summary or, with a query, an answer."""

    section: str | None
    offset: int

    def __call__(self, task: Task, model: Model) -> str:
        document = _document(task)
        if self.section:
            document = narrowed(document, self.section)
        if not (document.sentences or (task.options.query and document.asides)):
            raise OptionError("there is no prose there: call read")
        summary, lines = summary_of(document, task.options, model), []
        for passage in passages(summary.sentences):
            lines += [f"## {passage.heading}"] if passage.heading else []
            for sentence in passage.sentences:
                notes = ", ".join(filter(None, [sentence.role, *locators(sentence)]))
                lines.append(sentence.text + (notes and f" [{notes}]"))
        return paged([*_warnings(summary.warnings), *lines], self.offset)


@dataclass(frozen=True)
class Reading:
    section: str | None
    pages: str | None
    offset: int

    def __call__(self, task: Task, model: Model) -> str:
        document = _document(task)
        found, lines = passages_in(document, self.section, self.pages), _warnings(document.warnings)
        for before, passage in zip([None, *found], found, strict=False):
            if passage.section != (before.section if before else ()):
                lines.append(f"## {' › '.join(passage.section) or '(no heading)'}")
            if passage.page and passage.page != (before and before.page):
                lines.append(f"[p. {passage.page}]")
            lines += passage.text.splitlines()
        return paged(lines if found else [*lines, "There is no text there."], self.offset)


def _warnings(warnings: Sequence[str]) -> list[str]:
    """Those of the summary come last, and matter most."""
    return [f"Warning: {warning}" for warning in warnings[-_MOST_WARNINGS:]]


def _document(task: Task) -> Document:
    """An assistant asks about one file many times."""
    (source,) = task.sources
    assert isinstance(source, SharedFile)
    if source.may_include:
        return _read(source)
    status = Path(source.working_folder, source.name).stat()
    return _remembered(source, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=4)
def _remembered(source: SharedFile, version: tuple[int, ...]) -> Document:
    return _read(source)


def _read(source: SharedFile) -> Document:
    """From the root, so that no message names a path above it."""
    with chdir(source.working_folder):
        return read(source.name, allow_empty=True)

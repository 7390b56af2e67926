"""A progress bar on standard error, when that is a terminal."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from nestsum.errors import InputError

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")


def progress_bar(label: str) -> "Progress":
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    screen = Console(stderr=True, soft_wrap=True)
    return progress.Progress(label, *columns, console=screen, transient=True, redirect_stdout=False)


@contextmanager
def tracked(
    items: Iterable[T], label: str, inputs: Iterable[str], limit: int | None = None
) -> Iterator[Iterable[T]]:
    """`items`, which are the documents of `inputs`, with a bar that goes away when the block ends."""
    if not sys.stderr.isatty():
        yield items
        return
    with progress_bar(label) as bar:
        task = bar.add_task("", total=None)
        bar.update(task, total=_count_documents(inputs, limit))

        def advancing() -> Iterator[T]:
            for item in items:
                yield item
                bar.advance(task)

        yield advancing()


def _count_documents(inputs: Iterable[str], limit: int | None) -> int:
    from nestsum.reading import is_corpus
    from nestsum.reading.corpus import corpus_lines

    total = 0
    for name in inputs:
        # The reading that follows reports what is wrong with a file.
        with suppress(InputError):
            for _ in corpus_lines(name) if name != "-" and is_corpus(name) else [name]:
                total += 1
                if total == limit:
                    return total
    return total

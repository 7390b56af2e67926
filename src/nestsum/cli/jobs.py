"""What the commands that work through many documents share: their flags, progress and reports."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING

import click

from nestsum.cli import console
from nestsum.cli.options import COUNT, Command, files_argument, model_option, timeout_option
from nestsum.errors import OptionError
from nestsum.render.phrasing import counted

if TYPE_CHECKING:
    from nestsum.batch.finding import Skipped
    from nestsum.batch.job import Step
    from nestsum.batch.ledger import Ledger
    from nestsum.batch.runners import Runner

_MOST_NAMED = 5


def job_options(command: Command) -> Command:
    """Gives a command `inputs`, `workers`, `scheduler`, `timeout` and `model`."""
    parameters = (
        files_argument("inputs", "INPUT", "Folders, quoted globs, documents and corpora."),
        click.option(
            "--workers", type=COUNT, metavar="N", help="Use N processes. Default: one for each core."
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler."),
        timeout_option(600),
        model_option,
    )
    for parameter in reversed(parameters):
        command = parameter(command)
    return command


def runner_for(workers: int | None, scheduler: str | None) -> "AbstractContextManager[Runner]":
    if workers and scheduler is not None:
        raise OptionError("--workers and --scheduler each say where to run: give only one")

    from nestsum.batch.cluster import cluster_runner
    from nestsum.batch.runners import local_runner
    from nestsum.support.cores import core_count

    if scheduler is None:
        return local_runner(workers or core_count())
    return cluster_runner(scheduler, console.warn)


def follow(steps: Iterable["Step | Skipped"], inputs: list[str], out: Path, ledger: "Ledger") -> Counter[str]:
    """Show a job's progress, errors, skipped files and repeated ids, and finish its ledger.

    Counts its documents as "new", "earlier" or "failed", and the rows removed as "outdated".
    """
    from nestsum.batch.finding import Skipped

    tally: Counter[str] = Counter()
    skipped: list[str] = []
    with _progress(inputs) as advance:
        for step in steps:
            if not isinstance(step, Skipped):
                tally["failed" if step.failed else "new" if step.is_new else "earlier"] += 1
                if step.failure:
                    console.error(step.failure.message)
                advance()
            elif Path(step.name).resolve() != out.resolve():
                tally["skipped"] += 1
                skipped += [f"{step.name} ({step.reason})"][: _MOST_NAMED - len(skipped)]
    _warn(skipped, tally["skipped"], "file", "skipped")
    tally["outdated"] = ledger.finish()
    repeated = ledger.repeated_ids()
    first = list(islice(repeated, _MOST_NAMED))
    _warn(first, len(first) + sum(1 for _ in repeated), "id", "in more than one row")
    return tally


def _warn(first: list[str], count: int, noun: str, state: str) -> None:
    if count:
        more = f" and {count - len(first):,} more" if count > len(first) else ""
        console.warn(f"{counted(count, noun)} {state}: {', '.join(first)}{more}")


@contextmanager
def _progress(inputs: list[str]) -> Iterator[Callable[[], None]]:
    """A bar on a terminal. The documents are counted on the side, so that the job starts at once."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from nestsum.batch.finding import documents_in, find_files
    from nestsum.cli.progress import progress_bar

    has_ended = Event()
    with progress_bar("Summarizing") as bar:
        task = bar.add_task("", total=None)

        def count() -> None:
            documents = (one for found in find_files(inputs) for one in documents_in(found))
            bar.update(task, total=sum(1 for _ in zip(iter(has_ended.is_set, True), documents, strict=False)))

        Thread(target=count, daemon=True).start()
        try:
            yield lambda: bar.advance(task)
        finally:
            has_ended.set()

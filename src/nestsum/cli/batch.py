"""nestsum batch"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread
from typing import Annotated

import typer

from nestsum.cli import console
from nestsum.cli.options import ModelOption, TimeoutOption, check_timeout, with_options
from nestsum.errors import OptionError
from nestsum.options import Options
from nestsum.render.escape import printable
from nestsum.render.wording import counted


@with_options(without=("merge", "keep", "format"))
def batch(
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="INPUT", help="Folders, quoted globs, documents and corpora.", show_default=False
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE.jsonl", help="Where to write one row a document.")],
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Use N processes. Default: one for each core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
    ] = None,
    timeout: TimeoutOption = 600,
    retry_failed: Annotated[
        bool, typer.Option("--retry-failed", help="Drop the error rows, and try their documents again.")
    ] = False,
    model: ModelOption = "fast",
    *,
    options: Options,
) -> None:
    """Summarize many documents into one JSON Lines file.

    Stop it at any moment: the same command resumes the job.
    """
    check_timeout(timeout)
    if workers and scheduler is not None:
        raise OptionError("--workers and --scheduler each say where to run: give only one")

    from nestsum.batch.cluster import cluster_runner
    from nestsum.batch.finding import check_inputs, find_items
    from nestsum.batch.job import Job, local_runner
    from nestsum.batch.ledger import open_ledger
    from nestsum.workers.processes import core_count
    from nestsum.workers.tasks import ModelChoice

    job = Job(ModelChoice.find(model), options, timeout)
    check_inputs(inputs)
    where = (
        local_runner(workers or core_count())
        if scheduler is None
        else cluster_runner(scheduler, console.warn)
    )
    tally: Counter[str] = Counter()
    began = time.monotonic()
    with (
        where as runner,
        open_ledger(out, job.settings, drop_failed=retry_failed) as ledger,
        _progress(inputs) as advance,
    ):
        for step in job.run(find_items(inputs), ledger, runner):
            tally["failed" if step.failed else "new" if step.is_new else "earlier"] += 1
            if step.failure:
                console.error(step.failure.message)
            advance()

    seconds = time.monotonic() - began
    report = f"{printable(str(out))}: {counted(tally['new'], 'document')} summarized in {seconds:,.0f} s"
    if tally["earlier"]:
        report += f", {tally['earlier']:,} already done"
    if tally["failed"]:
        report += f", {tally['failed']:,} failed (their rows say why, and --retry-failed tries them again)"
    print(report, file=sys.stderr)
    if tally["failed"]:
        sys.exit(1)


@contextmanager
def _progress(inputs: list[str]) -> Iterator[Callable[[], None]]:
    """A bar on a terminal. The documents are counted on the side, so that the job starts at once."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from nestsum.batch.finding import find_items
    from nestsum.cli.progress import progress_bar

    has_ended = Event()
    with progress_bar("Summarizing") as bar:
        task = bar.add_task("", total=None)

        def count() -> None:
            items = zip(iter(has_ended.is_set, True), find_items(inputs), strict=False)
            bar.update(task, total=sum(1 for _ in items))

        Thread(target=count, daemon=True).start()
        try:
            yield lambda: bar.advance(task)
        finally:
            has_ended.set()

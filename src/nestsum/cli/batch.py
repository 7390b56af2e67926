"""nestsum batch"""

import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from nestsum.cli import console
from nestsum.cli.jobs import FoldersArgument, SchedulerOption, WorkersOption, follow, runner_for
from nestsum.cli.options import ModelOption, TimeoutOption, check_timeout, with_options
from nestsum.options import Options
from nestsum.render.escape import printable
from nestsum.render.phrasing import counted


@with_options(without=("merge", "keep", "format"))
def batch(
    inputs: FoldersArgument,
    out: Annotated[Path, typer.Option(metavar="FILE.jsonl", help="Where to write one row a document.")],
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    timeout: TimeoutOption = 600,
    retry_failed: Annotated[
        bool, typer.Option("--retry-failed", help="Try the inputs that have error rows again.")
    ] = False,
    model: ModelOption = "fast",
    *,
    options: Options,
) -> None:
    """Summarize many documents into one JSON Lines file.

    Stop it at any moment: the same command resumes the job.
    """
    check_timeout(timeout)
    where = runner_for(workers, scheduler)

    from nestsum.batch.finding import check_inputs, find_files
    from nestsum.batch.job import Job
    from nestsum.batch.ledger import open_ledger
    from nestsum.workers.tasks import ModelChoice

    job = Job(ModelChoice.find(model), options, timeout, retry_failed)
    check_inputs(inputs)
    began = time.monotonic()
    with where as runner, open_ledger(out, job.model, options, console.warn) as ledger:
        tally = follow(job.run(find_files(inputs), ledger, runner), inputs, out, ledger)
        others = ledger.count_others()

    report = f"{counted(tally['new'], 'document')} summarized in {time.monotonic() - began:,.0f} s"
    if tally["earlier"]:
        report += f", {tally['earlier']:,} already done"
    if tally["failed"]:
        report += f", {tally['failed']:,} failed (their rows say why, and --retry-failed tries them again)"
    if tally["outdated"]:
        report += f", {counted(tally['outdated'], 'outdated row')} removed"
    if others:
        report += f", {counted(others, 'row')} kept of documents that are not among these inputs"
    print(f"{printable(str(out))}: {report}", file=sys.stderr)
    if tally["failed"]:
        sys.exit(1)

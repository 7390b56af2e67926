"""nestsum batch"""

import sys
import time
from pathlib import Path

import click

from nestsum.cli import console
from nestsum.cli.jobs import follow, job_options, runner_for
from nestsum.cli.options import PATH, with_options
from nestsum.options import Options
from nestsum.render.escape import printable
from nestsum.render.phrasing import counted


@click.command()
@click.option(
    "--out", type=PATH, required=True, metavar="FILE.jsonl", help="Where to write one row a document."
)
@job_options
@click.option("--retry-failed", is_flag=True, help="Try the inputs that have error rows again.")
@with_options(without=("merge", "keep", "format"))
def batch(
    inputs: list[str],
    out: Path,
    workers: int | None,
    scheduler: str | None,
    timeout: float,
    model: str,
    retry_failed: bool,
    options: Options,
) -> None:
    """Summarize many documents into one JSON Lines file.

    Stop it at any moment: the same command resumes the job.
    """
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

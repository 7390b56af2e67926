"""nestsum table"""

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
    "--out", type=PATH, required=True, metavar="FILE", help="Where to write the table: .csv or .xlsx."
)
@click.option("--ask", multiple=True, metavar="QUESTION", help="Add a column of answers. Repeatable.")
@job_options
@with_options("sentences", "words", "ratio", "selection", "include_matter", "encoding", "hide_citations")
def table(
    inputs: list[str],
    out: Path,
    ask: tuple[str, ...],
    workers: int | None,
    scheduler: str | None,
    timeout: float,
    model: str,
    options: Options,
) -> None:
    """Make a table of many documents, in their own sentences.

    A row gives a document's title, authors, year, DOI, abstract, summary, aim, method, finding, conclusion
    and limitation, and its answer to each question. -n, --words and --ratio set the summary's length.
    """
    where = runner_for(workers, scheduler)

    from nestsum.batch.finding import check_inputs, find_files
    from nestsum.batch.job import Job
    from nestsum.batch.ledger import open_ledger
    from nestsum.batch.table_job import TableFile, row_flags
    from nestsum.table.rows import checked_questions
    from nestsum.workers.tasks import ModelChoice, TableRow

    file, product = TableFile(out), TableRow(checked_questions(ask))
    job = Job(ModelChoice.find(model), options, timeout, retry_failed=True, product=product)
    check_inputs(inputs)
    began = time.monotonic()
    with (
        where as runner,
        open_ledger(
            file.rows, job.model, options, console.warn, restart_on=row_flags(product.questions)
        ) as ledger,
    ):
        tally = follow(job.run(find_files(inputs), ledger, runner), inputs, out, ledger)
        file.write(ledger, product.questions)

    count = tally["new"] + tally["earlier"] + tally["failed"]
    report = f"{printable(str(out))}: {counted(count, 'row')} in {time.monotonic() - began:,.0f} s"
    if tally["failed"]:
        report += f", {tally['failed']:,} with an error"
    print(report, file=sys.stderr)
    if tally["failed"]:
        sys.exit(1)

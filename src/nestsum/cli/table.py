"""nestsum table"""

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


@with_options("sentences", "words", "ratio", "selection", "include_matter", "encoding", "hide_citations")
def table(
    inputs: FoldersArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the table: .csv or .xlsx.")],
    ask: Annotated[
        list[str] | None, typer.Option(metavar="QUESTION", help="Add a column of answers. Repeatable.")
    ] = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    timeout: TimeoutOption = 600,
    model: ModelOption = "fast",
    *,
    options: Options,
) -> None:
    """Make a table of many documents, in their own sentences.

    A row gives a document's title, authors, year, DOI, abstract, summary, aim, method, finding, conclusion
    and limitation, and its answer to each question. -n, --words and --ratio set the summary's length.
    """
    check_timeout(timeout)
    where = runner_for(workers, scheduler)

    from nestsum.batch.finding import check_inputs, find_files
    from nestsum.batch.job import Job
    from nestsum.batch.ledger import open_ledger
    from nestsum.batch.table_job import TableFile, row_flags
    from nestsum.table.rows import checked_questions
    from nestsum.workers.tasks import ModelChoice, TableRow

    file, product = TableFile(out), TableRow(checked_questions(ask or ()))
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

"""The commands. Each module imports what it needs inside its function, so that all start quickly."""

from typing import Annotated

import typer

from nestsum.cli.batch import batch
from nestsum.cli.evaluate import evaluate
from nestsum.cli.highlight import highlight
from nestsum.cli.mcp import mcp
from nestsum.cli.outline import outline
from nestsum.cli.reproduce import reproduce
from nestsum.cli.serve import serve
from nestsum.cli.stats import stats
from nestsum.cli.summarize import summarize
from nestsum.cli.table import table
from nestsum.cli.train import TrainCommand, train

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"nestsum {version('nestsum')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """An extractive summarizer that understands how a document is built."""


app.command()(summarize)
app.command()(outline)
app.command()(highlight)
app.command()(batch)
app.command()(table)
app.command()(serve)
app.command()(mcp)
app.command(cls=TrainCommand)(train)
app.command()(reproduce)
app.command()(evaluate)
app.command()(stats)

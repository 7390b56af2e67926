"""nestsum reproduce"""

from pathlib import Path

import click

from nestsum.cli.options import PATH
from nestsum.cli.train import training_progress
from nestsum.support.extras import require_extra


@click.command()
@click.argument("table", metavar="PAPER-TABLE", help="Such as histruct-2 or neroberta-1, or a TOML file.")
@click.option(
    "--data", type=PATH, required=True, metavar="DIR", help="The folder of the benchmark's three splits."
)
@click.option("--out", type=PATH, required=True, metavar="DIR", help="Where the runs are kept, and resumed.")
@click.option(
    "--row", "rows", type=int, multiple=True, metavar="N", help="Only this row, from 1. Repeatable."
)
@click.option(
    "--set",
    "overrides",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a setting of every scorer. Repeatable.",
)
@click.option("--estimate", is_flag=True, help="Give the time and disk, and stop.")
@click.option("--small", is_flag=True, help="Check the whole path on a few documents and a tiny encoder.")
@click.option("--export", is_flag=True, help="Also make each scorer's run a model.")
def reproduce(
    table: str,
    data: Path,
    out: Path,
    rows: tuple[int, ...],
    overrides: tuple[str, ...],
    estimate: bool,
    small: bool,
    export: bool,
) -> None:
    """Prepare, train and score every row of a paper's table, and print ours beside the published figures."""
    from nestsum.training.reproduction.plans import load_plan

    plan = load_plan(table)
    require_extra("train", "nestsum reproduce")
    from nestsum.training.reproduction.running import reproduce as run

    with training_progress() as progress:
        text = run(
            plan,
            data,
            out,
            numbers=rows,
            overrides=overrides,
            is_small=small,
            only_estimate=estimate,
            export=export,
            progress=progress,
        )
    if text:
        print(text.rstrip())

"""nestsum reproduce"""

from pathlib import Path
from typing import Annotated

import typer

from nestsum.cli.train import training_progress
from nestsum.support.extras import require_extra


def reproduce(
    table: Annotated[
        str, typer.Argument(metavar="PAPER-TABLE", help="Such as histruct-2 or neroberta-1, or a TOML file.")
    ],
    data: Annotated[Path, typer.Option(metavar="DIR", help="The folder of the benchmark's three splits.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the runs are kept, and resumed.")],
    rows: Annotated[
        list[int] | None, typer.Option("--row", metavar="N", help="Only this row, from 1. Repeatable.")
    ] = None,
    overrides: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change a setting of every scorer. Repeatable."),
    ] = None,
    estimate: Annotated[bool, typer.Option("--estimate", help="Give the time and disk, and stop.")] = False,
    small: Annotated[
        bool, typer.Option("--small", help="Check the whole path on a few documents and a tiny encoder.")
    ] = False,
    export: Annotated[bool, typer.Option("--export", help="Also make each scorer's run a model.")] = False,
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
            numbers=rows or (),
            overrides=overrides or (),
            is_small=small,
            only_estimate=estimate,
            export=export,
            progress=progress,
        )
    if text:
        print(text.rstrip())

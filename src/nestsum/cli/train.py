"""nestsum train"""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nestsum.cli import console
from nestsum.cli.options import PATH
from nestsum.render.escape import printable
from nestsum.support.extras import require_extra

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

_LIST_FLAGS = ("--train", "--val", "--labels")
_SECONDS_BETWEEN_LINES = 30

_files_option = partial(click.option, type=PATH, multiple=True, metavar="FILE...")


class _TrainCommand(click.Command):
    """Lets `--train A B` stand for `--train A --train B`, so that a shell's wildcards work."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        flag = None
        for argument in args:
            if argument.startswith("-"):
                name = argument.partition("=")[0]
                flag = name if name in _LIST_FLAGS else None
            elif flag and spread[-1] != flag:
                spread.append(flag)
            spread.append(argument)
        return super().parse_args(ctx, spread)

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        """The preset comes first, as a list of files would take it for one more."""
        return super().collect_usage_pieces(ctx)[::-1]


@click.command(cls=_TrainCommand)
@click.argument("preset", metavar="PRESET_OR_CONFIG", help="A preset's name, or a TOML file.")
@_files_option("--train", "train_paths", required=True, help="Corpora to learn from.")
@_files_option("--val", "val_paths", required=True, help="Corpora that choose the best checkpoint.")
@click.option(
    "--out", type=PATH, required=True, metavar="DIR", help="The model folder to write, or to resume in."
)
@_files_option("--labels", "label_paths", help="Sentences that people marked, to learn roles from.")
@click.option(
    "--set",
    "overrides",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a setting, as in head.layers=3. Repeatable.",
)
def train(
    preset: str,
    train_paths: tuple[Path, ...],
    val_paths: tuple[Path, ...],
    out: Path,
    label_paths: tuple[Path, ...],
    overrides: tuple[str, ...],
) -> None:
    """Train a model. A run that was stopped goes on when the same command is given again."""
    from nestsum.training.presets import load_config

    config = load_config(preset, overrides)
    require_extra("train", "nestsum train")
    from nestsum.training import run

    command = ["nestsum", "train", preset, "--train", *map(str, train_paths), "--val", *map(str, val_paths)]
    command += ["--labels", *map(str, label_paths)] if label_paths else []
    command += ["--out", str(out), *(word for override in overrides for word in ("--set", override))]
    with training_progress() as progress:
        run.train(
            config,
            train_paths,
            val_paths,
            out,
            label_paths=label_paths,
            command=command,
            progress=progress,
        )


class _Lines:
    """Progress for a log file."""

    def __init__(self) -> None:
        self._shown_at = time.monotonic()

    def update(self, stage: str, done: int, total: int) -> None:
        if done == total or time.monotonic() - self._shown_at > _SECONDS_BETWEEN_LINES:
            self.note(f"{stage}: {done:,} of {total:,}")

    def note(self, message: str) -> None:
        self._shown_at = time.monotonic()
        print(printable(message), file=sys.stderr)


class _Bar:
    """Progress for a terminal."""

    def __init__(self, bar: "Bar") -> None:
        self._bar, self._task, self._stage = bar, bar.add_task("Starting", total=None), ""

    def update(self, stage: str, done: int, total: int) -> None:
        if stage != self._stage:
            self._stage = stage
            self._bar.reset(self._task, total=total, completed=done, description=printable(stage))
        self._bar.update(self._task, completed=done)

    def note(self, message: str) -> None:
        print(printable(message), file=sys.stderr)


class _WarningsOnce(logging.Handler):
    """A run reads a corpus several times, and the reader warns each time."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._shown:
            self._shown.add(message)
            console.warn(message)


@contextmanager
def training_progress() -> Iterator[_Lines | _Bar]:
    logger, warnings = logging.getLogger("nestsum"), _WarningsOnce()
    logger.addHandler(warnings)
    try:
        with _display() as progress:
            yield progress
    finally:
        logger.removeHandler(warnings)


@contextmanager
def _display() -> Iterator[_Lines | _Bar]:
    if not sys.stderr.isatty():
        yield _Lines()
        return
    from rich import progress
    from rich.console import Console

    label = progress.TextColumn("{task.description}", markup=False)
    columns = (label, progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=Console(stderr=True, soft_wrap=True), transient=True) as bar:
        yield _Bar(bar)

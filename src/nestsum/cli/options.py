"""The arguments and options that several commands share."""

from collections.abc import Callable, Collection
from functools import wraps
from pathlib import Path
from typing import Any

import click

from nestsum.errors import OptionError
from nestsum.options import OFFERED, Options

_LONGEST_TIMEOUT = 86_400

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


class WholeNumber(click.ParamType[int]):
    """In place of click's IntRange, which says "x>=1" in its help and its errors."""

    name = "integer"

    def __init__(self, least: int, most: int | None = None) -> None:
        self._least, self._most = least, most

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        number = click.INT.convert(value, param, ctx)
        if number < self._least or (self._most is not None and number > self._most):
            allowed = f"{self._least} or more" if self._most is None else f"{self._least} to {self._most}"
            raise OptionError(f"{_name_of(param)} is {number}: give a whole number, {allowed}")
        return number


class _FilePath(click.ParamType[Path, str | Path]):
    """Refuses "-", which would otherwise be taken for a file of that name, and an empty name."""

    name = "path"

    def convert(self, value: str | Path, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        if value == "-":
            raise OptionError(f"{_name_of(param)} cannot be standard input or output: give a path")
        if value == "":
            raise OptionError(f"{_name_of(param)} is empty: give a path")
        return Path(value)


def _name_of(param: click.Parameter | None) -> str:
    if isinstance(param, click.Argument):
        return param.human_readable_name
    return param.opts[0] if param else "the value"


COUNT = WholeNumber(1)
PATH = _FilePath()


def flag(name: str) -> Decorator:
    """The flag of a field of `Options`."""
    option = OFFERED[name]
    return click.option(
        *option.flags,
        # Options checks the choices itself.
        type=str if option.choices else option.value_type,
        default=option.default,
        is_flag=option.value_type is bool or None,
        multiple=option.is_repeatable,
        metavar="|".join(option.choices) or option.help.metavar,
        help=option.help.text + (" Repeatable." if option.is_repeatable else ""),
        show_default=bool(option.default),
    )


def with_options(*only: str, without: Collection[str] = ()) -> Decorator:
    """Gives a command the flags of `Options`, and passes them as its parameter `options`."""
    names = [name for name in only or OFFERED if name not in without]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            values = {name: given.pop(name) for name in names}
            command(**given, options=Options(**values, as_flags=True))

        for name in reversed(names):
            flag(name)(run)
        return run

    return decorate


def files_argument(name: str, metavar: str, help: str) -> Decorator:
    """One or more, as a list."""
    return click.argument(
        name,
        metavar=f"{metavar}...",
        nargs=-1,
        required=True,
        help=help,
        callback=lambda _context, _argument, files: list(files),
    )


def format_option(*formats: str, help: str) -> Decorator:
    choices = ("text", *formats)
    return click.option(
        "--format", type=click.Choice(choices), default="text", metavar="|".join(choices), help=help
    )


def timeout_option(default: float) -> Decorator:
    return click.option(
        "--timeout",
        type=float,
        default=default,
        metavar="SECONDS",
        callback=_checked_timeout,
        help="Give up on a document after this long.",
    )


def _checked_timeout(_context: click.Context, _option: click.Parameter, seconds: float) -> float:
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        raise OptionError(f"--timeout is {seconds:g}: give seconds above 0, and at most {_LONGEST_TIMEOUT}")
    return seconds


inputs_argument = files_argument(
    "inputs", "INPUT", "Documents, corpora (.jsonl, also .gz or .xz), or - for standard input."
)
model_option = click.option(
    "--model", default="fast", metavar="NAME_OR_DIR", help="A shipped model's name, or a model folder."
)
discourse_option = click.option(
    "--discourse", metavar="FILE", help="The input's own discourse tree, as .dis or .rsd."
)
tokenizer_option = click.option(
    "--tokenizer", metavar="NAME_OR_FILE", help="Count tokens with this. Default: count words."
)
limit_option = click.option("--limit", type=COUNT, metavar="N", help="Use only the first N documents.")

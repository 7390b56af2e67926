"""The arguments and options that several commands share."""

import inspect
from collections.abc import Callable, Collection
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any

import typer

from nestsum.errors import OptionError
from nestsum.options import OFFERED, Option, Options

_LONGEST_TIMEOUT = 86_400

Command = Callable[..., None]


def flag(name: str) -> Any:
    """The flag of a field of `Options`."""
    option = OFFERED[name]
    return typer.Option(
        *option.flags,
        metavar="|".join(option.choices) or option.help.metavar,
        help=option.help.text + (" Repeatable." if option.is_repeatable else ""),
    )


def with_options(*only: str, without: Collection[str] = ()) -> Callable[[Command], Command]:
    """Gives a command the flags of `Options`, in the place of its parameter `options`, which gets them."""
    offered = [OFFERED[name] for name in only or OFFERED if name not in without]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            values = {option.name: given.pop(option.name) for option in offered}
            command(**given, options=Options(**values, as_flags=True))

        parameters = [
            parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for own in inspect.signature(command).parameters.values()
            for parameter in (map(_parameter, offered) if own.name == "options" else [own])
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def _parameter(option: Option) -> inspect.Parameter:
    # Options checks the choices itself.
    kind: Any = str if option.choices else option.value_type
    return inspect.Parameter(
        option.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None if option.is_repeatable else option.default,
        annotation=Annotated[(list[kind] if option.is_repeatable else kind) | None, flag(option.name)],
    )


class TextOrJson(StrEnum):
    TEXT = "text"
    JSON = "json"


_INPUTS = "Documents, corpora (.jsonl, also .gz or .xz), or - for standard input."
InputsArgument = Annotated[list[str], typer.Argument(metavar="INPUT", help=_INPUTS, show_default=False)]

ModelOption = Annotated[
    str, typer.Option("--model", metavar="NAME_OR_DIR", help="A shipped model's name, or a model folder.")
]
IncludeMatterOption = Annotated[bool, flag("include_matter")]
EncodingOption = Annotated[str | None, flag("encoding")]
DiscourseOption = Annotated[
    str | None,
    typer.Option("--discourse", metavar="FILE", help="The input's own discourse tree, as .dis or .rsd."),
]
TimeoutOption = Annotated[
    float, typer.Option("--timeout", metavar="SECONDS", help="Give up on a document after this long.")
]
TokenizerOption = Annotated[
    str | None,
    typer.Option("--tokenizer", metavar="NAME_OR_FILE", help="Count tokens with this. Default: count words."),
]
LimitOption = Annotated[
    int | None, typer.Option("--limit", metavar="N", min=1, help="Use only the first N documents.")
]


def check_timeout(seconds: float) -> None:
    if not 0 < seconds <= _LONGEST_TIMEOUT:
        raise OptionError(f"--timeout is {seconds:g}: give seconds above 0, and at most {_LONGEST_TIMEOUT}")

"""The commands. Only the one that runs is loaded, and it imports what it needs inside its function."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

COMMANDS = (
    "summarize",
    "outline",
    "highlight",
    "batch",
    "table",
    "serve",
    "mcp",
    "train",
    "reproduce",
    "evaluate",
    "stats",
)
"""Each is the function of that name in the module of that name."""


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # All of them for an unknown name, so that the error can suggest one.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            if name not in self.commands:
                module = import_module(f"nestsum.cli.{name}")
                one = typer.Typer(add_completion=False, rich_markup_mode=None)
                one.command(cls=module.TrainCommand if name == "train" else None)(getattr(module, name))
                self.commands[name] = typer.main.get_command(one)
        return self.commands.get(cmd_name)


app = typer.Typer(
    cls=_Commands,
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

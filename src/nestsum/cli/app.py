"""The commands. Only the one that runs is loaded, and it imports what it needs inside its function."""

import os
import sys
from importlib import import_module

import click

from nestsum.errors import OptionError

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
"""Each is the command of that name in the module of that name."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # All of them for an unknown name, so that the error can suggest one.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            self.add_command(getattr(import_module(f"nestsum.cli.{name}"), name))
        return self.commands.get(cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Each one's whole first sentence. click would cut it at the end of the line."""
        commands = filter(None, (self.get_command(ctx, name) for name in COMMANDS))
        with formatter.section("Commands"):
            formatter.write_dl([(str(one.name), one.get_short_help_str(sys.maxsize)) for one in commands])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing and os.path.isfile(args[0]):  # noqa: PTH113
            raise OptionError(f"{args[0]} is a file, and no command: put one before it, such as summarize")
        return super().resolve_command(ctx, args)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True},
)
@click.version_option(package_name="nestsum", message="nestsum %(version)s", help="Show the version.")
def _app() -> None:
    """An extractive summarizer that understands how a document is built."""


def run_command() -> None:
    try:
        _app(prog_name="nestsum", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "nestsum"
        raise OptionError(f"{error.format_message()} See `{command} --help`.") from None
    except click.Abort as abort:  # What click makes of Ctrl-C.
        raise abort.__cause__ or abort from None

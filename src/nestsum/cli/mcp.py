"""nestsum mcp"""

from pathlib import Path

import click

from nestsum.cli.options import PATH, model_option, timeout_option
from nestsum.support.extras import require_extra


@click.command()
@click.option(
    "--root", type=PATH, required=True, metavar="FOLDER", help="Read only the files under this folder."
)
@model_option
@timeout_option(50)
def mcp(root: Path, model: str, timeout: float) -> None:
    """Let an assistant read documents, as an MCP server on standard input and output."""
    require_extra("mcp", "nestsum mcp")

    from nestsum.integrations.mcp.server import serve
    from nestsum.workers.tasks import ModelChoice

    # A client's settings are not read by a shell.
    serve(root.expanduser(), ModelChoice.find(model), timeout)

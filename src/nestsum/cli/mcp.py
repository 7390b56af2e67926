"""nestsum mcp"""

from pathlib import Path
from typing import Annotated

import typer

from nestsum.cli.options import ModelOption, TimeoutOption, check_timeout
from nestsum.support.extras import require_extra


def mcp(
    root: Annotated[Path, typer.Option(metavar="FOLDER", help="Read only the files under this folder.")],
    model: ModelOption = "fast",
    timeout: TimeoutOption = 50,
) -> None:
    """Let an assistant read documents, as an MCP server on standard input and output."""
    check_timeout(timeout)
    require_extra("mcp", "nestsum mcp")

    from nestsum.integrations.mcp.server import serve
    from nestsum.workers.tasks import ModelChoice

    # A client's settings are not read by a shell.
    serve(root.expanduser(), ModelChoice.find(model), timeout)

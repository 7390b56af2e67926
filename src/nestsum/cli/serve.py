"""nestsum serve"""

import os
import sys

import click

from nestsum.cli import console
from nestsum.cli.options import COUNT, WholeNumber, timeout_option
from nestsum.errors import OptionError
from nestsum.support.extras import require_extra

_FEWEST_WORKERS, _MOST_WORKERS = 2, 4


@click.command()
@click.option(
    "--host", default="127.0.0.1", metavar="ADDRESS", help="Listen here. 0.0.0.0 lets other machines in."
)
@click.option("--port", type=WholeNumber(0, 65535), default=8000, metavar="N", help="0 takes any free port.")
@click.option(
    "--model",
    multiple=True,
    metavar="NAME_OR_DIR",
    help="Offer this model. Repeatable; the first is the default. Default: every shipped one.",
)
@click.option("--token", metavar="TOKEN", help="Require this bearer token. Default: $NESTSUM_TOKEN.")
@click.option("--workers", type=COUNT, metavar="N", help="Use N processes. Default: one a core, from 2 to 4.")
@click.option(
    "--queue",
    type=WholeNumber(0),
    default=32,
    metavar="N",
    help="Let N requests wait for a worker. Others get 503.",
)
@timeout_option(120)
@click.option("--max-upload", type=float, default=50, metavar="MB", help="Refuse a larger request.")
def serve(
    host: str,
    port: int,
    model: tuple[str, ...],
    token: str | None,
    workers: int | None,
    queue: int,
    timeout: float,
    max_upload: float,
) -> None:
    """Serve the reading app and the HTTP API."""
    # An empty token is most likely an unset variable, and must not leave the server open.
    token = os.environ.get("NESTSUM_TOKEN") if token is None else token
    if token is not None and not (token and all("!" <= character <= "~" for character in token)):
        raise OptionError(
            "the token is empty or not plain: give ASCII letters, digits and signs, with no spaces"
        )
    if not host.strip():
        raise OptionError("--host is empty: give an address such as 127.0.0.1")
    require_extra("serve", "nestsum serve")

    from nestsum.reading.limits import MAX_BYTES, MEGABYTE
    from nestsum.server.guards import is_loopback
    from nestsum.server.listening import listen, run_server
    from nestsum.server.offer import Settings, offered_models
    from nestsum.support.cores import core_count

    if not 0 < max_upload * MEGABYTE <= MAX_BYTES:
        raise OptionError(
            f"--max-upload is {max_upload:g}: give above 0 and at most {MAX_BYTES // MEGABYTE} MB"
        )
    models = offered_models(model)
    with listen(host, port) as listener:
        settings = Settings(
            models=models,
            workers=workers or min(max(core_count(), _FEWEST_WORKERS), _MOST_WORKERS),
            queue=queue,
            timeout=timeout,
            max_upload_bytes=round(max_upload * MEGABYTE),
            token=token,
            is_local=is_loopback(listener.getsockname()[0]),
        )
        if not settings.is_local and token is None:
            console.warn("anyone who can reach this machine can use the server: add --token to require one")
        run_server(
            listener, settings, lambda url: print(f"Serving on {url} (Ctrl-C stops it)", file=sys.stderr)
        )

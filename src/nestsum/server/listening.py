"""Listens, and serves until stopped."""

import os
import socket
from collections.abc import Callable

import uvicorn

from nestsum.errors import NestsumError
from nestsum.server.application import create_app
from nestsum.server.offer import Settings
from nestsum.workers.processes import Pool

_SHUTDOWN_SECONDS = 5


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number).lower() if number > 0 else "no such host"
        raise NestsumError(
            f"cannot listen on {host}, port {port} ({cause}): give another --host or --port"
        ) from None
    # Connections inherit this. Without it, an answer's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run_server(listener: socket.socket, settings: Settings, announce: Callable[[str], None]) -> None:
    """`announce` gets the address, once the default model is loaded."""
    with Pool() as pool:
        pool.prepare(settings.models[settings.default_model], settings.workers)
        config = uvicorn.Config(
            create_app(settings, pool),
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        host, port = listener.getsockname()[:2]
        announce(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
        uvicorn.Server(config).run([listener])

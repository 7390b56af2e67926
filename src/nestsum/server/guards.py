"""Who may ask, and how much they may send. Each refusal comes before the work that it saves."""

import asyncio
import hmac
import time
from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.types import Message

from nestsum.reading.limits import MEGABYTE
from nestsum.server.offer import Settings

# An upload holds a place in the queue, so a trickle counts as a stall.
_SLOWEST_BYTES_A_SECOND = 5_000


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def check_caller(request: Request, settings: Settings) -> None:
    if settings.token is not None:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not hmac.compare_digest(
            given.strip().encode(), settings.token.encode()
        ):
            cause = "the token is wrong" if given else "this server needs a token"
            remedy = "send the header Authorization: Bearer TOKEN"
            raise HTTPException(401, f"{cause}: {remedy}", {"WWW-Authenticate": "Bearer"})
        return

    # With no token, any page that the user's browser shows could use the server: directly, or by
    # pointing its own name at 127.0.0.1.
    host, origin = request.headers.get("host", "localhost"), request.headers.get("origin")
    is_own_page = request.headers.get("sec-fetch-site") == "same-origin"
    if origin is not None and not is_own_page and origin.partition("://")[2] != host:
        raise HTTPException(403, "another site's page may not use this server: open the server's own page")
    if settings.is_local and not is_loopback(_host_name(host)):
        raise HTTPException(
            403, "this server answers only to localhost: to reach it by another name, start it with --token"
        )


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def check_size(request: Request, settings: Settings, received: int = 0) -> None:
    limit = settings.max_upload_bytes
    if max(int(request.headers.get("content-length", 0)), received) > limit:
        raise HTTPException(
            413, f"the upload is over the limit of {limit / MEGABYTE:g} MB: split it, or raise --max-upload"
        )


def with_limits(request: Request, settings: Settings, hold: Callable[[int], None]) -> Request:
    """The same request, whose body raises as soon as it is too large, or stalls. `hold` counts its bytes."""
    received, began = 0, time.monotonic()

    async def receive() -> Message:
        nonlocal received
        behind = max(time.monotonic() - began - received / _SLOWEST_BYTES_A_SECOND, 0)
        try:
            async with asyncio.timeout(settings.stall_seconds - behind):
                message = await request.receive()
        except TimeoutError:
            stalled = f"the upload stalled for {settings.stall_seconds:g} s: send it again"
            raise HTTPException(408, stalled, {"Connection": "close"}) from None
        size = len(message.get("body", b""))
        received += size
        check_size(request, settings, received)
        hold(size)
        return message

    return Request(request.scope, receive)

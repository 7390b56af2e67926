"""Lets a client that is still sending read its refusal."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LINGER_SECONDS = 10


@dataclass(frozen=True)
class Lingering:
    """After an early answer, discards the rest of the upload before the connection may close.

    To close with bytes unread is to reset the connection, and a client that reads only once it has
    sent everything, such as urllib, would see that in place of the 413 or 503.
    """

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_sending = scope["type"] == "http"

        async def watched_receive() -> Message:
            nonlocal is_sending
            message = await receive()
            is_sending = message.get("more_body", False)
            return message

        async def lingering_send(message: Message) -> None:
            if is_sending and message["type"] == "http.response.body" and not message.get("more_body"):
                await send({**message, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(_LINGER_SECONDS):
                        while is_sending:
                            await watched_receive()
                message = {"type": "http.response.body"}
            await send(message)

        await self.app(scope, watched_receive, lingering_send)

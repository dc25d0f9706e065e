"""Refuses requests that are too large, or that a web page elsewhere made a browser send."""

import re
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from plainword_api.problems import problem

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


@dataclass
class KnownHosts:
    """Loopback is no barrier to a page in the user's browser, or to one that rebinds its name."""

    app: ASGIApp
    allowed: list[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        handler = self.app
        # A load balancer asks for health by the server's IP address, and learns nothing private.
        if scope["type"] == "http" and scope["path"] not in ("/healthz", "/readyz"):
            headers = Headers(scope=scope)
            host, origin = headers.get("host", "").lower(), headers.get("origin")
            name = re.sub(r":\d*$", "", host)
            if name not in (*_LOOPBACK, *self.allowed):
                detail = f"The host {name!r} is not in PLAINWORD_ALLOWED_HOSTS."
                handler = problem(403, "foreign-host", detail)
            elif origin is not None and origin.lower().partition("://")[2] != host:
                handler = problem(403, "foreign-origin", "Requests from other sites are refused.")
        await handler(scope, receive, send)


@dataclass
class BodyLimit:
    """Starlette's own limit answers in plain text and does not say what the limit is."""

    app: ASGIApp
    max_bytes: int

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        def check(size: int) -> None:
            if size > self.max_bytes:
                raise HTTPException(413, f"The body is over the limit of {self.max_bytes:,} bytes.")

        async def receive_within_limit() -> Message:
            nonlocal received
            check(int(Headers(scope=scope).get("content-length", 0)))
            message = await receive()
            received += len(message.get("body", b""))
            check(received)
            return message

        await self.app(scope, receive_within_limit if scope["type"] == "http" else receive, send)

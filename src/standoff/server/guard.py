"""What every HTTP exchange gets: a bound on the request, and safe headers on the answer."""

import re

from fastapi import FastAPI
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from standoff.forum.text import LONGEST_TEXT
from standoff.server.limits import Limits

LARGEST_BODY = 256 * 1024
LARGEST_PASTE = 6 * LONGEST_TEXT + LARGEST_BODY
"""The longest text that a desk reads fits, even with each character escaped."""
_TAKES_A_PASTE = re.compile(r"/api/desks(/roster)?$|/desk/(post|reshuffle|correction)$")

FILE_CACHING = "no-cache"
"""Files are revalidated, so an upgrade shows at once. Views are never kept."""

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}


def protect(app: FastAPI, invite: str, limits: Limits | None, password: str | None) -> None:
    """`invite` is the public address, whose pages may open sockets whatever a proxy calls us."""
    app.add_middleware(Guard)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        size, largest = 0, LARGEST_BODY
        refusal = f"A request can be {LARGEST_BODY // 1024} kB at most."
        if _TAKES_A_PASTE.search(scope["path"]):
            largest = LARGEST_PASTE
            refusal = f"That text is too long: the limit is {LONGEST_TEXT:,} characters."

        async def bounded() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > largest:
                raise HTTPException(413, refusal)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                headers["cache-control"] = FILE_CACHING if "etag" in headers else "no-store"
            await send(message)

        await self._app(scope, bounded, with_headers)

"""Reads a request's body, and refuses one that is too large, too slow or too deeply nested."""

import asyncio
import re
from itertools import accumulate

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope

from standoff.engine.wording import pluralize
from standoff.forum.text import LONGEST_TEXT
from standoff.server.errors import BadBodyError, TooLargeError, TooSlowError
from standoff.server.rate_limits import RateLimits
from standoff.tables.counter import OpenCounter
from standoff.tables.errors import RateLimitError
from standoff.tables.limits import OFF, Limits

BYTES_PER_REQUEST = 4096
"""A body counts as one more request for each of these, or a few could take all our time."""

_PASTE_ROUTES = re.compile(r"/api/desks(/roster)?$|/desk/(post|reshuffle|correction)$")
_DEPTH = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NO_BRACKETS = bytes(byte for byte in range(256) if byte not in _DEPTH)


class BodyReader:
    def __init__(self, rates: RateLimits) -> None:
        self._limits, self._requests = rates.limits, rates.requests
        self._uploads = OpenCounter()

    async def read(self, scope: Scope, receive: Receive, address: str) -> Receive:
        """Returns a `receive` that gives the application the body that was read."""
        if scope["method"] != "POST":  # no other route reads one
            return receive
        limits = self._limits
        if self._uploads[address] >= limits.uploads:
            raise RateLimitError(
                f"Your address is sending {pluralize(int(limits.uploads), 'request')} already. "
                "Try again in a moment.",
                1,
            )
        self._uploads.add(address, 1)
        try:
            async with asyncio.timeout(None if limits.body_seconds == OFF else limits.body_seconds):
                body = await self._read_limited(scope, receive, address)
        except TimeoutError:
            raise TooSlowError(
                "The request did not arrive within "
                f"{pluralize(int(limits.body_seconds), 'second')}."
            ) from None
        finally:
            self._uploads.add(address, -1)
        _check_json_shape(body, limits)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay

    async def _read_limited(self, scope: Scope, receive: Receive, address: str) -> bytes:
        is_paste = _PASTE_ROUTES.search(scope["path"]) is not None
        largest = self._limits.paste_bytes if is_paste else self._limits.body_bytes
        declared = Headers(scope=scope).get("content-length", "")
        if declared.isdecimal() and float(declared) > largest:
            raise _too_large(largest, is_paste)
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            paid = len(body) // BYTES_PER_REQUEST
            body += message.get("body", b"")
            if len(body) > largest:
                raise _too_large(largest, is_paste)
            if owed := len(body) // BYTES_PER_REQUEST - paid:
                self._requests.spend(address, owed)
            more = message.get("more_body", False)
        return bytes(body)


def _too_large(largest: float, is_paste: bool) -> TooLargeError:
    if is_paste and largest >= 6 * LONGEST_TEXT:
        return TooLargeError(f"That text is too long: the limit is {LONGEST_TEXT:,} characters.")
    return TooLargeError(f"A request can be {largest // 1024:,} kB at most.")


def _check_json_shape(body: bytes, limits: Limits) -> None:
    # Python would read it as UTF-16, in which the brackets below could be hidden.
    if b"\0" in body:
        raise BadBodyError("The request's body is not valid JSON in UTF-8.")
    if len(body) <= limits.body_bytes and body.count(b"[") + body.count(b"{") <= limits.nesting:
        return
    pieces = body.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')
    unquoted = b"".join(pieces[::2])
    # A paste's larger limit is for strings only. A million values would take seconds to parse.
    if len(unquoted) + len(pieces) - 1 > limits.body_bytes:
        raise _too_large(limits.body_bytes, False)
    brackets = unquoted.translate(None, _NO_BRACKETS)
    if max(accumulate(map(_DEPTH.__getitem__, brackets)), default=0) > limits.nesting:
        raise BadBodyError(f"A request's JSON can be nested {limits.nesting} deep at most.")

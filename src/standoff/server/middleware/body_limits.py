"""Reads a request's body, and refuses one that is too large, too slow or too deeply nested."""

import asyncio
import re
from itertools import accumulate

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import Message, Receive, Scope

from standoff.engine.wording import pluralize
from standoff.forum.text import LONGEST_TEXT
from standoff.server.errors import HttpError
from standoff.server.rate_limits import RateLimits
from standoff.tables.errors import RateLimitError
from standoff.tables.limits import OFF, Limits

BYTES_PER_REQUEST = 4096
"""A body counts as one more request for each of these, or a few could take all our time."""

_PASTE_ROUTES = re.compile(r"/api/desks(/roster)?$|/desk/(post|reshuffle|correction)$")
_DEPTH = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NO_BRACKETS = bytes(byte for byte in range(256) if byte not in _DEPTH)


async def read_body(scope: Scope, receive: Receive, address: str, rates: RateLimits) -> Receive:
    """Returns a `receive` that gives the application the body that was read."""
    limits = rates.limits
    if rates.uploads[address] >= limits.uploads:
        sending = pluralize(int(limits.uploads), "request")
        raise RateLimitError(
            f"Your address is sending {sending} already. Try again in a moment.", 1
        )
    try:
        with rates.uploads.counting(address):
            async with asyncio.timeout(None if limits.body_seconds == OFF else limits.body_seconds):
                body = await _read_limited(scope, receive, address, rates)
    except TimeoutError:
        late = f"The request did not arrive within {pluralize(int(limits.body_seconds), 'second')}."
        raise HttpError(408, late, {"Connection": "close"}) from None
    _check_json_shape(body, limits)
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


async def _read_limited(scope: Scope, receive: Receive, address: str, rates: RateLimits) -> bytes:
    is_paste = _PASTE_ROUTES.search(scope["path"]) is not None
    largest = rates.limits.paste_bytes if is_paste else rates.limits.body_bytes
    declared = Headers(scope=scope).get("content-length", "")
    if declared.isdecimal() and float(declared) > largest:
        raise _too_large(largest, is_paste)
    body = bytearray()
    async for chunk in Request(scope, receive).stream():
        paid = len(body) // BYTES_PER_REQUEST
        body += chunk
        if len(body) > largest:
            raise _too_large(largest, is_paste)
        if owed := len(body) // BYTES_PER_REQUEST - paid:
            rates.requests.spend(address, owed)
    return bytes(body)


def _too_large(largest: float, is_paste: bool) -> HttpError:
    if is_paste and largest >= 6 * LONGEST_TEXT:
        return HttpError(413, f"That text is too long: the limit is {LONGEST_TEXT:,} characters.")
    return HttpError(413, f"A request can be {largest // 1024:,} kB at most.")


def _check_json_shape(body: bytes, limits: Limits) -> None:
    # Python would read it as UTF-16, in which the brackets below could be hidden.
    if b"\0" in body:
        raise HttpError(422, "The request's body is not valid JSON in UTF-8.")
    if len(body) <= limits.body_bytes and body.count(b"[") + body.count(b"{") <= limits.nesting:
        return
    pieces = body.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')
    unquoted = b"".join(pieces[::2])
    # A paste's larger limit is for strings only. A million values would take seconds to parse.
    if len(unquoted) + len(pieces) - 1 > limits.body_bytes:
        raise _too_large(limits.body_bytes, False)
    brackets = unquoted.translate(None, _NO_BRACKETS)
    if max(accumulate(map(_DEPTH.__getitem__, brackets)), default=0) > limits.nesting:
        raise HttpError(422, f"A request's JSON can be nested {limits.nesting} deep at most.")

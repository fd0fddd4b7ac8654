"""Who may open a WebSocket, how many, and how it must behave to stay open."""

import asyncio
import logging
import time
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgspec
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from standoff.server.errors import TooLargeError
from standoff.server.quotas import Allowances
from standoff.server.rate_limits import address_of
from standoff.storage.errors import RefusedError
from standoff.tables.counter import Tally
from standoff.tables.errors import TooFastError
from standoff.tables.limits import OFF, Limits
from standoff.tables.tokens import socket_token, token_hash

logger = logging.getLogger(__name__)

PROTOCOL = "standoff"
WAIT_FOR_ROOM = 15
"""The seconds after which a socket that found no room should try again."""
_USUAL_PORTS = {"http": 80, "https": 443}


class _Room(NamedTuple):
    key: Hashable
    most: float
    refusal: str


class SocketGuard:
    def __init__(self, app: ASGIApp, allowances: Allowances, invite: str) -> None:
        self._app, self._allowances, self._public = app, allowances, _origin(invite)
        self._open = Tally()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self._app(scope, receive, send)
            return
        if not self._is_our_page(Headers(scope=scope)):
            await send({"type": "websocket.close"})
            return
        address = address_of(scope)
        rooms = _rooms(scope, address, self._allowances.limits)
        try:
            self._allowances.requests.spend(address)
            for room in rooms:
                if self._open[room.key] >= room.most:
                    raise TooFastError(room.refusal, WAIT_FOR_ROOM)
        except TooFastError as error:
            logger.warning("A socket from %s was refused: %s", address, error)
            await _decline(scope, receive, send, error)
            return
        for room in rooms:
            self._open.add(room.key, 1)
        line = _Line(receive, send, address, self._allowances)
        try:
            await self._app(scope, line.receive, line.send)
        finally:
            line.end()
            for room in rooms:
                self._open.add(room.key, -1)

    def _is_our_page(self, headers: Headers) -> bool:
        """A browser always says where its page is from, and lets no page set these headers."""
        if (claimed := headers.get("origin")) is None:
            return True
        # Behind a proxy that ends TLS, the page's scheme is not the socket's.
        scheme, host = claimed.partition(":")[0], headers.get("host", "")
        ours = self._public, _origin(f"{scheme}://{host}")
        if (origin := _origin(claimed)) is not None and origin in ours:
            return True
        logger.warning(
            "A socket to %a was refused, since its page is from %a. If that is your own "
            "address, give it as --public-url.",
            host[:100],
            claimed[:100],
        )
        return False


def _origin(url: str) -> tuple[str, str, int] | None:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in _USUAL_PORTS and parts.hostname:
            return parts.scheme, parts.hostname, parts.port or _USUAL_PORTS[parts.scheme]
    return None


def _rooms(scope: Scope, address: str, limits: Limits) -> list[_Room]:
    """A seat's room is its own, and spectators get half of any that they share with players."""
    table = scope["path"].rpartition("/")[0].rpartition("/")[2]
    full = "This server has all the connections that it can take."
    crowded = "Your address has too many connections open. Close some tabs."
    rooms = [_Room("all", limits.sockets, full), _Room((address,), limits.address_sockets, crowded)]
    if (token := socket_token(scope)) is not None:
        spread = "Your seat is open in too many places. Close some tabs."
        return [*rooms, _Room(("seat", table, token_hash(token)), limits.seat_sockets, spread)]
    packed = "This table has all the spectators that it can take."
    return [
        *rooms,
        _Room("watching", limits.sockets / 2, full),
        _Room(("watching from", address), limits.address_sockets / 2, crowded),
        _Room(("watching at", table), limits.spectators, packed),
        _Room(("watching at", table, address), limits.spectators / 2, crowded),
    ]


async def _decline(scope: Scope, receive: Receive, send: Send, error: RefusedError) -> None:
    """Accepts first, since a page cannot read why a handshake failed."""
    await receive()
    protocol = PROTOCOL if PROTOCOL in scope.get("subprotocols", ()) else None
    with suppress(OSError):
        await send({"type": "websocket.accept", "subprotocol": protocol})
        await turn_away(send, error)


async def turn_away(send: Send, error: RefusedError) -> None:
    refusal: dict[str, object] = {"type": "refused", "detail": str(error)}
    if isinstance(error, TooFastError):
        refusal["retry_after"] = error.seconds
    await send({"type": "websocket.send", "text": msgspec.json.encode(refusal).decode()})
    await send({"type": "websocket.close", "code": 4000 + error.status})


class _Line:
    """One open socket. To the application, one that is dropped looks as if its peer had left.

    Only a task that is waiting in here is ever interrupted, so no move is cut off halfway.
    """

    def __init__(self, receive: Receive, send: Send, address: str, allowances: Allowances) -> None:
        self._receive, self._send, self._address = receive, send, address
        self._limits, self._messages = allowances.limits, allowances.messages
        self._loop = asyncio.get_running_loop()
        self._sending: dict[asyncio.Task[Any] | None, float] = {}
        """Since when each task has been waiting for its message to be taken."""
        self._receiving: asyncio.Task[Any] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._is_dropped = False

    async def receive(self) -> Message:
        if not self._is_dropped:
            self._receiving = asyncio.current_task(self._loop)
            try:
                message = await self._receive()
            except asyncio.CancelledError:
                if not self._was_interrupted():
                    raise
            finally:
                self._receiving = None
        if not self._is_dropped and message["type"] == "websocket.receive":
            try:
                self._check(message)
            except RefusedError as error:
                logger.warning("A socket from %s was closed: %s", self._address, error)
                with suppress(OSError, RuntimeError):  # the second, if it is closed already
                    await turn_away(self.send, error)
                self._drop()
        return {"type": "websocket.disconnect", "code": 1008} if self._is_dropped else message

    async def send(self, message: Message) -> None:
        if self._is_dropped:
            raise ConnectionResetError
        task = asyncio.current_task(self._loop)
        self._sending[task] = time.monotonic()
        # One timer serves all the sends until it rings, since nearly every one returns at once.
        if self._timer is None and self._limits.send_seconds != OFF:
            self._timer = self._loop.call_later(self._limits.send_seconds, self._look)
        try:
            await self._send(message)
        except asyncio.CancelledError:
            if self._was_interrupted():
                raise ConnectionResetError from None
            raise
        finally:
            del self._sending[task]

    def end(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _check(self, message: Message) -> None:
        self._messages.spend(self._address)
        content = message.get("bytes") or (message.get("text") or "").encode(errors="replace")
        if len(content) > (largest := self._limits.message_bytes):
            raise TooLargeError(f"A socket message can be {largest:,} bytes at most.")

    def _look(self) -> None:
        self._timer = None
        if self._sending:
            left = min(self._sending.values()) + self._limits.send_seconds - time.monotonic()
            if left > 0:
                self._timer = self._loop.call_later(left, self._look)
            else:
                logger.warning(
                    "A socket from %s was dropped, since it was not read.", self._address
                )
                self._drop()

    def _drop(self) -> None:
        if not self._is_dropped:
            self._is_dropped = True
            for task in filter(None, [*self._sending, self._receiving]):
                task.cancel()

    def _was_interrupted(self) -> bool:
        """By `_drop`, and by nothing else as well."""
        task = asyncio.current_task(self._loop)
        return self._is_dropped and task is not None and task.uncancel() == 0

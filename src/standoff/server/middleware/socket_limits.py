"""Guards WebSockets: their origin, their number, their messages, and how they are closed."""

import asyncio
import logging
from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from standoff.server.errors import HttpError, status_of
from standoff.server.rate_limits import OpenCounter, RateLimits, address_of
from standoff.storage.errors import RefusedError
from standoff.tables.errors import RateLimitError
from standoff.tables.limits import OFF, Limits
from standoff.tables.tokens import token_hash

logger = logging.getLogger(__name__)

RETRY_SECONDS = 15
"""After which a socket that was refused for lack of room should try again."""
SERVICE_RESTART, POLICY_VIOLATION = 1012, 1008
_DEFAULT_PORTS = {"http": 80, "https": 443}


def socket_token(scope: Scope) -> str | None:
    """A browser cannot set headers on a socket, and a token in the URL would end up in logs."""
    scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    protocols: list[str] = scope.get("subprotocols", [])
    return next((p.removeprefix("bearer.") for p in protocols if p.startswith("bearer.")), None)


def subprotocol(scope: Scope) -> str | None:
    return "standoff" if "standoff" in scope.get("subprotocols", ()) else None


async def close_with_error(send: Send, error: RefusedError) -> None:
    refusal: dict[str, object] = {"type": "refused", "detail": str(error)}
    if isinstance(error, RateLimitError):
        refusal["retry_after"] = error.retry_after
    await send({"type": "websocket.send", "text": msgspec.json.encode(refusal).decode()})
    await send({"type": "websocket.close", "code": 4000 + status_of(error)})


class GuardedSocket:
    """One open socket's `receive` and `send`. Dropping it looks to the route like a disconnect.

    Only a wait for the next message is ever interrupted, so no move is cut off halfway.
    """

    def __init__(self, receive: Receive, send: Send, address: str, rates: RateLimits) -> None:
        self._receive, self._send, self._address, self._rates = receive, send, address, rates
        self._receiving: asyncio.Timeout | None = None
        self._is_accepted = False
        self._close_code: int | None = None

    def stop(self) -> None:
        """Closes it once the message in hand has been answered."""
        if self._is_accepted:
            self._interrupt(SERVICE_RESTART)

    async def receive(self) -> Message:
        if self._close_code is None:
            try:
                async with asyncio.timeout(None) as self._receiving:
                    return self._checked(await self._receive())
            except TimeoutError:
                pass  # `_interrupt` has set the close code
            except RefusedError as error:
                self._receiving = None
                logger.warning("A socket from %s was closed: %s", self._address, error)
                with suppress(OSError, RuntimeError):  # the second, if it is closed already
                    await close_with_error(self.send, error)
                self._close_code = POLICY_VIOLATION
            finally:
                self._receiving = None
        if self._close_code == SERVICE_RESTART:
            with suppress(OSError, RuntimeError):
                await self.send({"type": "websocket.close", "code": SERVICE_RESTART})
        return {"type": "websocket.disconnect", "code": self._close_code}

    async def send(self, message: Message) -> None:
        if self._close_code == POLICY_VIOLATION:
            raise ConnectionResetError
        self._is_accepted, seconds = True, self._rates.limits.send_seconds
        try:
            async with asyncio.timeout(None if seconds == OFF else seconds):
                await self._send(message)
        except TimeoutError:
            logger.warning("A socket from %s was dropped, since it was not read.", self._address)
            self._interrupt(POLICY_VIOLATION)
            raise ConnectionResetError from None

    def _checked(self, message: Message) -> Message:
        if message["type"] == "websocket.receive":
            self._rates.messages.spend(self._address)
            content = message.get("bytes") or (message.get("text") or "").encode(errors="replace")
            if len(content) > (largest := self._rates.limits.message_bytes):
                raise HttpError(413, f"A socket message can be {largest:,} bytes at most.")
        return message

    def _interrupt(self, code: int) -> None:
        if self._close_code is None and self._receiving is not None:
            self._receiving.reschedule(0)
        if self._close_code != POLICY_VIOLATION:
            self._close_code = code


async def drain(sockets: set[GuardedSocket]) -> None:
    """For a graceful shutdown. uvicorn's own would close a socket before its move is answered."""
    while sockets:
        for socket in sockets:
            socket.stop()
        await asyncio.sleep(0.01)


class SocketGuard:
    """Pages from `public_url` may connect, whatever a proxy calls us. `sockets` has those open."""

    def __init__(
        self, app: ASGIApp, rates: RateLimits, public_url: str, sockets: set[GuardedSocket]
    ) -> None:
        self._app, self._rates, self._public = app, rates, _origin(public_url)
        self._sockets, self._counts = sockets, OpenCounter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self._app(scope, receive, send)
            return
        if not self._is_allowed_origin(Headers(scope=scope)):
            await send({"type": "websocket.close"})
            return
        address = address_of(scope)
        caps = _caps(scope, address, self._rates.limits)
        try:
            self._rates.requests.spend(address)
            for cap in caps:
                if self._counts[cap.key] >= cap.limit:
                    raise RateLimitError(cap.refusal, RETRY_SECONDS)
        except RateLimitError as error:
            logger.warning("A socket from %s was refused: %s", address, error)
            # It is accepted first, since a page cannot read why a handshake failed.
            await receive()
            with suppress(OSError):
                await send({"type": "websocket.accept", "subprotocol": subprotocol(scope)})
                await close_with_error(send, error)
            return
        self._sockets.add(socket := GuardedSocket(receive, send, address, self._rates))
        try:
            with self._counts.counting(*(cap.key for cap in caps)):
                await self._app(scope, socket.receive, socket.send)
        finally:
            self._sockets.remove(socket)

    def _is_allowed_origin(self, headers: Headers) -> bool:
        """A browser always sends Origin, and lets no page set it or Host."""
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
        if parts.scheme in _DEFAULT_PORTS and parts.hostname:
            return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS[parts.scheme]
    return None


class _Cap(NamedTuple):
    """A limit on the number of open sockets that share a key."""

    key: Hashable
    limit: float
    refusal: str


def _caps(scope: Scope, address: str, limits: Limits) -> list[_Cap]:
    """A seat has a cap of its own, and spectators get half of any that they share with players."""
    table = scope["path"].rpartition("/")[0].rpartition("/")[2]
    full = "This server has all the connections that it can take."
    crowded = "Your address has too many connections open. Close some tabs."
    caps = [_Cap("all", limits.sockets, full), _Cap((address,), limits.address_sockets, crowded)]
    if (token := socket_token(scope)) is not None:
        spread = "Your seat is open in too many places. Close some tabs."
        return [*caps, _Cap(("seat", table, token_hash(token)), limits.seat_sockets, spread)]
    packed = "This table has all the spectators that it can take."
    return [
        *caps,
        _Cap("watching", limits.sockets / 2, full),
        _Cap(("watching from", address), limits.address_sockets / 2, crowded),
        _Cap(("watching at", table), limits.spectators, packed),
        _Cap(("watching at", table, address), limits.spectators / 2, crowded),
    ]

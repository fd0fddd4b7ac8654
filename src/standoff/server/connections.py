"""Subclasses of uvicorn's protocols, for two protections that it has no setting for.

Neither can be written as ASGI middleware, which sees no incomplete request and no ping frame.
Recheck both when uvicorn is upgraded.
"""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

HEADER_SECONDS = 20.0
MAX_WRITE_BUFFER = 1024 * 1024


class HeaderTimeoutProtocol(H11Protocol):
    """Closes a connection whose request headers do not arrive in time (a slowloris attack)."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        # DONE: the response has been sent, and this is the rest of a body that nobody reads.
        if self.conn.our_state in (h11.IDLE, h11.DONE):
            self._start_timer()
        else:
            self._stop_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def _start_timer(self) -> None:
        if self._timer is None:
            self._timer = self.loop.call_later(HEADER_SECONDS, self.transport.close)

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None


class PingLimitProtocol(WebSocketsSansIOProtocol):
    """Drops a peer that pings and never reads. uvicorn would buffer its pongs without limit."""

    def handle_ping(self) -> None:
        if self.transport.is_closing() or self.transport.get_write_buffer_size() > MAX_WRITE_BUFFER:
            self.transport.abort()
        else:
            super().handle_ping()

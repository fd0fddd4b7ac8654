"""uvicorn's two kinds of connection, with what the open internet and a clean stop need of them."""

import asyncio
from struct import pack
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

WRITE_NOW = "standoff.write_now"
"""An ASGI extension. Its `write` sends texts in one go, or says that they would have to wait."""

LARGEST_HEAD = 64 * 1024
HEAD_SECONDS = 20.0
IDLE_SECONDS = 130
"""Longer than proxies keep an idle connection, or one could send a request as it is closed."""
LARGEST_BACKLOG = 1024 * 1024


class Http(HttpToolsProtocol):
    """By itself, it would wait for a request's headers for ever, and keep any amount of them."""

    _pending = 0
    _is_idle = False
    _patience: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._patience = self.loop.call_later(HEAD_SECONDS, self._give_up)

    def connection_lost(self, exc: Exception | None) -> None:
        self._patience.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._pending += len(data)
        super().data_received(data)
        if self._pending > LARGEST_HEAD and not self.transport.is_closing():
            self.send_400_response(f"A request's headers can be {LARGEST_HEAD // 1024} kB at most.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        if self._is_idle:
            self._is_idle = False
            self._patience.cancel()
            self._patience = self.loop.call_later(HEAD_SECONDS, self._give_up)

    def on_headers_complete(self) -> None:
        self._pending = 0
        self._patience.cancel()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._pending = 0
        super().on_body(body)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._patience.cancel()
        if not self.transport.is_closing():
            self._is_idle = True
            self._patience = self.loop.call_later(IDLE_SECONDS, self._give_up)

    def _give_up(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()


def _frame(text: bytes) -> bytes:
    """A whole text message, by RFC 6455. `websockets` takes far longer to make the same."""
    if (size := len(text)) < 126:
        return pack("!BB", 0x81, size) + text
    if size < 1 << 16:
        return pack("!BBH", 0x81, 126, size) + text
    return pack("!BBQ", 0x81, 127, size) + text


class Socket(WebSocketsSansIOProtocol):
    """At a stop, it stays open until the message in hand is answered, and begins no other."""

    _has_work = _is_stopping = False

    async def run_asgi(self) -> None:
        self.scope["extensions"][WRITE_NOW] = {"write": self._write_now}
        await super().run_asgi()

    def _write_now(self, *texts: bytes) -> bool:
        """By ASGI alone, each text would need a task to wake, and a system call of its own."""
        if not self.writable.is_set() or self.conn.state is not OPEN or self.transport.is_closing():
            return False
        self.transport.write(b"".join(map(_frame, texts)))
        return True

    async def receive(self) -> Any:
        # To ask for the next message is to have done with the last.
        self._has_work = False
        if not self._is_stopping:
            message = await super().receive()
            if not self._is_stopping:
                self._has_work = True
                return message
        self.shutdown()
        return {"type": "websocket.disconnect", "code": 1012}

    def shutdown(self) -> None:
        self._is_stopping = True
        if not self._has_work and not self.transport.is_closing():
            super().shutdown()

    def handle_ping(self) -> None:
        # Pongs are written whether or not the other end reads them.
        if self.transport.is_closing() or self.transport.get_write_buffer_size() > LARGEST_BACKLOG:
            self.transport.abort()
        else:
            super().handle_ping()

"""Runs the application under uvicorn, and shuts it down gracefully."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import uvicorn
from fastapi import FastAPI

from standoff.server.connections import HeaderTimeoutProtocol, PingLimitProtocol
from standoff.server.middleware.socket_limits import drain
from standoff.tables.limits import MAX_MESSAGE_BYTES

logger = logging.getLogger(__name__)

OPEN_FILES = 65_536
MAX_HEADER_BYTES = 64 * 1024
KEEP_ALIVE_SECONDS = 130
"""Longer than proxies keep an idle connection, or one could send a request as it is closed."""
STOP_SECONDS = 5
"""For requests under way to finish. It is longer than a write waits for a locked database."""
UNREAD_SECONDS = 120


def run(app: FastAPI, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Returns after SIGTERM or Ctrl+C. uvicorn uses uvloop where it is installed."""
    raise_open_file_limit(OPEN_FILES)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Connections inherit this. Closing one waits for its last bytes, which may never be read.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_SECONDS * 1000)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        http=HeaderTimeoutProtocol,
        h11_max_incomplete_event_size=MAX_HEADER_BYTES,
        ws=PingLimitProtocol,
        ws_max_size=MAX_MESSAGE_BYTES,
        # A compressor would be most of a socket's memory.
        ws_per_message_deflate=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=round(2 * STOP_SECONDS),
    )
    _Server(config, app, on_ready).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, app: FastAPI, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._app, self._on_ready = app, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # A full collection pauses every table for over 100 ms on a busy server, so make them
        # rare, and spare them what is loaded by now.
        gc.freeze()
        gc.set_threshold(20_000, 2, 10)
        self._on_ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn's own would raise the signal again at the end, which reads as a failure."""
        self.should_exit = True
        # A second Ctrl+C ends the process at once. Like any crash, that loses nothing.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logger.info("Stopping.")
        asyncio.get_running_loop().call_later(STOP_SECONDS, self._cut_off)
        for server in self.servers:
            server.close()  # or pages would reconnect as fast as their sockets are drained
        await drain(self._app.state.sockets)
        await super().shutdown(sockets)

    def _cut_off(self) -> None:
        """uvicorn's own would log an error, and answer 500 to a move that may yet be stored."""
        if connections := list(self.server_state.connections):
            logger.warning("Connections cut off after %g s: %d.", STOP_SECONDS, len(connections))
        for connection in connections:
            connection.transport.abort()
        for task in self.server_state.tasks:
            task.cancel()


def raise_open_file_limit(wanted: int) -> None:
    """Each socket is an open file, and the usual limit is 1,024, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        # macOS has a ceiling of its own, which it does not report.
        while 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
            wanted //= 2

"""Runs an application under uvicorn, until it is told to stop."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import uvicorn
from starlette.types import ASGIApp

from standoff.server.collecting import Collector
from standoff.server.connections import IDLE_SECONDS, Http, Socket
from standoff.tables.limits import LARGEST_MESSAGE

logger = logging.getLogger(__name__)

OPEN_FILES = 65_536
STOP_SECONDS = 5.0
"""For requests under way to finish. It is longer than a write waits for a locked database."""
DEAF_SECONDS = 120


def run(app: ASGIApp, listener: socket.socket, on_ready: Callable[[], None] | None = None) -> None:
    """Returns after SIGTERM or Ctrl+C. uvicorn takes uvloop by itself, where it is installed."""
    allow_open_files(OPEN_FILES)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Connections inherit this. Closing one waits for its last bytes, which may never be read.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, DEAF_SECONDS * 1000)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        http=Http,
        ws=Socket,
        ws_max_size=LARGEST_MESSAGE,
        # A compressor would be most of a socket's memory.
        ws_per_message_deflate=False,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=round(2 * STOP_SECONDS),
    )
    _Server(config, on_ready).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None] | None) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._collector = Collector()
        await super().startup(sockets)
        if self._on_ready is not None:
            self._on_ready()

    async def on_tick(self, counter: int) -> bool:
        self._collector.step()
        return await super().on_tick(counter)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn's own would raise the signal again at the end, which reads as a failure."""
        self.should_exit = True
        # A second Ctrl+C ends the process at once. Like any crash, that loses nothing.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logger.info("Stopping.")
        asyncio.get_running_loop().call_later(STOP_SECONDS, self._cut_off)
        await super().shutdown(sockets)

    def _cut_off(self) -> None:
        if connections := list(self.server_state.connections):
            logger.warning("Connections cut off after %g s: %d.", STOP_SECONDS, len(connections))
        for connection in connections:
            connection.transport.abort()
        for task in self.server_state.tasks:
            task.cancel()


def allow_open_files(wanted: int) -> None:
    """Each socket is an open file, and the usual allowance is 1,024, or 256 on macOS."""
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

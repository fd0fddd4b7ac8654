"""Runs an application under uvicorn, until it is told to stop."""

import gc
import logging
import socket
import sys
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from standoff.server.guard import LARGEST_BODY

OPEN_FILES = 65_536


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # What is loaded by now stays for good, so no collection need pause play to look at it.
        gc.collect()
        gc.freeze()
        await super().startup(sockets)


def run(app: ASGIApp, listener: socket.socket) -> None:
    """uvicorn takes uvloop and httptools by itself, where they are installed."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    allow_open_files(OPEN_FILES)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=LARGEST_BODY,
        # A compressor would be most of a socket's memory.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=5,
    )
    _Server(config).run([listener])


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

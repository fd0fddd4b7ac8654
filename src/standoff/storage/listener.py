"""PostgreSQL's LISTEN and NOTIFY, by which servers that share a database keep in step.

A trigger announces each change to a table. A second channel carries the servers' own messages.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Protocol

import msgspec
import psycopg
import sqlalchemy as sa

from standoff.storage.database import engine_for
from standoff.storage.reads import TableVersion

logger = logging.getLogger(__name__)

CHANGES, MESSAGES = "standoff_tables", "standoff_presence"

POLL_SECONDS = 0.1
"""The longest that an outgoing message waits."""
RETRY_SECONDS = 1.0


class Subscriber(Protocol):
    """Its methods are called on the event loop."""

    def on_connect(self) -> None:
        """Anything may have been missed before this call."""

    def on_message(self, payload: str) -> None:
        """From any server, this one included."""

    def outgoing(self) -> list[str]:
        """Polled for messages to broadcast, of at most 8,000 bytes each."""


async def listen(
    url: sa.URL, on_change: Callable[[str, TableVersion], None], subscriber: Subscriber
) -> None:
    """Runs until it is cancelled, and reconnects as needed."""
    loop, connection = asyncio.get_running_loop(), _Connection(url)
    with ThreadPoolExecutor(1, thread_name_prefix="listener") as thread:
        try:
            while True:
                # The store logs a lost database, when it is next used.
                with suppress(psycopg.Error, sa.exc.DBAPIError):
                    await loop.run_in_executor(thread, connection.open)
                    subscriber.on_connect()
                    while True:
                        sent = subscriber.outgoing()
                        for notice in await loop.run_in_executor(thread, connection.poll, sent):
                            _dispatch(notice, on_change, subscriber)
                await asyncio.sleep(RETRY_SECONDS)
        finally:
            thread.submit(connection.close)


def _dispatch(
    notice: psycopg.Notify, on_change: Callable[[str, TableVersion], None], subscriber: Subscriber
) -> None:
    try:
        if notice.channel == CHANGES:
            table_id, *version = msgspec.json.decode(notice.payload, type=tuple[str, int, str])
            on_change(table_id, TableVersion._make(version))
        else:
            subscriber.on_message(notice.payload)
    except msgspec.MsgspecError:
        logger.warning("A notice on the channel %s could not be read.", notice.channel)


class _Connection:
    """Blocking calls, for the listener's thread."""

    def __init__(self, url: sa.URL) -> None:
        # A separate engine, since the store relies on reusing its one pooled connection.
        self._engine = engine_for(url)
        self._driver: psycopg.Connection[Any] | None = None

    def open(self) -> None:
        self.close()
        pooled = self._engine.raw_connection()
        driver = self._driver = pooled.driver_connection
        assert driver is not None
        pooled.detach()
        driver.autocommit = True
        driver.execute(f"LISTEN {CHANGES}; LISTEN {MESSAGES}")

    def poll(self, outgoing: list[str]) -> list[psycopg.Notify]:
        assert self._driver is not None
        if outgoing:
            notify = "SELECT pg_notify(%s, message) FROM unnest(%s::text[]) AS message"
            self._driver.execute(notify, [MESSAGES, outgoing])
        return list(self._driver.notifies(timeout=POLL_SECONDS, stop_after=1))

    def close(self) -> None:
        if self._driver is not None:
            self._driver.close()

"""Servers that share a PostgreSQL database hear of each other's doings by LISTEN and NOTIFY.

A trigger announces each change to a table. Presence is not stored, so servers tell each other.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import msgspec
import psycopg
import sqlalchemy as sa

from standoff.storage.database import engine_for
from standoff.storage.reads import Stamp
from standoff.tables.presence import Attendance

logger = logging.getLogger(__name__)

TABLES, PRESENCE = "standoff_tables", "standoff_presence"

WAIT_SECONDS = 0.1
"""The longest that this server's own word waits to go out."""
HEARTBEAT_SECONDS = 2.0
SILENT_SECONDS = 10.0
"""After this, a server counts as gone, and so do its players."""
RETRY_SECONDS = 1.0
_HASHES_A_WORD = 100  # a notification holds 8,000 bytes


class Word(msgspec.Struct, omit_defaults=True):
    """With nothing else in it, it says that the server is alive."""

    server: str
    table: str | None = None
    here: list[str] = []
    seen: list[str] = []
    asks: bool = False
    """For everyone to say again who is with them."""


class Peers:
    def __init__(
        self,
        url: sa.URL,
        attendance: Attendance,
        *,
        on_change: Callable[[str, Stamp], None],
        on_presence: Callable[[str], None],
        on_listening: Callable[[], None],
    ) -> None:
        # Its own, since the store counts on keeping its one connection.
        self._engine, self._attendance = engine_for(url), attendance
        self._on_change, self._on_presence = on_change, on_presence
        self._on_listening = on_listening
        self._tables: set[str] = set()
        self._tokens: set[str] = set()
        attendance.untold = self._tables, self._tokens
        self._name = secrets.token_hex(8)
        self._heard: dict[str, float] = {}
        self._asks = False
        self._next_beat = 0.0
        self._connection: psycopg.Connection[Any] | None = None

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        with ThreadPoolExecutor(1, thread_name_prefix="peers") as thread:
            try:
                while True:
                    # The store logs a lost database, when it is next used.
                    with suppress(psycopg.Error, sa.exc.DBAPIError):
                        await loop.run_in_executor(thread, self._connect)
                        self._begin()
                        while True:
                            self._take(
                                await loop.run_in_executor(thread, self._trade, self._words())
                            )
                    await asyncio.sleep(RETRY_SECONDS)
            finally:
                thread.submit(self._close)

    def _begin(self) -> None:
        """Anything may have been missed until now. A new name disowns all that was said before."""
        self._name, self._asks = secrets.token_hex(8), True
        self._tables.update(self._attendance.sockets)
        self._on_listening()

    def _words(self) -> list[str]:
        sockets, seen = self._attendance.sockets, list(self._tokens)
        words = [Word(self._name, one, list(sockets.get(one, ()))) for one in self._tables]
        for first in range(0, len(seen), _HASHES_A_WORD):
            words.append(Word(self._name, seen=seen[first : first + _HASHES_A_WORD]))
        if self._asks or time.monotonic() >= self._next_beat:
            words.append(Word(self._name, asks=self._asks))
            self._asks, self._next_beat = False, time.monotonic() + HEARTBEAT_SECONDS
        self._tables.clear()
        self._tokens.clear()
        return [msgspec.json.encode(word).decode() for word in words]

    def _take(self, notices: Sequence[psycopg.Notify]) -> None:
        for notice in notices:
            try:
                if notice.channel == TABLES:
                    table_id, *stamp = msgspec.json.decode(
                        notice.payload, type=tuple[str, int, str]
                    )
                    self._on_change(table_id, Stamp._make(stamp))
                else:
                    self._hear(msgspec.json.decode(notice.payload, type=Word))
            except msgspec.MsgspecError:
                logger.warning("A notice on the channel %s could not be read.", notice.channel)
        oldest = time.monotonic() - SILENT_SECONDS
        for server in [server for server, at in self._heard.items() if at < oldest]:
            del self._heard[server]
            for table_id in list(self._attendance.elsewhere):
                self._hear_table(server, table_id, [])

    def _hear(self, word: Word) -> None:
        if word.server == self._name:
            return
        self._asks |= word.server not in self._heard
        self._heard[word.server] = time.monotonic()
        if word.asks:
            self._tables.update(self._attendance.sockets)
        self._attendance.hear_of(word.seen)
        if word.table is not None:
            self._hear_table(word.server, word.table, word.here)

    def _hear_table(self, server: str, table_id: str, here: list[str]) -> None:
        self._attendance.hear(server, table_id, here)
        self._on_presence(table_id)

    # In the thread

    def _connect(self) -> None:
        self._close()
        pooled = self._engine.raw_connection()
        connection = self._connection = pooled.driver_connection
        assert connection is not None
        pooled.detach()
        connection.autocommit = True
        connection.execute(f"LISTEN {TABLES}; LISTEN {PRESENCE}")

    def _trade(self, words: list[str]) -> list[psycopg.Notify]:
        assert self._connection is not None
        if words:
            each = "SELECT pg_notify(%s, word) FROM unnest(%s::text[]) AS word"
            self._connection.execute(each, [PRESENCE, words])
        return list(self._connection.notifies(timeout=WAIT_SECONDS, stop_after=1))

    def _close(self) -> None:
        if self._connection is not None:
            self._connection.close()

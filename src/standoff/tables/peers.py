"""Shares presence, which is not stored, between the servers of one PostgreSQL database."""

import secrets
import time
from collections.abc import Mapping

import msgspec

from standoff.tables.presence import ServerPresence
from standoff.tables.table import Table

HEARTBEAT_SECONDS = 2.0
SILENT_SECONDS = 10.0
"""After this, a server counts as gone, and so do its players."""
_HASHES_PER_MESSAGE = 100  # a notification holds 8,000 bytes


class Message(msgspec.Struct, omit_defaults=True):
    """With only `server` set, it is a heartbeat."""

    server: str
    table: str | None = None
    here: list[str] = []
    seen: list[str] = []
    asks: bool = False
    """Asks every server to send its presence again."""


class Peers:
    """A subscriber for `Store.listen`."""

    def __init__(self, presence: ServerPresence, loaded: Mapping[str, Table]) -> None:
        self._presence, self._loaded = presence, loaded
        self._tables: set[str] = set()
        self._tokens: set[str] = set()
        presence.on_local_change, presence.on_seen = self._tables.add, self._tokens.add
        self._name = secrets.token_hex(8)
        self._last_message_at: dict[str, float] = {}
        self._asks = False
        self._next_heartbeat = 0.0

    def on_connect(self) -> None:
        """Messages may have been missed. Under a new name, what this server sent before expires."""
        self._name, self._asks = secrets.token_hex(8), True
        self._tables.update(self._presence.local)
        for table in self._loaded.values():
            table.may_be_stale = True

    def on_message(self, payload: str) -> None:
        message = msgspec.json.decode(payload, type=Message)
        if message.server == self._name:
            return
        self._asks |= message.server not in self._last_message_at
        self._last_message_at[message.server] = time.monotonic()
        if message.asks:
            self._tables.update(self._presence.local)
        self._presence.mark_seen_remotely(message.seen)
        if message.table is not None:
            self._update(message.server, message.table, message.here)

    def outgoing(self) -> list[str]:
        self._drop_silent_servers()
        sockets, seen = self._presence.local, list(self._tokens)
        messages = [Message(self._name, one, list(sockets.get(one, ()))) for one in self._tables]
        for first in range(0, len(seen), _HASHES_PER_MESSAGE):
            messages.append(Message(self._name, seen=seen[first : first + _HASHES_PER_MESSAGE]))
        if self._asks or time.monotonic() >= self._next_heartbeat:
            messages.append(Message(self._name, asks=self._asks))
            self._asks, self._next_heartbeat = False, time.monotonic() + HEARTBEAT_SECONDS
        self._tables.clear()
        self._tokens.clear()
        return [msgspec.json.encode(message).decode() for message in messages]

    def _drop_silent_servers(self) -> None:
        oldest = time.monotonic() - SILENT_SECONDS
        for server in [server for server, at in self._last_message_at.items() if at < oldest]:
            del self._last_message_at[server]
            for table_id in list(self._presence.remote):
                self._update(server, table_id, [])

    def _update(self, server: str, table_id: str, here: list[str]) -> None:
        self._presence.set_remote(server, table_id, here)
        if table_id in self._loaded:
            self._loaded[table_id].notify()

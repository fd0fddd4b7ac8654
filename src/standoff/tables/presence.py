"""Who is connected to each table, and when each was last seen, by token hash. It is not stored."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager

from standoff.tables import clocks

AWAY_SECONDS = 30
LATECOMERS = tuple(f"latecomer {place}" for place in range(10))
"""Spectators who want a seat are counted under these, in place of a token's hash."""
_KEPT_SECONDS = 2 * clocks.MAX_SECONDS


class ServerPresence:
    """Kept apart from the tables, so that one that is unloaded does not forget who is away."""

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self.monotonic = monotonic
        self.last_seen: dict[str, float] = {}
        """By token hash. It also has, by table id, when each table was first loaded."""
        self.local: dict[str, Counter[str]] = {}
        """Sockets on this server, by table."""
        self.remote: dict[str, dict[str, Collection[str]]] = {}
        """By table, then by the other server that they are connected to."""
        self.on_seen: Callable[[str], None] = lambda token_hash: None
        self.on_local_change: Callable[[str], None] = lambda table_id: None

    def mark_seen(self, token_hash: str) -> None:
        now = self.monotonic()
        if int(now) != int(self.last_seen.get(token_hash, -1)):  # once a second is enough
            self.on_seen(token_hash)
        self.last_seen[token_hash] = now

    def count_socket(self, table_id: str, token_hash: str, change: int) -> None:
        if sockets := self.local.pop(table_id, Counter()) + Counter({token_hash: change}):
            self.local[table_id] = sockets
        self.mark_seen(token_hash)
        self.on_local_change(table_id)

    def set_remote(self, server: str, table_id: str, connected: Collection[str]) -> None:
        servers = self.remote.pop(table_id, {})
        self.mark_seen_remotely(servers.pop(server, ()))
        if connected:
            servers[server] = connected
        if servers:
            self.remote[table_id] = servers

    def mark_seen_remotely(self, token_hashes: Iterable[str]) -> None:
        self.last_seen.update(dict.fromkeys(token_hashes, self.monotonic()))

    def prune(self) -> None:
        oldest = self.monotonic() - _KEPT_SECONDS
        self.last_seen = {key: at for key, at in self.last_seen.items() if at > oldest}


class TablePresence:
    """One table's part of the server's presence. Spectators count only if they want a seat."""

    def __init__(self, server: ServerPresence, table_id: str) -> None:
        self._server, self._id = server, table_id
        self.mark_seen = server.mark_seen
        # After a restart, everyone gets time to come back.
        self._loaded_at = server.last_seen.setdefault(table_id, server.monotonic())

    @contextmanager
    def socket_of(self, token_hash: str, on_change: Callable[[], None]) -> Iterator[None]:
        self._server.count_socket(self._id, token_hash, 1)
        on_change()
        try:
            yield
        finally:
            self._server.count_socket(self._id, token_hash, -1)
            on_change()

    def connected(self) -> set[str]:
        remote = self._server.remote.get(self._id, {})
        return set(self._server.local.get(self._id, ())).union(*remote.values())

    def next_latecomer(self) -> str:
        """What a latecomer connects as. No game has more seats, so any more share the last."""
        connected = self.connected()
        return next((place for place in LATECOMERS if place not in connected), LATECOMERS[-1])

    def until_away(self, token_hashes: Collection[str], at_least: int = 0) -> int | None:
        """The seconds until all of these count as away, or None if any is connected."""
        if not self.connected().isdisjoint(token_hashes):
            return None
        seen = (self._server.last_seen.get(one, self._loaded_at) for one in token_hashes)
        away_at = max(seen, default=0) + max(AWAY_SECONDS, at_least)
        return max(0, math.ceil(away_at - self._server.monotonic()))

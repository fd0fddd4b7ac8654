"""Who is at each table now, by the hash of their token. This alone is not stored."""

import math
import time
from collections import Counter
from collections.abc import Collection, Iterable

from standoff.tables import clocks

AWAY_SECONDS = 30
_NOBODY: frozenset[str] = frozenset()
_QUEUE = tuple(f"latecomer {place}" for place in range(10))
"""Spectators who want a seat are counted under these, in place of a token's hash."""
_KEPT_SECONDS = 2 * clocks.LONGEST


class Attendance:
    """For a whole server, so that a table that leaves memory does not forget who is away."""

    def __init__(self) -> None:
        self.seen: dict[str, float] = {}
        """When each token was last heard from, and when each table was first loaded."""
        self.sockets: dict[str, Counter[str]] = {}
        """By table."""
        self.elsewhere: dict[str, dict[str, Collection[str]]] = {}
        """By table, then by the other server that they are connected to."""
        self.here: dict[str, frozenset[str]] = {}
        """Those two together, since every push asks."""
        self.untold: tuple[set[str], set[str]] | None = None
        """The tables and the tokens that other servers have yet to hear about, if there are any."""

    def saw(self, token_hash: str) -> None:
        now = time.monotonic()
        if self.untold is not None and int(now) != int(self.seen.get(token_hash, -1)):
            self.untold[1].add(token_hash)
        self.seen[token_hash] = now

    def count(self, table_id: str, token_hash: str, step: int) -> None:
        if sockets := self.sockets.pop(table_id, Counter()) + Counter({token_hash: step}):
            self.sockets[table_id] = sockets
        self._gather(table_id)
        self.saw(token_hash)
        if self.untold is not None:
            self.untold[0].add(table_id)

    def hear(self, server: str, table_id: str, here: Collection[str]) -> None:
        """Another server says who is connected to it."""
        servers = self.elsewhere.pop(table_id, {})
        self.hear_of(servers.pop(server, ()))
        if here:
            servers[server] = here
        if servers:
            self.elsewhere[table_id] = servers
        self._gather(table_id)

    def _gather(self, table_id: str) -> None:
        self.here.pop(table_id, None)
        ours, others = self.sockets.get(table_id, ()), self.elsewhere.get(table_id, {})
        if here := frozenset(ours).union(*others.values()):
            self.here[table_id] = here

    def hear_of(self, token_hashes: Iterable[str]) -> None:
        self.seen.update(dict.fromkeys(token_hashes, time.monotonic()))

    def tidy(self) -> None:
        oldest = time.monotonic() - _KEPT_SECONDS
        self.seen = {key: at for key, at in self.seen.items() if at > oldest}


class Presence:
    """One table's share of the attendance. Spectators count only if they want a seat."""

    def __init__(self, attendance: Attendance, table_id: str) -> None:
        self._all, self._id = attendance, table_id
        # After a restart, everyone gets time to come back.
        self._began = attendance.seen.setdefault(table_id, time.monotonic())

    def saw(self, token_hash: str | None) -> None:
        if token_hash is not None:
            self._all.saw(token_hash)

    def connect(self, token_hash: str | None) -> None:
        if token_hash is not None:
            self._all.count(self._id, token_hash, 1)

    def disconnect(self, token_hash: str | None) -> None:
        if token_hash is not None:
            self._all.count(self._id, token_hash, -1)

    def queue_place(self) -> str:
        """What a latecomer connects as. No game has more seats, so any more share the last."""
        return next((place for place in _QUEUE if not self.is_here(place)), _QUEUE[-1])

    def latecomers(self) -> int:
        return len(self.here().intersection(_QUEUE))

    def here(self) -> frozenset[str]:
        return self._all.here.get(self._id, _NOBODY)

    def is_here(self, token_hash: str | None) -> bool:
        return token_hash in self.here()

    def until_away(self, token_hashes: Collection[str], patience: int = 0) -> int | None:
        """The seconds until none of these has been heard from for long enough, if none is here."""
        if any(map(self.is_here, token_hashes)):
            return None
        now, last = time.monotonic(), self._all.seen
        seen = (last.get(h, self._began) for h in token_hashes)
        return max(0, math.ceil(max(seen, default=0) + max(AWAY_SECONDS, patience) - now))

"""Who is at a table now, by the hash of their token. This alone is not stored."""

import math
import time
from collections import Counter
from collections.abc import Iterable

AWAY_SECONDS = 30


class Presence:
    def __init__(self) -> None:
        self._sockets: Counter[str | None] = Counter()
        self._seen: dict[str | None, float] = {}
        # After a restart, everyone gets time to come back.
        self._began = time.monotonic()

    def saw(self, token_hash: str | None) -> None:
        self._seen[token_hash] = time.monotonic()

    def connect(self, token_hash: str | None) -> None:
        self._sockets[token_hash] += 1

    def disconnect(self, token_hash: str | None) -> None:
        self._sockets[token_hash] -= 1
        self.saw(token_hash)

    def is_here(self, token_hash: str | None) -> bool:
        return token_hash is not None and self._sockets[token_hash] > 0

    def until_away(self, token_hashes: Iterable[str], patience: int = 0) -> int:
        """The seconds until none of these has been heard from for long enough."""
        now = time.monotonic()
        seen = (now if self.is_here(h) else self._seen.get(h, self._began) for h in token_hashes)
        return max(0, math.ceil(max(seen, default=0) + max(AWAY_SECONDS, patience) - now))

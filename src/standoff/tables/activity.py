"""Whether a table is in use, which decides when its bots are suspended and when it is unloaded."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from standoff.tables.cpu_quota import CpuQuota

MAX_UNWATCHED_MOVES = 1000


class Activity:
    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self.users = 0
        self.used_at = monotonic()
        self.unwatched_moves = 0
        """Moves made by bots and clocks since anyone last looked."""
        self.bot_quota: CpuQuota | None = None
        """What the table's bots are charged to: the last address to show a token here."""

    @property
    def is_suspended(self) -> bool:
        """Whether bots and clocks wait until someone looks at the table."""
        return self.unwatched_moves >= MAX_UNWATCHED_MOVES

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self.users += 1
        try:
            yield
        finally:
            self.users -= 1
            self.used_at = self._monotonic()

"""Counts of what is open now."""

from collections.abc import Hashable


class Tally(dict[Hashable, int]):
    """How many of each thing are open. One that is back at none takes no room."""

    def __missing__(self, key: Hashable) -> int:
        return 0

    def add(self, key: Hashable, change: int) -> None:
        self[key] += change
        if not self[key]:
            del self[key]

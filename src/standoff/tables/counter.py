"""A counter for things that are open now, such as sockets and uploads."""

from collections.abc import Hashable


class OpenCounter(dict[Hashable, int]):
    """Unlike `collections.Counter`, it deletes a key whose count is back at zero."""

    def __missing__(self, key: Hashable) -> int:
        return 0

    def add(self, key: Hashable, change: int) -> None:
        self[key] += change
        if not self[key]:
            del self[key]

"""Sources of randomness.

A source of chance keeps no state. An outcome depends on its purpose ("deck") and on how many
outcomes the game has had for that purpose, so going back to an older state rerolls nothing.
"""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Protocol, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Chance(Protocol):
    def below(self, purpose: str, count: int, bound: int) -> int:
        """A number from 0 to `bound` - 1."""

    def order(self, purpose: str, count: int, size: int) -> list[int]:
        """The numbers from 0 to `size` - 1, shuffled."""


def in_any_order(items: Iterable[T], purpose: str, chance: Chance) -> list[T]:
    """A shuffle that the game does not count, so a purpose always gives the same order."""
    pile = list(items)
    return [pile[place] for place in chance.order(purpose, 0, len(pile))]


class KeyedChance:
    """A keyed hash, for real tables: an open deck shows enough to crack an ordinary generator."""

    def __init__(self, key: bytes) -> None:
        self._key = key

    def below(self, purpose: str, count: int, bound: int) -> int:
        return self._hash(f"{purpose}:{count}") % bound

    def order(self, purpose: str, count: int, size: int) -> list[int]:
        return sorted(range(size), key=lambda place: self._hash(f"{purpose}:{count}:{place}"))

    def _hash(self, label: str) -> int:
        return int.from_bytes(blake2b(label.encode(), key=self._key, digest_size=32).digest())


class Outcome(Struct, frozen=True):
    purpose: str
    count: int
    bound: int
    value: int | list[int]


class RecordedChance:
    """Wraps another source, and records its outcomes so that they can be stored."""

    def __init__(self, source: Chance) -> None:
        self._source = source
        self.outcomes: list[Outcome] = []

    def below(self, purpose: str, count: int, bound: int) -> int:
        value = self._source.below(purpose, count, bound)
        self.outcomes.append(Outcome(purpose, count, bound, value))
        return value

    def order(self, purpose: str, count: int, size: int) -> list[int]:
        value = self._source.order(purpose, count, size)
        self.outcomes.append(Outcome(purpose, count, size, value.copy()))
        return value

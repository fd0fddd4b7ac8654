# Hot: mypyc may compile this module, so it must define no Struct.
"""Fast, repeatable luck for simulation. Integer arithmetic only, so seeds hold in any Python."""

from functools import lru_cache
from typing import Final
from zlib import crc32

_WORD: Final = (1 << 64) - 1


def _scramble(word: int) -> int:
    """SplitMix64's output function."""
    word = (word + 1) * 0x9E3779B97F4A7C15 & _WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31


@lru_cache(maxsize=4096)
def _salt(purpose: str, count: int) -> int:
    """The half of the work that is the same in every game."""
    return _scramble((crc32(purpose.encode()) << 32) + count)


class SeededChance:
    __slots__ = ("_key", "seed")

    def __init__(self, seed: int) -> None:
        self.seed: Final = seed & _WORD
        self._key: Final = _scramble(self.seed)

    def below(self, purpose: str, count: int, bound: int) -> int:
        return self._word(purpose, count) * bound >> 64

    def order(self, purpose: str, count: int, size: int) -> list[int]:
        word = self._word(purpose, count)
        places = list(range(size))
        for last in range(size - 1, 0, -1):
            # Knuth's 64-bit linear generator; only its strong high bits are used.
            word = (word * 6364136223846793005 + 1442695040888963407) & _WORD
            other = word * (last + 1) >> 64
            places[last], places[other] = places[other], places[last]
        return places

    def _word(self, purpose: str, count: int) -> int:
        return _scramble(self._key ^ _salt(purpose, count))

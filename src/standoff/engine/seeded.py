# Hot: mypyc may compile this module, so it must define no Struct.
"""Fast seeded random numbers. Integer arithmetic only, so seeds hold in any Python.

Compiled, a `u64` is a machine word. Uncompiled it is an `int`, which is why each result is masked.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final
from zlib import crc32

if TYPE_CHECKING:
    from mypy_extensions import u64

_WORD: Final = 0xFFFFFFFFFFFFFFFF
_HALF: Final = 0xFFFFFFFF


def _splitmix(word: u64) -> u64:
    """SplitMix64's output function."""
    word = (word + 1) * 0x9E3779B97F4A7C15 & _WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31


def _next(word: u64) -> u64:
    """Knuth's 64-bit linear generator. Only its high bits are strong."""
    return (word * 6364136223846793005 + 1442695040888963407) & _WORD


def _scaled(word: u64, bound: u64) -> u64:
    """`word * bound >> 64`, for a bound of half a word, without leaving a word."""
    return ((word >> 32) * bound + ((word & _HALF) * bound >> 32)) >> 32


_SALTS: Final[dict[str, int]] = {}
_MAX_SALTS: Final = 256  # games have a few purposes, but other callers may make them up


def _salt(purpose: str) -> u64:
    salt = _SALTS.get(purpose)
    if salt is None:
        salt = crc32(purpose.encode())
        if len(_SALTS) < _MAX_SALTS:
            _SALTS[purpose] = salt
    return salt


class SeededChance:
    __slots__ = ("_key", "seed")

    def __init__(self, seed: int) -> None:
        self.seed: Final = seed & _WORD
        self._key: Final[u64] = _splitmix(self.seed)

    def below(self, purpose: str, count: int, bound: int) -> int:
        word = self._word(purpose, count)
        return int(_scaled(word, bound)) if bound <= _HALF else int(word) * bound >> 64

    def order(self, purpose: str, count: int, size: int) -> list[int]:
        word = self._word(purpose, count)
        places = list(range(size))
        for last in range(size - 1, 0, -1):
            word = _next(word)
            other = int(_scaled(word, last + 1))
            places[last], places[other] = places[other], places[last]
        return places

    def _word(self, purpose: str, count: int) -> u64:
        serial: u64 = count & _WORD
        return _splitmix(self._key ^ _splitmix((_salt(purpose) << 32) + serial))


class RandomStream:
    """A sequential generator, for bots."""

    __slots__ = ("_word",)

    def __init__(self, seed: int) -> None:
        self._word: u64 = _splitmix(seed & _WORD)

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1. The bound must be far below 2**32."""
        word = self._word = (self._word * 6364136223846793005 + 1442695040888963407) & _WORD
        limit: u64 = bound
        return int((word >> 32) * limit >> 32)

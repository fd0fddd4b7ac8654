"""A match as a row holds it: saved, and compressed in zlib's format."""

import zlib

from standoff.engine import saving
from standoff.engine.chance import Chance
from standoff.engine.match import Match
from standoff.games import find_game

try:
    from isal.isal_zlib import compress  # the same format, in a third of the time
except ImportError:
    from zlib import compress  # type: ignore[assignment, unused-ignore]


def packed(match: Match) -> bytes:
    return compress(match.save().encode(), 1)


def unpacked(state: bytes, chance: Chance) -> Match:
    return Match(*saving.load(zlib.decompress(state), find_game, chance))

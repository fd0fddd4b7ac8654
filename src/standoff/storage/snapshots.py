"""A match as a row stores it: its save, compressed with zlib."""

import zlib

from msgspec import json

from standoff.engine import saving
from standoff.engine.chance import Chance
from standoff.engine.house_rules import HouseRules
from standoff.engine.match import Match
from standoff.forum.rosters import rosters_of
from standoff.registry import find_game

LARGEST = 4_000_000
"""Bytes, against a decompression bomb in an imported file. A real game is far smaller."""


def encode_snapshot(match: Match, *, with_rules: bool = True) -> bytes:
    """Rules that are left out must be kept elsewhere, and given to `decode_snapshot`."""
    saved = saving.dump(match.game, match.rules if with_rules else None, match.state)
    return zlib.compress(saved.encode(), level=1)


def decode_snapshot(
    state: bytes, chance: Chance, rules: HouseRules | None = None, *, from_roster: bool = False
) -> Match:
    stream = zlib.decompressobj()
    saved = stream.decompress(state, LARGEST)
    if not stream.eof:
        raise zlib.error("it is cut short, or larger than any game")
    match = Match(*saving.load(saved, find_game, chance, rules))
    if from_roster and match.game.roster:
        rosters_of(match.game).migrate(match, json.decode(saved)["format"])
    return match

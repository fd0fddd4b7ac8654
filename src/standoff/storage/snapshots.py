"""A match as a row holds it: saved, and compressed in zlib's format."""

import zlib

from msgspec import json

from standoff.engine import saving
from standoff.engine.chance import Chance
from standoff.engine.match import Match
from standoff.engine.memory import Memory
from standoff.games.bang.model.state import Bang
from standoff.registry import find_game

LARGEST = 4_000_000
"""Bytes. A real game has a small part of that, and an imported file could claim gigabytes."""


def packed(match: Match) -> bytes:
    return zlib.compress(match.save().encode(), 1)


def unpacked(state: bytes, chance: Chance, *, from_roster: bool = False) -> Match:
    stream = zlib.decompressobj()
    saved = stream.decompress(state, LARGEST)
    if not stream.eof:
        raise zlib.error("it is cut short, or larger than any game")
    match = Match(*saving.load(saved, find_game, chance))
    game = match.state
    # In format 1, everyone knows a pasted roster's hidden hands. What else they have learned
    # cannot be told apart from that, so it is all forgotten. Their logs still have it.
    if from_roster and isinstance(game, Bang) and game.memory and json.decode(saved)["format"] == 1:
        game.memory = Memory.blank(len(game.names))
    return match

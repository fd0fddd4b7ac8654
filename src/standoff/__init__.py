"""Standoff: one rules engine for live tables, forum threads, bots and balance tests.

The names here are the whole Python interface. Modules below this one may change.
"""

from standoff.api import load_match, new_bot, new_match
from standoff.engine.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    MoveError,
    SaveError,
    SetupError,
    StandoffError,
    UnreadableMoveError,
)
from standoff.engine.game import Bot
from standoff.engine.match import Match
from standoff.engine.records import Move, Result

__all__ = [
    "AmbiguousMoveError",
    "Bot",
    "IllegalMoveError",
    "Match",
    "Move",
    "MoveError",
    "Result",
    "SaveError",
    "SetupError",
    "StandoffError",
    "UnreadableMoveError",
    "load_match",
    "new_bot",
    "new_match",
]

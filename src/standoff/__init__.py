"""Standoff: one rules engine for live tables, forum threads, bots and balance tests.

The names here are the whole Python interface. Modules below this one may change.
"""

from importlib import import_module
from types import ModuleType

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
from standoff.lab.api import compare, simulate, sweep, tune
from standoff.lab.errors import LabError
from standoff.lab.html import html_report
from standoff.lab.spreadsheet import csv_report

__all__ = [
    "AmbiguousMoveError",
    "Bot",
    "IllegalMoveError",
    "LabError",
    "Match",
    "Move",
    "MoveError",
    "Result",
    "SaveError",
    "SetupError",
    "StandoffError",
    "UnreadableMoveError",
    "compare",
    "csv_report",
    "html_report",
    "load_match",
    "new_bot",
    "new_match",
    "simulate",
    "sweep",
    "tune",
]


def __getattr__(name: str) -> ModuleType:
    """`standoff.envs` needs an extra and is slow to import, so it loads on first use."""
    if name == "envs":
        return import_module("standoff.envs")
    raise AttributeError(f"module 'standoff' has no attribute {name!r}")

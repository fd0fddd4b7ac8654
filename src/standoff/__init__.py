"""Standoff: one rules engine for live tables, forum threads, bots and balance tests.

The names here, `standoff.envs`, `standoff.sdk` and `standoff.testing` are the whole Python
interface. Other modules may change. Each name is imported on first use, so that commands and
worker processes load only what they need.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_EXPORTS = {
    "standoff.api": ["load_match", "new_bot", "new_match"],
    "standoff.engine.errors": [
        "AmbiguousMoveError",
        "IllegalMoveError",
        "MoveError",
        "SaveError",
        "SetupError",
        "StandoffError",
        "UnreadableMoveError",
    ],
    "standoff.engine.game": ["Bot"],
    "standoff.engine.match": ["Match"],
    "standoff.engine.model": ["Move", "Result"],
    "standoff.lab.api": ["compare", "simulate", "sweep", "tune"],
    "standoff.lab.errors": ["LabError"],
    "standoff.lab.reports.html": ["html_report"],
    "standoff.lab.reports.spreadsheet": ["csv_report"],
}

if TYPE_CHECKING:
    from standoff.api import load_match as load_match
    from standoff.api import new_bot as new_bot
    from standoff.api import new_match as new_match
    from standoff.engine.errors import AmbiguousMoveError as AmbiguousMoveError
    from standoff.engine.errors import IllegalMoveError as IllegalMoveError
    from standoff.engine.errors import MoveError as MoveError
    from standoff.engine.errors import SaveError as SaveError
    from standoff.engine.errors import SetupError as SetupError
    from standoff.engine.errors import StandoffError as StandoffError
    from standoff.engine.errors import UnreadableMoveError as UnreadableMoveError
    from standoff.engine.game import Bot as Bot
    from standoff.engine.match import Match as Match
    from standoff.engine.model import Move as Move
    from standoff.engine.model import Result as Result
    from standoff.lab.api import compare as compare
    from standoff.lab.api import simulate as simulate
    from standoff.lab.api import sweep as sweep
    from standoff.lab.api import tune as tune
    from standoff.lab.errors import LabError as LabError
    from standoff.lab.reports.html import html_report as html_report
    from standoff.lab.reports.spreadsheet import csv_report as csv_report
else:
    _MODULES = {name: module for module, names in _EXPORTS.items() for name in names}
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name == "envs":
            return import_module("standoff.envs")
        if name not in _MODULES:
            raise AttributeError(f"module 'standoff' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(_MODULES[name]), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

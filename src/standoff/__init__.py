"""Standoff: one rules engine for live tables, forum threads, bots and balance tests.

The names here, `standoff.envs`, `standoff.sdk` and `standoff.testing` are the whole Python
interface. Other modules may change. Each name is imported on first use, so that commands and
worker processes load only what they need.
"""

import ast
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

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
    # Read from the imports above, so that type checkers and callers get the same names.
    _MODULES = {
        alias.name: node.module
        for block in ast.parse(Path(__file__).read_bytes()).body
        if isinstance(block, ast.If)
        for node in block.body
        for alias in node.names
    }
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

"""A game's history, in the form in which a table stores it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import msgspec

from standoff.engine.match import Match
from standoff.engine.records import Viewer


class Line(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def event(self) -> Any:
        """The event as plain data, with its tag under "kind"."""

    @property
    def audience(self) -> Sequence[Viewer]: ...


Log = Sequence[Line]
"""Oldest first. Whatever reads it goes by each line's audience."""


@dataclass(frozen=True)
class _Line:
    text: str
    event: Any
    audience: Sequence[Viewer]


def lines_of(match: Match) -> list[Line]:
    """What the last move, or the set-up, adds to the log."""
    names = match.state.names
    return [
        _Line(told.event.sentence(names), msgspec.to_builtins(told.event), told.audience)
        for told in match.told()
    ]

"""A game's log, in the form in which a table stores it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

import msgspec

from standoff.engine.match import Match
from standoff.engine.model import Event, Viewer


class Line(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def event(self) -> Any:
        """The event as plain data, with its tag under "kind"."""

    @property
    def audience(self) -> Sequence[Viewer]: ...


Log = Sequence[Line]
"""Oldest first. Every reader must filter by each line's audience."""


@dataclass(frozen=True)
class _Line:
    text: str
    event: Any
    audience: Sequence[Viewer]


def new_lines(match: Match) -> list[Line]:
    """What the last move, or the set-up, adds to the log."""
    names = match.state.names
    return [
        _Line(told.event.sentence(names), msgspec.to_builtins(told.event), told.audience)
        for told in match.told()
    ]


def with_current_names(match: Match, line: Line) -> Line:
    """Words a line again with the seats' current names, after a substitution."""
    types = _event_types(type(match.state).__module__)
    try:
        events = [msgspec.convert(line.event, kind) for kind in types[line.event["kind"]]]
    except (KeyError, msgspec.ValidationError):
        return line  # from an older release, whose event this one cannot word
    if events[1:]:
        events.sort(key=lambda one: -_fit(one, line.text, len(match.names)))
    return _Line(events[0].sentence(match.names), line.event, line.audience)


def _fit(event: Event, text: str, players: int) -> int:
    """How much of the text is this event's sentence, whatever the names; 0 unless all of it is."""
    pieces = event.sentence(["\0"] * players).split("\0")
    fits = re.fullmatch(".+".join(map(re.escape, pieces)), text)
    return sum(map(len, pieces)) if fits else 0


@cache
def _event_types(module: str) -> dict[object, list[type[Event]]]:
    """By tag. Games share tags, so the module that is nearest to this one wins.

    It may have several types of a tag, which word the same fields in different ways.
    """
    kinds = [Event]
    for kind in kinds:
        kinds += kind.__subclasses__()
    path = set(enumerate(module.split(".")))
    kinds.sort(key=lambda kind: len(path.intersection(enumerate(kind.__module__.split(".")))))
    found: dict[object, list[type[Event]]] = {}
    for kind in kinds:
        tag = kind.__struct_config__.tag
        found[tag] = [one for one in found.get(tag, []) if one.__module__ == kind.__module__]
        found[tag].append(kind)
    return found

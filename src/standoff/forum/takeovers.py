"""Telling stored lines under a substitute's name. The log itself keeps the name of the time."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import msgspec

from standoff.engine.match import Match
from standoff.engine.records import Event, Viewer
from standoff.forum.log import Line, Log


class _Retold(msgspec.Struct, frozen=True):
    text: str
    event: Any
    audience: Sequence[Viewer]


def retold(match: Match, line: Line) -> Line:
    """With the names that the seats have now."""
    try:
        event = msgspec.convert(line.event, _events(match.game.id)[line.event["kind"]])
    except (KeyError, msgspec.ValidationError):
        return line  # an older release's, which this one cannot word
    return _Retold(event.sentence(match.names), line.event, line.audience)


def with_draws_handed_over(match: Match, log: Log, news: Log) -> Iterator[Line]:
    """An open `bang` turn's draw is told with its first move, and so is the substitute's if the
    seat changed hands in between."""
    takeovers: dict[int, Line] = {}
    draw = None
    for line in log:
        if line.event["kind"] not in ("substituted", "rewound"):
            draw = line if line.event.get("cause") == "turn" else None
        elif draw and line.event["seat"] == draw.event["seat"]:
            takeovers[id(draw)] = line
    in_the_news = set(map(id, news))
    put_off: dict[int, Line] = {}
    for line in news:
        if (takeover := takeovers.get(id(line))) is None:
            yield line
        elif id(takeover) in in_the_news:
            put_off[id(takeover)] = retold(match, line)
        else:
            yield retold(match, line)
        if id(line) in put_off:
            yield put_off[id(line)]


@cache
def _events(game: str) -> dict[object, type[Event]]:
    kinds = [Event]
    for kind in kinds:
        kinds += kind.__subclasses__()
    own = (kind for kind in kinds if game in kind.__module__.split("."))
    return {kind.__struct_config__.tag: kind for kind in own}

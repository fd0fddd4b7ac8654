"""The saved form of the pieces."""

from typing import Annotated

from msgspec import Meta, Struct, convert

from standoff.engine.model import Seat
from standoff.engine.saving import Count
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import Card, Character, Role

Small = Annotated[int, Meta(ge=0, le=99)]


class PlayerPosition(Struct, kw_only=True, forbid_unknown_fields=True):
    role: Role
    character: Character
    pick: Small = 0
    alive: bool = True
    life: Small
    max_life: Small
    hand: tuple[Card, ...]
    floats: tuple[Card, ...]
    in_play: tuple[Card, ...]


class Position(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    players: list[PlayerPosition]
    deck: tuple[Card, ...]
    discards: tuple[Card, ...]
    turn: Seat | None = None
    turns: Count = 0
    reshuffles: Small = 0
    attacks: tuple[Count, ...] = ()
    favours: tuple[Count, ...] = ()
    known: tuple[tuple[Card, ...], ...] = ()
    used: tuple[str, ...] = ()
    extra_shots: Count = 0


def position_of(game: Bang) -> Position:
    position = convert(game, Position, from_attributes=True)
    for seat, player in enumerate(position.players):
        player.alive = seat in game.living
    return position

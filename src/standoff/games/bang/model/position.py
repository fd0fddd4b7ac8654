"""The saved form of the pieces. Saves, pasted rosters and imagined games are laid out here."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct, convert

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.memory import Memory
from standoff.engine.model import Seat
from standoff.engine.ring import ring_of
from standoff.engine.saving import Count
from standoff.games.bang.model.data import Card, Character, Role
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.player import NO_CHARACTER, Player
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.view import BangView, PlayerView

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


def position_of(game: Bang) -> Position:
    position = convert(game, Position, from_attributes=True)
    for seat, player in enumerate(position.players):
        player.alive = seat in game.living
    return position


def restore(rules: Rules, names: tuple[str, ...], chance: Chance, position: Position) -> Bang:
    """The pieces in place, with no steps yet."""
    size = len(names)
    if len(position.players) != size:
        raise SetupError(f"There are {size} names for {len(position.players)} players.")
    game = lay_out(rules, names, chance, position)
    if game.memory is not None and position.known:
        game.memory.known = list(position.known)
    return game


def lay_out(
    rules: Rules, names: tuple[str, ...], chance: Chance, source: Position | BangView
) -> Bang:
    """A state with the pieces of a save or of a view. What a view hides is left empty."""
    players: list[Player] = []
    living: list[Seat] = []
    seats: Sequence[PlayerPosition | PlayerView] = source.players
    for seat, p in enumerate(seats):
        role, character = p.role or "", p.character or NO_CHARACTER
        players.append(
            Player(
                role, character, p.pick, p.life, p.max_life, [*p.hand], [*p.floats], [*p.in_play]
            )
        )
        if p.alive:
            living.append(seat)
    memory = Memory.blank(len(names)) if rules.hands == "hidden" else None
    return Bang(rules, names, chance, players, ring_of(tuple(living)), memory, source)

"""The stored form of a state. Loaded and imagined games are both built from it."""

from typing import Literal

from msgspec import Struct

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.memory import Memory
from standoff.engine.ring import ring_of
from standoff.engine.saving import Count
from standoff.games.shotgun.model.data import Cuffs, Item
from standoff.games.shotgun.model.house_rules import Rules
from standoff.games.shotgun.model.magazine import Magazine
from standoff.games.shotgun.model.state import Shotgun


class Position(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    magazine: Magazine
    health: tuple[Count, ...]
    cuffs: tuple[Cuffs, ...]
    hands: tuple[tuple[Item, ...], ...]
    deck: tuple[Item, ...]
    discards: tuple[Item, ...]
    sawn: bool = False
    direction: Literal[1, -1] = 1
    turns: Count = 0
    known: tuple[tuple[Item, ...], ...] = ()
    overtime: bool = False


def position_of(game: Shotgun) -> Position:
    return Position(
        magazine=game.magazine,
        health=tuple(game.health),
        cuffs=tuple(game.cuffs),
        hands=tuple(map(tuple, game.hands)),
        deck=tuple(game.deck),
        discards=tuple(game.discards),
        sawn=game.sawn,
        direction=1 if game.direction > 0 else -1,
        turns=game.turns,
        known=tuple(game.memory.known),
        overtime=game.overtime,
    )


def restore(rules: Rules, names: tuple[str, ...], chance: Chance, position: Position) -> Shotgun:
    """Builds a state with no steps yet."""
    size = len(names)
    if not len(position.health) == len(position.cuffs) == len(position.hands) == size:
        raise SetupError(f"The health, cuffs and hands do not fit {size} players.")
    game = Shotgun(
        rules,
        names,
        chance,
        ring_of(tuple(seat for seat in range(size) if position.health[seat])),
        position.magazine,
        list(position.health),
        list(position.cuffs),
        [list(hand) for hand in position.hands],
        Memory(size, list(position.known)) if position.known else Memory.blank(size),
    )
    game.deck = list(position.deck)
    game.discards = list(position.discards)
    game.sawn = position.sawn
    game.direction = position.direction
    game.turns = position.turns
    game.overtime = position.overtime
    return game

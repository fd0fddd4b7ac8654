"""The stored form of a state. New, loaded and imagined games are all built from it."""

from typing import Literal

from msgspec import Struct

from standoff.engine.saving import Count
from standoff.games.shotgun.model.magazine import Magazine
from standoff.games.shotgun.model.pieces import Cuffs, Item


class Position(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    magazine: Magazine
    health: list[Count]
    cuffs: list[Cuffs]
    hands: list[list[Item]]
    deck: list[Item]
    discards: list[Item]
    sawn: bool = False
    direction: Literal[1, -1] = 1
    turns: Count = 0
    known: list[tuple[Item, ...]] = []
    overtime: bool = False
    boost: int = 0
    plays: Count = 0
    in_effect: tuple[Item, ...] = ()

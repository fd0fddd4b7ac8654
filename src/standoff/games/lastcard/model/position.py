"""The stored form of a state. New, loaded and imagined games are all built from it."""

from msgspec import Struct

from standoff.engine.model import Seat
from standoff.engine.saving import Count
from standoff.games.lastcard.model.moves import Card, Suit
from standoff.games.lastcard.model.score import Round


class Position(Struct, frozen=True, forbid_unknown_fields=True):
    """In every pile, the top card is the last."""

    hands: list[list[Card]]
    piles: list[list[Card]]
    stock: list[Card]
    discards: list[Card]
    named: Suit | None
    clockwise: bool
    passes: Count
    past_rounds: tuple[Round, ...]
    known: list[tuple[Card, ...]]
    turns: Count = 0
    catchers: tuple[Seat, ...] = ()
    owed: Count = 0

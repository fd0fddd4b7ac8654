"""What one viewer of a lastcard game may see."""

from msgspec import Struct

from standoff.engine.model import Seat, View
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.moves import Card, Suit
from standoff.games.lastcard.model.score import Round


class PlayerView(Struct, frozen=True):
    hand: tuple[Card, ...]
    """The cards that the viewer knows. Another player's hand may hold more."""
    hand_size: int
    pile_size: int
    wins: int


class LastCardView(View, frozen=True, kw_only=True):
    rules: Rules
    players: list[PlayerView]
    stock_size: int
    discards: tuple[Card, ...]
    """The top card is the last."""
    named: Suit | None
    """The suit that the card on top asked for."""
    clockwise: bool
    passes: int
    turns: int
    """Those taken in this round."""
    catchers: tuple[Seat, ...]
    """Who has yet to answer a missed call."""
    past_rounds: tuple[Round, ...]
    owed: int
    """The stacked penalty that whoever plays next must draw, or pass on."""

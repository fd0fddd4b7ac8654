"""What a viewer of a lastcard game knows."""

from msgspec import Struct

from standoff.engine.records import View, Viewer
from standoff.games.lastcard.data import PLACE, Card, Suit
from standoff.games.lastcard.house_rules import Rules
from standoff.games.lastcard.position import STEPS
from standoff.games.lastcard.score import Round, wins
from standoff.games.lastcard.state import LastCard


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
    """The suit that the wild card on top asked for."""
    clockwise: bool
    passes: int
    past_rounds: tuple[Round, ...]


def view_of(game: LastCard, viewer: Viewer) -> LastCardView:
    players = []
    for seat, won in enumerate(wins(game.past_rounds, len(game.names))):
        hand = game.hands[seat]
        shown = seat == viewer or game.result is not None
        known = sorted(hand if shown else game.memory.recall(viewer, seat), key=PLACE.__getitem__)
        players.append(PlayerView(tuple(known), len(hand), len(game.piles[seat]), won))
    return LastCardView(
        seat=viewer,
        names=game.names,
        waiting=game.waiting,
        decisions=game.decisions,
        steps=STEPS.records(game.steps),
        result=game.result,
        rules=game.rules,
        players=players,
        stock_size=len(game.stock),
        discards=tuple(game.discards),
        named=game.named,
        clockwise=game.clockwise,
        passes=game.passes,
        past_rounds=game.past_rounds,
    )

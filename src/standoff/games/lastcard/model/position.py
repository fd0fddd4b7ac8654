"""The stored form of a state."""

from msgspec import Struct

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.model import Seat
from standoff.engine.saving import Count
from standoff.games.lastcard.model.data import Card, Suit
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.score import Round
from standoff.games.lastcard.model.state import LastCard


class Position(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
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


def position_of(game: LastCard) -> Position:
    clone = game.copy()
    return Position(
        hands=clone.hands,
        piles=clone.piles,
        stock=clone.stock,
        discards=clone.discards,
        named=clone.named,
        clockwise=clone.clockwise,
        passes=clone.passes,
        past_rounds=clone.past_rounds,
        known=clone.memory.known,
        turns=clone.turns,
        catchers=clone.catchers,
    )


def restore(rules: Rules, names: tuple[str, ...], chance: Chance, position: Position) -> LastCard:
    """Builds a state with no steps yet."""
    game = LastCard(
        rules,
        names,
        chance,
        [sorted(hand) for hand in position.hands],
        [pile.copy() for pile in position.piles],
        position.stock.copy(),
        position.discards.copy(),
        Memory(len(names), position.known.copy()),
    )
    game.named = position.named
    game.clockwise = position.clockwise
    game.passes = position.passes
    game.turns = position.turns
    game.catchers = position.catchers
    game.past_rounds = position.past_rounds
    return game

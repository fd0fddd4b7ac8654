"""What a viewer of a lastcard game knows, and the games that would fit it."""

from msgspec import Struct

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.records import View, Viewer
from standoff.engine.unseen import unseen
from standoff.games.lastcard.data import PLACE, Card, Suit
from standoff.games.lastcard.house_rules import Rules, pack
from standoff.games.lastcard.position import STEPS, Position, restore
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


def imagine(view: LastCardView, chance: Chance) -> LastCard:
    memory = Memory.blank(len(view.names))
    seen = list(view.discards)
    for seat, player in enumerate(view.players):
        memory.learn(view.seat, seat, list(player.hand))
        seen += player.hand
    cards = unseen(pack(view.rules), seen, "imagined cards", chance)

    def some(count: int) -> list[Card]:
        return [cards.pop() for _ in range(count)]

    position = Position(
        hands=[[*p.hand, *some(p.hand_size - len(p.hand))] for p in view.players],
        piles=[some(player.pile_size) for player in view.players],
        stock=some(view.stock_size),
        discards=list(view.discards),
        named=view.named,
        clockwise=view.clockwise,
        passes=view.passes,
        past_rounds=view.past_rounds,
        known=memory.known,
    )
    return restore(view.rules, view.names, chance, position)

# Hot: mypyc may compile this module, so it must define no Struct.
"""Builds a view from a state, and samples a state that is consistent with a view."""

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.model import Viewer
from standoff.engine.piles import unseen
from standoff.games.lastcard.model.deck import deck_of
from standoff.games.lastcard.model.moves import Card
from standoff.games.lastcard.model.position import Position
from standoff.games.lastcard.model.score import wins
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.model.view import LastCardView, PlayerView
from standoff.games.lastcard.rules.saving import STEPS


def view_of(game: LastCard, viewer: Viewer) -> LastCardView:
    players = []
    for seat, won in enumerate(wins(game.past_rounds, len(game.names))):
        hand = game.hands[seat]
        shown = seat == viewer or game.result is not None
        known = game.deck.display_order.arrange(
            hand if shown else list(game.memory.recall(viewer, seat))
        )
        players.append(PlayerView(tuple(known), len(hand), len(game.piles[seat]), won))
    return LastCardView(
        *STEPS.view_fields(game, viewer),
        rules=game.rules,
        players=players,
        stock_size=len(game.stock),
        discards=tuple(game.discards),
        named=game.named,
        clockwise=game.clockwise,
        passes=game.passes,
        turns=game.turns,
        catchers=game.catchers,
        past_rounds=game.past_rounds,
        owed=game.owed,
    )


def imagine(view: LastCardView, chance: Chance) -> LastCard:
    memory, discards = Memory.blank(len(view.names)), list(view.discards)
    hands = [list(player.hand) for player in view.players]
    seen = discards.copy()
    for seat, hand in enumerate(hands):
        memory.learn(view.seat, seat, hand)
        seen.extend(hand)
    cards = unseen(deck_of(view.rules).cards, seen, "imagined cards", chance)
    for seat, hand in enumerate(hands):
        hand.extend(_take(cards, view.players[seat].hand_size - len(hand)))
    position = Position(
        hands=hands,
        piles=[_take(cards, player.pile_size) for player in view.players],
        stock=_take(cards, view.stock_size),
        discards=discards,
        named=view.named,
        clockwise=view.clockwise,
        passes=view.passes,
        past_rounds=view.past_rounds,
        known=memory.known,
        turns=view.turns,
        catchers=view.catchers,
        owed=view.owed,
    )
    return LastCard(view.rules, view.names, chance, position)


def _take(cards: list[Card], count: int) -> list[Card]:
    return [cards.pop() for _ in range(count)]

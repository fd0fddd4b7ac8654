# Hot: mypyc may compile this module, so it must define no Struct.
"""The games that would fit a view. Search asks for hundreds before each move."""

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.piles import unseen
from standoff.games.lastcard.model.data import Card
from standoff.games.lastcard.model.house_rules import pack
from standoff.games.lastcard.model.state import LastCard
from standoff.games.lastcard.model.view import LastCardView


def imagine(view: LastCardView, chance: Chance) -> LastCard:
    memory, discards = Memory.blank(len(view.names)), list(view.discards)
    hands = [list(player.hand) for player in view.players]
    seen = discards.copy()
    for seat, hand in enumerate(hands):
        memory.learn(view.seat, seat, hand)
        seen.extend(hand)
    cards = unseen(pack(view.rules), seen, "imagined cards", chance)
    for seat, hand in enumerate(hands):
        hand.extend(_take(cards, view.players[seat].hand_size - len(hand)))
        hand.sort()
    piles = [_take(cards, player.pile_size) for player in view.players]
    stock = _take(cards, view.stock_size)
    game = LastCard(view.rules, view.names, chance, hands, piles, stock, discards, memory)
    game.named = view.named
    game.clockwise = view.clockwise
    game.passes = view.passes
    game.turns = view.turns
    game.catchers = view.catchers
    game.past_rounds = view.past_rounds
    return game


def _take(cards: list[Card], count: int) -> list[Card]:
    return [cards.pop() for _ in range(count)]

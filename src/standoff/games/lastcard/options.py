# Hot: mypyc may compile this module, so it must define no Struct.
"""Every play that a hand allows. Each move is made once, and reused ever after."""

from functools import cache
from itertools import permutations
from typing import Final

from standoff.engine.records import Move, Seat
from standoff.games.lastcard.data import AIMED, MAX_PLAYERS, RANK, SUITS, SWAP, WILD, Card, Suit
from standoff.games.lastcard.matching import MATES
from standoff.games.lastcard.moves import Play, in_order
from standoff.games.lastcard.state import LastCard


class _Ways:
    """One play. If it leaves one card, it can be made with the call or without it."""

    def __init__(self, cards: tuple[Card, ...], suit: Suit | None, target: Seat | None) -> None:
        self.silent: Final[Move] = Play(cards, suit, target)
        self.calling: Final[Move] = Play(cards, suit, target, True)
        self.size: Final = len(cards)

    def offer(self, moves: list[Move], left: int) -> None:
        if left == 1:
            moves.append(self.calling)
        moves.append(self.silent)


class _Uses:
    """What can be done with a card by itself."""

    def __init__(self, card: Card) -> None:
        rank, targets = RANK[card], range(MAX_PLAYERS)
        self.mates: Final[frozenset[Card]] = MATES.get(card, frozenset())
        self.swaps: Final[bool] = rank == SWAP
        self.plain: Final = _Ways((card,), None, None)
        self.naming: Final = [_Ways((card,), suit, None) for suit in SUITS if rank in WILD]
        self.aimed: Final = [_Ways((card,), None, target) for target in targets if rank in AIMED]


_USES: Final = {card: _Uses(card) for card in RANK}


def plays(game: LastCard, seat: Seat, taken: Card | None) -> list[Move]:
    """`taken` came off the discard pile in this turn, and so stays in the hand."""
    hand = game.hands[seat]
    held = len(hand)
    if taken is not None:
        hand = hand.copy()
        hand.remove(taken)
    playable = game.playable()
    moves: list[Move] = []
    for at, card in enumerate(hand):
        # House rules can put twins in the deck, and a sorted hand has them side by side.
        if card not in playable or (at > 0 and card == hand[at - 1]):
            continue
        uses = _USES[card]
        # The winning card has no effect, so it asks for no choice.
        if held > 1 and uses.naming:
            for ways in uses.naming:
                ways.offer(moves, held - 1)
        elif held > 1 and uses.aimed:
            for target, other in enumerate(game.hands):
                if target != seat:
                    uses.aimed[target].offer(moves, len(other) if uses.swaps else held - 1)
        else:
            _offer_sets(moves, hand, at, uses.mates, held)
            uses.plain.offer(moves, held - 1)
    return moves


def _offer_sets(
    moves: list[Move], hand: list[Card], at: int, mates: frozenset[Card], held: int
) -> None:
    """A sorted hand has the cards of a number side by side, too."""
    start, end = at, at + 1
    while start > 0 and hand[start - 1] in mates:
        start -= 1
    while end < len(hand) and hand[end] in mates:
        end += 1
    if end - start > 1:
        for ways in _sets(hand[at], tuple(hand[start:end])):
            ways.offer(moves, held - ways.size)


@cache
def _sets(first: Card, alike: tuple[Card, ...]) -> list[_Ways]:
    """Every way to lay `first` and then some of the others, the biggest sets first."""
    mates = [card for card in alike if card != first]
    sets = [
        (first, *rest) for size in range(len(mates), 0, -1) for rest in permutations(mates, size)
    ]
    return [_Ways(cards, None, None) for cards in sets if cards == in_order(cards)]

# Hot: mypyc may compile this module, so it must define no Struct.
"""Every play that a hand allows. Each move is made once, and reused ever after."""

from functools import cache
from itertools import permutations

from standoff.engine.records import Move, Seat
from standoff.games.lastcard.data import BANDIT, RANK, REVERSE, SUITS, SWAP, Card, Suit
from standoff.games.lastcard.matching import MATES
from standoff.games.lastcard.moves import Play, in_order
from standoff.games.lastcard.state import LastCard


def plays(game: LastCard, seat: Seat, taken: Card | None) -> list[Move]:
    """`taken` came off the discard pile in this turn, and so stays in the hand."""
    held = len(game.hands[seat])
    hand = game.hands[seat]
    if taken is not None:
        hand = hand.copy()
        hand.remove(taken)
    playable = game.playable()
    moves: list[Move] = []
    previous = ""
    for card in hand:
        # House rules can put twins in the deck, and a sorted hand has them side by side.
        if card in playable and card != previous:
            previous = card
            if card not in MATES:
                moves.extend(_special_plays(game, seat, card))
            elif MATES[card].isdisjoint(hand):
                moves.extend(_sets(card, (), held))
            else:
                mates = MATES[card]
                moves.extend(_sets(card, tuple([one for one in hand if one in mates]), held))
    return moves


def _special_plays(game: LastCard, seat: Seat, card: Card) -> list[Move]:
    rank, left = RANK[card], len(game.hands[seat]) - 1
    # The winning card has no effect, so it asks for no choice.
    if left == 0 or rank == REVERSE:
        return _ways((card,), None, None, left == 1)
    if rank not in (BANDIT, SWAP):
        return _namings(card, left == 1)
    moves: list[Move] = []
    for target, hand in enumerate(game.hands):
        if target != seat:
            moves.extend(_ways((card,), None, target, (len(hand) if rank == SWAP else left) == 1))
    return moves


@cache
def _sets(first: Card, mates: tuple[Card, ...], held: int) -> list[Move]:
    """Every way to lay `first` and some of its mates, the biggest sets first."""
    moves: list[Move] = []
    for size in range(len(mates), -1, -1):
        for rest in permutations(mates, size):
            cards = (first, *rest)
            if cards == in_order(cards):
                moves.extend(_ways(cards, None, None, held - len(cards) == 1))
    return moves


@cache
def _namings(card: Card, leaves_one: bool) -> list[Move]:
    return [move for suit in SUITS for move in _ways((card,), suit, None, leaves_one)]


@cache
def _ways(
    cards: tuple[Card, ...], suit: Suit | None, target: Seat | None, leaves_one: bool
) -> list[Move]:
    """A play that leaves one card can be made with the call, or without it."""
    silent = Play(cards, suit, target)
    return [Play(cards, suit, target, True), silent] if leaves_one else [silent]

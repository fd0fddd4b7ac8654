# Hot: mypyc may compile this module, so it must define no Struct.
"""Every play that a hand allows. Each move is made once, and reused ever after."""

from itertools import permutations
from typing import Final

from standoff.engine.records import Move, Seat
from standoff.games.lastcard.model.data import (
    AIMED,
    MAX_PLAYERS,
    RANK,
    SUITS,
    SWAP,
    WILD,
    Card,
    Suit,
)
from standoff.games.lastcard.model.matching import MATES, every_following
from standoff.games.lastcard.model.moves import Play, in_order
from standoff.games.lastcard.model.state import LastCard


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
    """What can be done with a card."""

    def __init__(self, card: Card) -> None:
        rank, targets = RANK[card], range(MAX_PLAYERS)
        self.swaps: Final[bool] = rank == SWAP
        self.naming: Final = [_Ways((card,), suit, None) for suit in SUITS if rank in WILD]
        self.aimed: Final = [_Ways((card,), None, target) for target in targets if rank in AIMED]
        # Each mate has a bit, and `sets` has an entry for each choice of them.
        mates = sorted(MATES.get(card, frozenset()))
        self.bits: Final = {mate: 1 << place for place, mate in enumerate(mates)}
        self.sets: Final = [
            _sets(card, [mate for place, mate in enumerate(mates) if held >> place & 1])
            for held in range(1 << len(mates))
        ]

    def mates_held(self, hand: list[Card], at: int) -> int:
        """As bits. A sorted hand has them on either side of the card."""
        held, before, after = 0, at - 1, at + 1
        while before >= 0 and hand[before] in self.bits:
            held |= self.bits[hand[before]]
            before -= 1
        while after < len(hand) and hand[after] in self.bits:
            held |= self.bits[hand[after]]
            after += 1
        return held


def _sets(first: Card, mates: list[Card]) -> list[_Ways]:
    """Every way to lay `first` and then some of its mates, the biggest sets first."""
    sets = [
        (first, *rest) for size in range(len(mates), -1, -1) for rest in permutations(mates, size)
    ]
    return [_Ways(cards, None, None) for cards in sets if cards == in_order(cards)]


_USES: Final = {card: _Uses(card) for card in RANK}
_USES_OF: Final = {cards: {card: _USES[card] for card in cards} for cards in every_following()}


def plays(game: LastCard, seat: Seat, taken: Card | None) -> list[Move]:
    """`taken` came off the discard pile in this turn, and so stays in the hand, with any twin."""
    hand = game.hands[seat]
    held = len(hand)
    if taken is not None:
        hand = [card for card in hand if card != taken]
    playable = _USES_OF[game.playable()]
    moves: list[Move] = []
    previous: _Uses | None = None
    for at, card in enumerate(hand):
        uses = playable.get(card)
        # House rules can put twins in the deck, and a sorted hand has them side by side.
        if uses is None or uses is previous:
            continue
        previous = uses
        # The winning card has no effect, so it asks for no choice.
        if held > 1 and uses.naming:
            for ways in uses.naming:
                ways.offer(moves, held - 1)
        elif held > 1 and uses.aimed:
            for target, other in enumerate(game.hands):
                if target != seat:
                    uses.aimed[target].offer(moves, len(other) if uses.swaps else held - 1)
        else:
            for ways in uses.sets[uses.mates_held(hand, at)]:
                ways.offer(moves, held - ways.size)
    return moves

# Hot: mypyc may compile this module, so it must define no Struct.
"""Generates the legal plays of a hand. Every move is built once, at import, and reused."""

from itertools import permutations
from typing import Final

from standoff.engine.model import Move, Seat
from standoff.games.lastcard.model import data
from standoff.games.lastcard.model.data import AIMED, RANK, SUITS, WILD, Card, Suit
from standoff.games.lastcard.model.matching import SAME_NUMBER, all_follower_sets
from standoff.games.lastcard.model.moves import Play, canonical_order
from standoff.games.lastcard.model.state import LastCard


class _PlayVariants:
    """One play, with and without the call of "Last Card"."""

    def __init__(self, cards: tuple[Card, ...], suit: Suit | None, target: Seat | None) -> None:
        self.silent: Final[Move] = Play(cards, suit, target)
        self.calling: Final[Move] = Play(cards, suit, target, True)
        self.size: Final = len(cards)

    def add_to(self, moves: list[Move], left: int) -> None:
        if left == 1:
            moves.append(self.calling)
        moves.append(self.silent)


class _CardPlays:
    """Every play that starts with one card."""

    def __init__(self, card: Card) -> None:
        rank, targets = RANK[card], range(data.MAX_PLAYERS)
        self.swaps: Final[bool] = rank == data.SWAP
        self.naming: Final = [_PlayVariants((card,), suit, None) for suit in SUITS if rank in WILD]
        self.aimed: Final = [
            _PlayVariants((card,), None, target) for target in targets if rank in AIMED
        ]
        # Each card of the same number (a mate) has a bit. `sets` is indexed by those that are held.
        mates = sorted(SAME_NUMBER.get(card, frozenset()))
        self.bits: Final = {mate: 1 << place for place, mate in enumerate(mates)}
        self.sets: Final = [
            _sets(card, [mate for place, mate in enumerate(mates) if held >> place & 1])
            for held in range(1 << len(mates))
        ]

    def mates_held(self, hand: list[Card], at: int) -> int:
        """A bitmask of the cards of the same number. A sorted hand has them side by side."""
        held, before, after = 0, at - 1, at + 1
        while before >= 0 and hand[before] in self.bits:
            held |= self.bits[hand[before]]
            before -= 1
        while after < len(hand) and hand[after] in self.bits:
            held |= self.bits[hand[after]]
            after += 1
        return held


def _sets(first: Card, mates: list[Card]) -> list[_PlayVariants]:
    """Every way to lay `first` and then some of its mates, the biggest sets first."""
    sets = [
        (first, *rest) for size in range(len(mates), -1, -1) for rest in permutations(mates, size)
    ]
    return [_PlayVariants(cards, None, None) for cards in sets if cards == canonical_order(cards)]


_CARD_PLAYS: Final = {card: _CardPlays(card) for card in RANK}
_PLAYS_BY_FOLLOWERS: Final = {
    cards: {card: _CARD_PLAYS[card] for card in cards} for cards in all_follower_sets()
}


def plays(game: LastCard, seat: Seat, taken: Card | None) -> list[Move]:
    """`taken` came off the discard pile this turn, so neither it nor a duplicate may be played."""
    hand = game.hands[seat]
    held = len(hand)
    if taken is not None:
        hand = [card for card in hand if card != taken]
    playable = _PLAYS_BY_FOLLOWERS[game.playable()]
    moves: list[Move] = []
    previous: _CardPlays | None = None
    for at, card in enumerate(hand):
        card_plays = playable.get(card)
        # House rules can put duplicates in the deck, and a sorted hand has them side by side.
        if card_plays is None or card_plays is previous:
            continue
        previous = card_plays
        # The winning card has no effect, so it asks for no choice.
        if held > 1 and card_plays.naming:
            for variants in card_plays.naming:
                variants.add_to(moves, held - 1)
        elif held > 1 and card_plays.aimed:
            for target, other in enumerate(game.hands):
                if target != seat:
                    card_plays.aimed[target].add_to(
                        moves, len(other) if card_plays.swaps else held - 1
                    )
        else:
            for variants in card_plays.sets[card_plays.mates_held(hand, at)]:
                variants.add_to(moves, held - variants.size)
    return moves

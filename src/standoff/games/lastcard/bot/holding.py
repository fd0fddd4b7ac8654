# Hot: mypyc may compile this module, so it must define no Struct.
"""A hand summed up once, so that bots can judge each play without going through it again."""

from typing import Final

from standoff.games.lastcard.model.data import (
    BANDIT,
    JACK,
    NUMBER,
    OUTLAW,
    RANK,
    REVERSE,
    SUIT,
    SUITS,
    SWAP,
    WILD,
    Card,
)

TURN: Final = 100
"""A burden is about how long cards take to shed, in hundredths of a turn. A set goes in one."""
# A wild card costs a turn to play, like any other, but saves the draws of being stuck.
_BURDEN: Final = {JACK: 35, OUTLAW: 20, BANDIT: 95, SWAP: 90, REVERSE: 115}
SUIT_BIT: Final = {suit: 1 << place for place, suit in enumerate(SUITS)}


class Face:
    def __init__(self, card: Card) -> None:
        self.card: Final = card
        self.rank: Final[str] = RANK[card]
        self.number_bit: Final[int] = 1 << NUMBER[card] if card in NUMBER else 0
        self.suit_bit: Final[int] = 0 if self.rank in WILD else SUIT_BIT[SUIT[card]]
        self.burden: Final = _BURDEN.get(self.rank, TURN)


FACES: Final = {card: Face(card) for card in RANK}


class Holding:
    def __init__(self, hand: list[Card]) -> None:
        faces = [FACES[card] for card in hand]
        numbers = suit_bits = suits = burden = plays = 0
        for face in faces:
            if face.suit_bit and not face.suit_bit & suit_bits:
                suit_bits |= face.suit_bit
                suits += 1
            if numbers & face.number_bit == 0:
                numbers |= face.number_bit
                burden += face.burden
                plays += 1
        self.faces: Final = faces
        self.numbers: Final = numbers  # as bits
        self.suits: Final = suits  # how many, not counting wild cards
        self.burden: Final = burden
        self.plays: Final = plays  # the fewest that would shed it all

    def alike(self, face: Face) -> int:
        """How many cards are of its number or, if it has none, are the very same card."""
        return sum(one is face or one.number_bit & face.number_bit != 0 for one in self.faces)

    def of_suit(self, suit_bit: int) -> int:
        return sum(face.suit_bit == suit_bit for face in self.faces)

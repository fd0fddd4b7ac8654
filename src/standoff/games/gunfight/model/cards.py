# Hot: mypyc may compile this module, so it must define no Struct.
"""The poker deck. A card is its rank and suit, such as "10H", or the Joker."""

from __future__ import annotations

from typing import Final

JOKER: Final = "Joker"
_RANKS: Final = {
    **{str(number): str(number) for number in range(2, 11)},
    "J": "jack",
    "Q": "queen",
    "K": "king",
    "A": "ace",
}
_SUITS: Final = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

PACK: Final = (*[rank + suit for rank in _RANKS for suit in _SUITS], JOKER)
"""From the lowest to the highest."""
VALUE: Final = {card: place for place, card in enumerate(PACK)}
ACE: Final = 14


def rank_of(card: str) -> int:
    return VALUE[card] // 4 + 2


def card_name(card: str) -> str:
    return "the Joker" if card == JOKER else f"the {_RANKS[card[:-1]]} of {_SUITS[card[-1]]}"


def sorted_cards(cards: list[str]) -> list[str]:
    return sorted(cards, key=lambda card: VALUE[card])


class Cards:
    """Where each card is. The deck has no order: a card is picked by chance when it is drawn."""

    def __init__(self, deck: list[str], hands: list[list[str]]) -> None:
        self.deck = deck
        self.hands = hands  # each from the lowest card to the highest
        self.played: list[str] = []  # discards, face up
        self.unplayed: list[str] = []  # discards, face down
        self.groups: dict[int, str] = {}  # the lawmen's and the zombies', face up
        self.fuses: dict[int, str] = {}  # face down, by the charge's number
        self.countdown = ACE

    def copy(self) -> Cards:
        clone = Cards(self.deck.copy(), [hand.copy() for hand in self.hands])
        clone.played = self.played.copy()
        clone.unplayed = self.unplayed.copy()
        clone.groups = self.groups.copy()
        clone.fuses = self.fuses.copy()
        clone.countdown = self.countdown
        return clone

    def best(self, seat: int) -> str | None:
        """The seat's highest card other than the Joker, which the countdown never calls."""
        for card in reversed(self.hands[seat]):
            if card != JOKER:
                return card
        return None

    def joker_holder(self) -> int | None:
        for seat, hand in enumerate(self.hands):
            if hand and hand[-1] == JOKER:
                return seat
        return None

    def play(self, seat: int, card: str) -> None:
        self.hands[seat].remove(card)
        self.call(card)

    def call(self, card: str) -> None:
        self.played.append(card)
        self.countdown = min(self.countdown, rank_of(card))

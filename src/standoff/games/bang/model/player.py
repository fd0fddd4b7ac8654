# Hot: mypyc may compile this module, so it must define no Struct.
"""One player of bang: their role, character, lives and cards."""

from __future__ import annotations

from collections import Counter
from typing import Final

from standoff.games.bang.model import data
from standoff.games.bang.model.data import GUN_RANGE, HORSES, Card, Character, Role
from standoff.games.bang.model.moves import Held

NO_CHARACTER: Final = ""
"""The character of a player who has yet to pick one."""


def share_a_slot(one: Card, other: Card, two_horses: bool) -> bool:
    """Whether a player may have only one of these two permanents in play."""
    if one in HORSES and other in HORSES and not two_horses:
        return True
    return one == other or (one in GUN_RANGE and other in GUN_RANGE)


class Player:
    def __init__(
        self,
        role: Role,
        character: Character,
        pick: int,
        life: int,
        max_life: int,
        hand: list[Card],
        floats: list[Card],
        in_play: list[Card],
    ) -> None:
        self.role = role
        self.character = character
        self.pick = pick  # place in the draft from 1, or 0 if there was none
        self.life = life
        self.max_life = max_life
        self.hand = hand
        self.floats = floats
        self.in_play = in_play

    def copy(self) -> Player:
        return Player(
            self.role,
            self.character,
            self.pick,
            self.life,
            self.max_life,
            self.hand.copy(),
            self.floats.copy(),
            self.in_play.copy(),
        )

    def held(self) -> int:
        """Floats count as cards in hand."""
        return len(self.hand) + len(self.floats)

    def range(self) -> int:
        for card in self.in_play:
            if card in GUN_RANGE:
                return GUN_RANGE[card]
        return 1

    def distance_bonus(self) -> int:
        """How much nearer this player sees everyone."""
        return (1 if data.HORSE_MINUS in self.in_play else 0) + (
            1 if self.character == data.DOOLAN else 0
        )

    def shoots_freely(self) -> bool:
        return self.character == data.KID or data.VOLCANIC in self.in_play

    def card_in_slot(self, card: Card, two_horses: bool) -> Card | None:
        """The permanent that has this card's place."""
        for old in self.in_play:
            if share_a_slot(old, card, two_horses):
                return old
        return None

    def holds(self, place: str, card: Card | None) -> bool:
        """Whether that card is in the hand, or floats. None stands for any card."""
        cards = self.floats if place == data.FLOATING else self.hand
        return len(cards) > 0 if card is None else card in cards

    def lacks(self, *cards: Held) -> str | None:
        """The refusal, if the player does not hold all these cards."""
        for held, wanted in Counter(cards).items():
            have = (self.floats if held.floating else self.hand).count(held.card)
            if have < wanted:
                where = "" if held.floating else " in your hand"
                return f"You have {f'only {have}' if have else 'no'} {held}{where}."
        return None

    def held_cards(self) -> list[Held]:
        """In the order that `moves.in_order` gives."""
        hand = [Held(card) for card in sorted(self.hand)]
        return hand + [Held(card, True) for card in sorted(self.floats)]

    def can_use(self, card: Card, wanted: Card, twin: Card) -> bool:
        """Janet may use the `twin` of the card that is `wanted`."""
        return card == wanted or (card == twin and self.character == data.JANET)


def pairs(cards: list[Held]) -> list[tuple[Held, ...]]:
    """The different pairs of cards in a sorted list."""
    found: list[tuple[Held, ...]] = []
    for first in range(len(cards)):
        if first == 0 or cards[first] != cards[first - 1]:
            for second in range(first + 1, len(cards)):
                if second == first + 1 or cards[second] != cards[second - 1]:
                    found.append((cards[first], cards[second]))
    return found

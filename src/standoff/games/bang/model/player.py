# Hot: mypyc may compile this module, so it must define no Struct.
"""One player of bang: their role, character, lives and cards."""

from __future__ import annotations

from collections import Counter
from typing import Final

from standoff.games.bang.model.box import Kit
from standoff.games.bang.model.moves import Held
from standoff.games.bang.model.terms import FLOATING, Card, Character, Role

NO_CHARACTER: Final = ""
"""The character of a player who has yet to pick one."""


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
        kit: Kit,
    ) -> None:
        self.role = role
        self.character = character
        self.pick = pick  # place in the draft from 1, or 0 if there was none
        self.life = life
        self.max_life = max_life
        self.hand = hand
        self.floats = floats
        self.in_play = in_play
        self.kit = kit  # of the character and the cards in play: `Bang.refit` keeps it true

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
            self.kit,
        )

    def held(self) -> int:
        """Floats count as cards in hand."""
        return len(self.hand) + len(self.floats)

    def hand_limit(self) -> int:
        # At 0, a player who refills an empty hand would discard for ever.
        return max(1, self.life + self.kit.extra_hand)

    def range(self) -> int:
        return max(1, self.kit.range)

    def holds(self, place: str, card: Card | None) -> bool:
        """Whether that card is in the hand, or floats. None stands for any card."""
        cards = self.floats if place == FLOATING else self.hand
        return len(cards) > 0 if card is None else card in cards

    def lacks(self, *cards: Held) -> str | None:
        """The refusal, if the player does not hold all these cards."""
        for held, wanted in Counter(cards).items():
            have = (self.floats if held.floating else self.hand).count(held.card)
            if have < wanted:
                where = "" if held.floating else " in your hand"
                return f"You have {f'only {have}' if have else 'no'} {held}{where}."
        return None


def choices_of(cards: list[Held], size: int) -> list[tuple[Held, ...]]:
    """The different ways to take one or two cards from a sorted list."""
    found: list[tuple[Held, ...]] = []
    for first in range(len(cards)):
        if first == 0 or cards[first] is not cards[first - 1]:
            if size == 1:
                found.append((cards[first],))
                continue
            for second in range(first + 1, len(cards)):
                if second == first + 1 or cards[second] is not cards[second - 1]:
                    found.append((cards[first], cards[second]))
    return found

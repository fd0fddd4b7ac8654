# Hot: mypyc may compile this module, so it must define no Struct.
"""The state of a lastcard game, and the basic moves of cards between piles."""

from __future__ import annotations

from typing import Final

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.model import Result, Seat
from standoff.engine.piles import remove_card
from standoff.engine.state import State
from standoff.games.lastcard.model import events
from standoff.games.lastcard.model.data import DATA, NUMBER, Card, Suit
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.matching import followers
from standoff.games.lastcard.model.position import Position
from standoff.games.lastcard.model.score import Round, wins

PILE_SIZE: Final[int] = DATA.pile_size


class LastCard(State):
    """In every pile, the top card is the last."""

    def __init__(
        self, rules: Rules, names: tuple[str, ...], chance: Chance, source: LastCard | Position
    ) -> None:
        """A copy of the pieces of `source`, with no steps yet."""
        State.__init__(self, names, rules.cap, chance)
        self.rules = rules
        self.hands: list[list[Card]] = [hand.copy() for hand in source.hands]
        if not isinstance(source, LastCard):
            # Always sorted, or a swapped hand would tell which card was drawn when.
            for hand in self.hands:
                hand.sort()
        self.piles: list[list[Card]] = [pile.copy() for pile in source.piles]
        self.stock: list[Card] = source.stock.copy()
        self.discards: list[Card] = source.discards.copy()
        self.memory: Memory = Memory(len(names), source.known.copy())
        self.named: Suit | None = source.named  # by the wild card on top
        self.clockwise: bool = source.clockwise  # up the seat numbers
        self.passes: int = source.passes  # in a row
        self.turns: int = source.turns  # that have been taken in this round
        self.catchers: tuple[Seat, ...] = source.catchers  # who have yet to answer a missed call
        self.past_rounds: tuple[Round, ...] = source.past_rounds

    @property
    def known(self) -> list[tuple[Card, ...]]:
        """The memory, as `Position` stores it."""
        return self.memory.known

    def copy(self) -> LastCard:
        clone = LastCard(self.rules, self.names, self.chance, self)
        clone.copy_progress(self)
        return clone

    def end(self, result: Result) -> None:
        self.result = result
        if self.log is not None:
            self.tell(events.Ended, result.winners, max(wins(self.past_rounds, len(self.names))))

    def after(self, seat: Seat) -> Seat:
        return (seat + (1 if self.clockwise else -1)) % len(self.hands)

    def playable(self) -> frozenset[Card]:
        return followers(self.discards[-1], self.named, self.rules.neighbours)

    # Drawing

    def can_draw(self, seat: Seat) -> bool:
        return len(self.discards) > 1 or len(self.stock) > 0 or len(self.piles[seat]) > 0

    def draw(self, seat: Seat, count: int, cause: str) -> None:
        """Draws as many of `count` cards as there are."""
        hand = self.hands[seat]
        held = len(hand)
        while len(hand) < held + count and self.can_draw(seat):
            hand.append(self.take_from_pile(seat))
        if self.log is not None and count > 0:
            cards = hand[held:]
            secret = events.Drew(seat, len(cards), tuple(cards), cause)
            self.confide((seat,), secret, events.Drew(seat, len(cards), None, cause))
        hand.sort()

    def take_from_pile(self, seat: Seat) -> Card:
        """Takes the top card off a player's pile, which is refilled first if it is empty."""
        if not self.piles[seat]:
            self._refill(seat)
        return self.piles[seat].pop()

    def _refill(self, seat: Seat) -> None:
        if len(self.stock) < PILE_SIZE and len(self.discards) > 1:
            self.tell(events.Reshuffled, len(self.discards) - 1)
            self.stock = self.shuffled("deck", self.discards[:-1]) + self.stock
            self.discards = self.discards[-1:]
        self.piles[seat] = self.stock[-PILE_SIZE:]
        self.stock = self.stock[:-PILE_SIZE]
        self.tell(events.Refilled, seat, len(self.piles[seat]))

    # The discard pile

    def can_take(self) -> bool:
        return len(self.discards) > 1 and (self.discards[-1] in NUMBER or self.rules.take_specials)

    def take(self, seat: Seat) -> Card:
        card = self.discards.pop()
        self.named = None
        self.hands[seat].append(card)
        self.hands[seat].sort()
        self.memory.all_learn(seat, [card])
        if self.log is not None:
            self.tell(events.Took, seat, card, self.discards[-1])
        return card

    def discard(self, seat: Seat, card: Card) -> None:
        remove_card(self.hands[seat], card)
        self.memory.remove_seen(seat, card)
        self.discards.append(card)

    def swap(self, seat: Seat, target: Seat) -> None:
        hands = self.hands
        self.memory.trade(seat, target, hands[seat], hands[target])
        hands[seat], hands[target] = hands[target], hands[seat]
        if self.log is not None:
            self.tell(events.Swapped, seat, target)
            for trader in (seat, target):
                self.confide((trader,), events.Received(trader, tuple(hands[trader])))

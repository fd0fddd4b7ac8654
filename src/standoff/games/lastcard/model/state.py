# Hot: mypyc may compile this module, so it must define no Struct.
"""The state of a lastcard game, and the basic moves of cards between piles."""

from __future__ import annotations

from collections import Counter

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.model import Result, Seat
from standoff.engine.piles import remove_card
from standoff.engine.state import State
from standoff.games.lastcard.model import events
from standoff.games.lastcard.model.deck import CardType, Deck, deck_of
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.moves import Card, Suit
from standoff.games.lastcard.model.position import Position
from standoff.games.lastcard.model.score import Round, wins


class LastCard(State):
    """In every pile, the top card is the last."""

    def __init__(
        self, rules: Rules, names: tuple[str, ...], chance: Chance, source: LastCard | Position
    ) -> None:
        """A copy of the pieces of `source`, with no steps yet."""
        State.__init__(self, names, rules.cap, chance)
        self.rules = rules
        if isinstance(source, LastCard):
            deck, hands = source.deck, [hand.copy() for hand in source.hands]
        else:
            deck = deck_of(rules)
            # Always in order, or a swapped hand would tell which card was drawn when.
            hands = [deck.order.arrange(hand) for hand in source.hands]
        self.deck: Deck = deck
        self.hands: list[list[Card]] = hands
        self.piles: list[list[Card]] = [pile.copy() for pile in source.piles]
        self.stock: list[Card] = source.stock.copy()
        self.discards: list[Card] = source.discards.copy()
        self.memory: Memory = Memory(len(names), source.known.copy())
        self.named: Suit | None = source.named  # by the card on top
        self.clockwise: bool = source.clockwise  # up the seat numbers
        self.passes: int = source.passes  # in a row
        self.turns: int = source.turns  # that have been taken in this round
        self.catchers: tuple[Seat, ...] = source.catchers  # who have yet to answer a missed call
        self.past_rounds: tuple[Round, ...] = source.past_rounds
        self.owed: int = source.owed  # a stacked penalty, by whoever plays next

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

    def top(self) -> CardType:
        return self.deck.types[self.discards[-1]]

    def can_follow(self, cards: list[Card]) -> bool:
        shown = self.deck.shown_by(self.top(), self.named)
        return any(self.deck.types[card].needs & shown for card in cards)

    # Drawing

    def can_draw(self, seat: Seat) -> bool:
        return len(self.discards) > 1 or len(self.stock) > 0 or len(self.piles[seat]) > 0

    def draw(self, seat: Seat, count: int, cause: str) -> None:
        """Draws as many of `count` cards as there are."""
        cards: list[Card] = []
        while len(cards) < count and self.can_draw(seat):
            card = self.take_from_pile(seat)
            self.deck.order.insert(self.hands[seat], card)
            cards.append(card)
        self.note_cards(seat, cards)
        if self.log is not None and count > 0:
            secret = events.Drew(seat, len(cards), tuple(cards), cause)
            self.confide((seat,), secret, events.Drew(seat, len(cards), None, cause))

    def note_cards(self, seat: Seat, cards: list[Card]) -> None:
        """The lab counts cards by kind."""
        if self.draws is not None:
            self.note_draws(seat, [self.deck.types[card].rank.kind for card in cards])

    def take_from_pile(self, seat: Seat) -> Card:
        """Takes the top card off a player's pile, which is refilled first if it is empty."""
        if not self.piles[seat]:
            self._refill(seat)
        return self.piles[seat].pop()

    def _refill(self, seat: Seat) -> None:
        size = self.deck.pile_size
        if len(self.stock) < size and len(self.discards) > 1:
            self.tell(events.Reshuffled, len(self.discards) - 1)
            self.stock = self.shuffled("deck", self.discards[:-1]) + self.stock
            self.discards = self.discards[-1:]
        self.piles[seat] = self.stock[-size:]
        self.stock = self.stock[:-size]
        self.tell(events.Refilled, seat, len(self.piles[seat]))

    # The discard pile

    def can_take(self) -> bool:
        return len(self.discards) > 1 and self.top().rank.can_be_taken

    def take(self, seat: Seat) -> Card:
        card = self.discards.pop()
        self.named = None
        self.deck.order.insert(self.hands[seat], card)
        self.memory.all_learn(seat, [card])
        if self.log is not None:
            self.tell(events.Took, seat, card, self.discards[-1])
        return card

    def discard(self, seat: Seat, card: Card) -> None:
        remove_card(self.hands[seat], card)
        self.memory.remove_seen(seat, card)
        self.discards.append(card)

    def shed(self, seat: Seat, suit: Suit) -> None:
        """Puts the hand's cards of a suit under the top discard, but never its last card."""
        hand = self.hands[seat]
        cards = [card for card in hand if self.deck.types[card].suit == suit][: len(hand) - 1]
        if cards:
            top = self.discards.pop()
            for card in cards:
                self.discard(seat, card)
            self.discards.append(top)
            self.tell(events.Shed, seat, tuple(cards))

    # Between hands

    def swap(self, seat: Seat, target: Seat) -> None:
        hands = self.hands
        self.memory.trade(seat, target, hands[seat], hands[target])
        hands[seat], hands[target] = hands[target], hands[seat]
        if self.log is not None:
            self.tell(events.Swapped, seat, target)
            for trader in (seat, target):
                self.confide((trader,), events.Received(trader, tuple(hands[trader])))

    def pass_hands(self) -> None:
        hands, before = self.hands.copy(), self.memory
        self.memory = Memory.blank(len(hands))
        for seat, hand in enumerate(hands):
            self.hands[self.after(seat)] = hand
            for viewer in self.everyone():
                known = hand if viewer == seat else list(before.recall(viewer, seat))
                self.memory.learn(viewer, self.after(seat), known)
        if self.log is not None:
            self.tell(events.HandsPassed, self.clockwise)
            for seat, hand in enumerate(self.hands):
                self.confide((seat,), events.Received(seat, tuple(hand)))

    def hand_over(self, seat: Seat, target: Seat, count: int) -> None:
        """Moves cards at random, but never a hand's last."""
        hand = self.hands[seat]
        cards: list[Card] = []
        while len(cards) < count and len(hand) > 1:
            card = hand.pop(self.roll("hand", len(hand)))
            self.deck.order.insert(self.hands[target], card)
            self.memory.remove_unseen(seat, card, target)
            self.memory.learn(seat, target, [card])
            cards.append(card)
        if self.log is not None and cards:
            secret = events.Handed(seat, target, len(cards), tuple(cards))
            self.confide((seat, target), secret, events.Handed(seat, target, len(cards), None))

    def show(self, seat: Seat, target: Seat | None) -> None:
        """Shows a hand to one player, or with None to everyone."""
        hand = self.hands[seat]
        for viewer in self.everyone():
            if target is None or viewer == target:
                new = Counter(hand) - Counter(self.memory.recall(viewer, seat))
                self.memory.learn(viewer, seat, list(new.elements()))
        if target is None:
            self.tell(events.Showed, seat, None, tuple(hand))
        elif self.log is not None:
            secret = events.Showed(seat, target, tuple(hand))
            self.confide((seat, target), secret, events.Showed(seat, target, None))

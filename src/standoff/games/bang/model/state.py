# Hot: mypyc may compile this module, so it must define no Struct.
"""The state of a bang game, and the basic operations on its cards and lives."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.model import Move, Result, Seat
from standoff.engine.piles import remove_card
from standoff.engine.ring import Ring
from standoff.engine.state import State
from standoff.engine.wording import join_words
from standoff.games.bang.model.box import Box, CardType
from standoff.games.bang.model.events import (
    Discarded,
    Drew,
    Ended,
    Healed,
    Refilled,
    Reshuffled,
    Spiralled,
)
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.moves import Heal, Held
from standoff.games.bang.model.player import Player, choices_of
from standoff.games.bang.model.terms import Card, Tag

if TYPE_CHECKING:
    from standoff.games.bang.model.position import Position
    from standoff.games.bang.model.view import BangView

MOST_RESHUFFLES: Final = 3
"""Within a turn. With few cards left to draw, two Stagecoaches could fetch each other for ever."""


class Bang(State):
    def __init__(
        self,
        rules: Rules,
        box: Box,
        names: tuple[str, ...],
        chance: Chance,
        players: list[Player],
        ring: Ring,
        memory: Memory | None,
        source: Bang | Position | BangView,
    ) -> None:
        """The piles and counters are copied from `source`."""
        State.__init__(self, names, rules.cap, chance)
        self.rules = rules
        self.box = box
        self.sundown: int = rules.sundown  # cached as an int, since every turn reads it
        self.players = players
        # A dying player has no life, and is still among the living.
        self.ring = ring
        self.living = ring.seats
        # How often each seat has attacked or helped each other: [seat * players + target].
        self.attacks: list[int] = list(source.attacks) or [0] * (len(names) * len(names))
        self.favours: list[int] = list(source.favours) or [0] * (len(names) * len(names))
        self.memory = memory  # None while hands are open
        self.deck: list[Card] = list(source.deck or ())  # the top card first
        self.discards: list[Card] = list(source.discards)
        self.turn: Seat | None = source.turn
        self.turns: int = source.turns
        self.reshuffles: int = source.reshuffles  # forced by draws in this turn
        self.used: tuple[str, ...] = source.used  # abilities, in this turn
        self.extra_shots: int = source.extra_shots

    def copy(self) -> Bang:
        players = [player.copy() for player in self.players]
        memory = None if self.memory is None else self.memory.copy()
        twin = Bang(self.rules, self.box, self.names, self.chance, players, self.ring, memory, self)
        twin.copy_progress(self)
        return twin

    @property
    def known(self) -> list[tuple[Card, ...]]:
        """The memory, as `Position` stores it."""
        return [] if self.memory is None else self.memory.known

    def end(self, result: Result) -> None:
        self.result = result
        side = self.players[result.winners[0]].role if result.finished else None
        is_endless = not result.finished and self.decisions < self.cap
        self.tell(Spiralled if is_endless else Ended, side, result.winners)

    # Healing out of turn

    def extras(self, seat: Seat) -> list[Move]:
        if self.rules.ketchum == "own_turn" or not self.waiting or seat in self.waiting:
            return []
        return self.heal_options(seat)

    def refusal(self, seat: Seat, move: Move) -> str | None:
        if type(move) is Heal and self.result is None and seat not in self.waiting:
            return self.heal_refusal(seat, move.cards, is_interrupting=True)
        return super().refusal(seat, move)

    def play(self, seat: Seat, move: Move, pause: type | None = None) -> None:
        if type(move) is Heal and move in self.extras(seat):
            self.decisions += 1
            self.heal_with(seat, move.cards)
            self.settle(pause)
        else:
            super().play(seat, move, pause)

    # Seats

    def others(self, seat: Seat) -> tuple[Seat, ...]:
        """The other living players, starting on this one's left."""
        return self.ring.others[seat]

    def is_alive(self, seat: Seat) -> bool:
        """It is quicker than `living`, and differs only while that player is asked about dying."""
        return self.players[seat].life > 0

    def eliminate(self, seat: Seat) -> None:
        self.ring = self.ring.without(seat)
        self.living = self.ring.seats
        self.note_exit(seat)

    def distance(self, seat: Seat, target: Seat) -> int:
        apart = self.ring.distance[seat][target]
        return max(1, apart + self.players[target].kit.further - self.players[seat].kit.closer)

    def within(self, seat: Seat, reach: int) -> list[Seat]:
        """The players at a `distance` of `reach` or less, in one quick pass."""
        reach += self.players[seat].kit.closer
        targets: list[Seat] = []
        for left, target in enumerate(self.others(seat)):
            apart = min(left + 1, len(self.living) - left - 1)
            if apart + self.players[target].kit.further <= reach:
                targets.append(target)
        return targets

    def may_fire(self, seat: Seat, fired: bool) -> bool:
        """Whether the limit on Shoots allows one more."""
        kit = self.players[seat].kit
        return not fired or kit.unlimited_shots or self.extra_shots < kit.extra_shots

    def count_attack(self, seat: Seat, target: Seat) -> None:
        self.attacks[seat * len(self.players) + target] += 1

    def count_favour(self, seat: Seat, target: Seat) -> None:
        self.favours[seat * len(self.players) + target] += 1

    # Cards

    def reshuffle(self) -> None:
        """The discards go underneath, so that an order already published stays true."""
        if self.discards:
            self.tell(Reshuffled, len(self.discards))
            self.deck += self.shuffled("deck", self.discards)
            self.discards = []

    def top_cards(self, count: int) -> list[Card]:
        """Takes them off the deck. There may be fewer."""
        if len(self.deck) < count and self.discards and self.reshuffles < MOST_RESHUFFLES:
            self.reshuffles += 1
            self.reshuffle()
        cards = self.deck[:count]
        del self.deck[:count]
        return cards

    def draw(self, seat: Seat, count: int, cause: str, event: type[Drew] = Drew) -> None:
        cards = self.top_cards(count)
        self.note_draws(seat, cards)
        # The deck's order is only published after the deal.
        if self.memory is None or (self.rules.deck == "open" and cause != "deal"):
            self.receive_openly(seat, cards)
            if self.log is not None:
                self.tell(event, seat, len(cards), tuple(cards), cause)
        else:
            self.players[seat].hand += cards
            if self.log is not None:
                secret = event(seat, len(cards), tuple(cards), cause)
                self.confide((seat,), secret, event(seat, len(cards), None, cause))

    def refills(self, seat: Seat) -> bool:
        """Whether this player's hand is empty, and is due cards at once."""
        player = self.players[seat]
        return player.kit.refill > 0 and player.held() == 0 and self.box.refills_at_once

    def fill_empty_hand(self, seat: Seat) -> None:
        """It is called whenever a player has lost a held card."""
        if self.refills(seat):
            self.refill(seat)

    def refill(self, seat: Seat) -> None:
        kit = self.players[seat].kit
        self.draw(seat, kit.refill, kit.refill_source, Refilled)

    def held_cards(self, seat: Seat) -> list[Held]:
        """In the order that `Box.in_order` gives."""
        player, box = self.players[seat], self.box
        hand = [box.cards[card].held for card in box.in_rank(player.hand)]
        return hand + [box.cards[card].floating for card in box.in_rank(player.floats)]

    def count_usable(self, seat: Seat, cards: list[Card], tag: Tag) -> int:
        kit, count = self.players[seat].kit, 0
        for card in cards:
            if kit.can_use(self.box.cards[card], tag):
                count += 1
        return count

    def receive_openly(self, seat: Seat, cards: list[Card]) -> None:
        self.players[seat].hand += cards
        if self.memory is not None:
            self.memory.all_learn(seat, cards)

    def remove_from_hand(self, seat: Seat, card: Card) -> None:
        """Takes a card out of a hand, face up."""
        remove_card(self.players[seat].hand, card)
        if self.memory is not None:
            self.memory.remove_seen(seat, card)

    def spend(self, seat: Seat, cards: tuple[Held, ...]) -> None:
        """Moves held cards to the discard pile."""
        for held in cards:
            if held.floating:
                self.players[seat].floats.remove(held.card)
            else:
                self.remove_from_hand(seat, held.card)
            self.discards.append(held.card)

    def discard(self, seat: Seat, cards: tuple[Held, ...], cause: str) -> None:
        self.spend(seat, cards)
        self.tell(Discarded, seat, cards, cause)

    def discard_everything(self, seat: Seat, cause: str) -> None:
        player = self.players[seat]
        # Sorted, since the order of a hand would tell which card was drawn when.
        hand = self.box.in_rank(player.hand)
        for card in hand:
            self.remove_from_hand(seat, card)
        cards = hand + player.floats + player.in_play
        player.floats, player.in_play = [], []
        self.refit(seat)
        self.discards += cards
        if cards and self.log is not None:
            self.tell(Discarded, seat, tuple([Held(card) for card in cards]), cause)

    # Cards in play

    def refit(self, seat: Seat) -> None:
        """It is called whenever a player's character or cards in play have changed."""
        player = self.players[seat]
        player.kit = self.box.kit_of(player.character, player.in_play)

    def card_in_slot(self, seat: Seat, card: CardType) -> CardType | None:
        """The card in play that has this one's place."""
        for name in self.players[seat].in_play:
            old = self.box.cards[name]
            if old.shares_a_slot(card):
                return old
        return None

    def put_in_play(self, seat: Seat, card: Card) -> None:
        self.players[seat].in_play.append(card)
        self.refit(seat)

    def remove_from_play(self, seat: Seat, card: Card) -> None:
        remove_card(self.players[seat].in_play, card)
        self.refit(seat)

    def discard_from_play(self, seat: Seat, card: Card, cause: str) -> None:
        self.remove_from_play(seat, card)
        self.discards.append(card)
        if self.log is not None:
            self.tell(Discarded, seat, (Held(card),), cause)

    # Life

    def heal(self, seat: Seat, lives: int) -> None:
        player = self.players[seat]
        if player.life < player.max_life and not self.after_sundown():
            player.life = min(player.max_life, player.life + lives)
            self.tell(Healed, seat, player.life)

    def can_heal(self, seat: Seat) -> bool:
        """By giving up cards. It uses only public facts, so it may decide who is awaited."""
        player = self.players[seat]
        cost = player.kit.heal_cost
        if cost == 0 or player.life == player.max_life:
            return False
        return player.held() >= cost and not self.after_sundown()

    def heals_at_any_time(self, seat: Seat) -> bool:
        return self.can_heal(seat) and self.rules.ketchum == "any_time"

    def heal_options(self, seat: Seat) -> list[Move]:
        if not self.can_heal(seat):
            return []
        cost = self.players[seat].kit.heal_cost
        return [Heal(cards) for cards in choices_of(self.held_cards(seat), cost)]

    def heal_price(self, seat: Seat) -> str:
        return "one card" if self.players[seat].kit.heal_cost == 1 else "two cards"

    def heal_refusal(
        self, seat: Seat, cards: tuple[Held, ...], *, is_interrupting: bool = False
    ) -> str | None:
        player = self.players[seat]
        healer = player.kit.heal_source
        if not healer:
            able = [kit.heal_source for kit in self.box.kits() if kit.heal_cost]
            who = f"Only {join_words(able, 'or')}" if able else "Nobody"
            return f"{who} can give up cards to heal."
        if is_interrupting and self.rules.ketchum == "own_turn":
            return (
                f"At this table {healer} heals only between the cards of your own turn, or dying."
            )
        if self.after_sundown():
            return "Nobody heals after sundown."
        if player.life == player.max_life:
            return f"{healer} heals only while wounded."
        if len(cards) != player.kit.heal_cost:
            return f"{healer} heals with exactly {self.heal_price(seat)}."
        return player.lacks(*cards)

    def heal_with(self, seat: Seat, cards: tuple[Held, ...]) -> None:
        self.discard(seat, cards, "heal")
        self.heal(seat, self.players[seat].kit.heal_amount)
        self.fill_empty_hand(seat)

    def beer_works(self) -> bool:
        return len(self.living) > 2 and not self.after_sundown()

    def after_sundown(self) -> bool:
        return self.turns > self.sundown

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
from standoff.games.bang.model.data import HORSE_PLUS, KETCHUM, LAFAYETTE, Card, Character
from standoff.games.bang.model.events import Discarded, Drew, Ended, Healed, Reshuffled
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.moves import Heal, Held
from standoff.games.bang.model.player import Player, pairs

if TYPE_CHECKING:
    from standoff.games.bang.model.position import Position
    from standoff.games.bang.model.view import BangView

MOST_RESHUFFLES: Final = 3
"""Within a turn. With few cards left to draw, two Stagecoaches could fetch each other for ever."""


class Bang(State):
    def __init__(
        self,
        rules: Rules,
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
        self.sundown: int = rules.sundown  # cached as an int, since every turn reads it
        self.players = players
        # A dying player has no life, and is still among the living.
        self.ring = ring
        self.living = ring.seats
        # How often each seat has attacked or freed each other: [seat * players + target].
        self.attacks: list[int] = list(source.attacks) or [0] * (len(names) * len(names))
        self.favours: list[int] = list(source.favours) or [0] * (len(names) * len(names))
        self.memory = memory  # None while hands are open
        self.deck: list[Card] = list(source.deck or ())  # the top card first
        self.discards: list[Card] = list(source.discards)
        self.turn: Seat | None = source.turn
        self.turns: int = source.turns
        self.reshuffles: int = source.reshuffles  # forced by draws in this turn

    def copy(self) -> Bang:
        players = [player.copy() for player in self.players]
        memory = None if self.memory is None else self.memory.copy()
        twin = Bang(self.rules, self.names, self.chance, players, self.ring, memory, self)
        twin.copy_progress(self)
        return twin

    @property
    def known(self) -> list[tuple[Card, ...]]:
        """The memory, as `Position` stores it."""
        return [] if self.memory is None else self.memory.known

    def end(self, result: Result) -> None:
        self.result = result
        side = self.players[result.winners[0]].role if result.finished else None
        self.tell(Ended, side, result.winners)

    # Ketchum may heal out of turn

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

    def eliminate(self, seat: Seat) -> None:
        self.ring = self.ring.without(seat)
        self.living = self.ring.seats
        self.note_exit(seat)

    def playing_as(self, character: Character) -> Seat | None:
        """The living player who has this character, if any."""
        for seat in self.living:
            if self.players[seat].character == character:
                return seat
        return None

    def distance(self, seat: Seat, target: Seat) -> int:
        horse = 1 if HORSE_PLUS in self.players[target].in_play else 0
        return max(
            1, self.ring.distance[seat][target] + horse - self.players[seat].distance_bonus()
        )

    def within(self, seat: Seat, reach: int) -> list[Seat]:
        """The players at a `distance` of `reach` or less, in one quick pass."""
        reach += self.players[seat].distance_bonus()
        targets: list[Seat] = []
        for left, target in enumerate(self.others(seat)):
            apart = min(left + 1, len(self.living) - left - 1)
            if apart < reach or (apart == reach and HORSE_PLUS not in self.players[target].in_play):
                targets.append(target)
        return targets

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

    def draw(self, seat: Seat, count: int, cause: str) -> None:
        if len(self.deck) < count and self.discards and self.reshuffles < MOST_RESHUFFLES:
            self.reshuffles += 1
            self.reshuffle()
        cards = self.deck[:count]
        del self.deck[:count]
        # The deck's order is only published after the deal.
        if self.memory is None or (self.rules.deck == "open" and cause != "deal"):
            self.receive_openly(seat, cards)
            self.tell(Drew, seat, len(cards), tuple(cards), cause)
        else:
            self.players[seat].hand += cards
            if self.log is not None:
                secret = Drew(seat, len(cards), tuple(cards), cause)
                self.confide((seat,), secret, Drew(seat, len(cards), None, cause))

    def draws_at_once(self, seat: Seat) -> bool:
        player = self.players[seat]
        is_due = player.held() == 0 and player.character == LAFAYETTE
        return is_due and self.rules.lafayette == "at_once"

    def fill_empty_hand(self, seat: Seat) -> None:
        """Lafayette's ability. It is called whenever a player has lost a held card."""
        if self.draws_at_once(seat):
            self.draw(seat, 1, LAFAYETTE)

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

    def discard_from_play(self, seat: Seat, card: Card, cause: str) -> None:
        self.players[seat].in_play.remove(card)
        self.discards.append(card)
        self.tell(Discarded, seat, (Held(card),), cause)

    def discard_everything(self, seat: Seat, cause: str) -> None:
        player = self.players[seat]
        # Sorted, since the order of a hand would tell which card was drawn when.
        hand = sorted(player.hand)
        for card in hand:
            self.remove_from_hand(seat, card)
        cards = hand + player.floats + player.in_play
        player.floats, player.in_play = [], []
        self.discards += cards
        if cards:
            self.tell(Discarded, seat, tuple([Held(card) for card in cards]), cause)

    # Life

    def heal(self, seat: Seat) -> None:
        player = self.players[seat]
        if player.life < player.max_life and not self.after_sundown():
            player.life += 1
            self.tell(Healed, seat, player.life)

    def can_heal(self, seat: Seat) -> bool:
        """By Ketchum's ability. It uses only public facts, so it may decide who is awaited."""
        player = self.players[seat]
        if player.life == player.max_life or player.character != KETCHUM:
            return False
        return player.held() >= 2 and not self.after_sundown()

    def heals_at_any_time(self, seat: Seat) -> bool:
        return self.can_heal(seat) and self.rules.ketchum == "any_time"

    def heal_options(self, seat: Seat) -> list[Move]:
        if not self.can_heal(seat):
            return []
        return [Heal(pair) for pair in pairs(self.players[seat].held_cards())]

    def heal_refusal(
        self, seat: Seat, cards: tuple[Held, ...], *, is_interrupting: bool = False
    ) -> str | None:
        player = self.players[seat]
        if player.character != KETCHUM:
            return "Only S. Ketchum can give up cards to heal."
        if is_interrupting and self.rules.ketchum == "own_turn":
            return (
                "At this table S. Ketchum heals only between the cards of his own turn, or dying."
            )
        if self.after_sundown():
            return "Nobody heals after sundown."
        if player.life == player.max_life:
            return "S. Ketchum heals only while wounded."
        if len(cards) != 2:
            return "S. Ketchum heals with exactly two cards."
        return player.lacks(*cards)

    def heal_with(self, seat: Seat, cards: tuple[Held, ...]) -> None:
        self.discard(seat, cards, "heal")
        self.heal(seat)

    def beer_works(self) -> bool:
        return len(self.living) > 2 and not self.after_sundown()

    def after_sundown(self) -> bool:
        return self.turns > self.sundown

# Hot: mypyc may compile this module, so it must define no Struct.
"""The pieces of a bang game, and the ways that cards and life move between them."""

from __future__ import annotations

from typing import Final

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.piles import take_out
from standoff.engine.records import Result, Seat
from standoff.engine.ring import Ring
from standoff.engine.state import State
from standoff.games.bang.data import (
    DOOLAN,
    GUN_RANGE,
    HORSE_MINUS,
    HORSE_PLUS,
    JANET,
    KETCHUM,
    KID,
    VOLCANIC,
    Card,
    Character,
    Role,
)
from standoff.games.bang.events import Discarded, Drew, Ended, Healed, Reshuffled
from standoff.games.bang.house_rules import Rules
from standoff.games.bang.moves import Held

UNCAST: Final = ""
"""The character of a player who has yet to pick one."""


class Player:
    __slots__ = ("character", "floats", "hand", "in_play", "life", "max_life", "pick", "role")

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

    def closeness(self) -> int:
        """How much nearer this player sees everyone."""
        return (1 if HORSE_MINUS in self.in_play else 0) + (1 if self.character == DOOLAN else 0)

    def shoots_freely(self) -> bool:
        return self.character == KID or VOLCANIC in self.in_play

    def can_heal(self) -> bool:
        return self.character == KETCHUM and self.life < self.max_life and self.held() >= 2

    def can_use(self, card: Card, wanted: Card, twin: Card) -> bool:
        """Janet may use the `twin` of the card that is `wanted`."""
        return card == wanted or (card == twin and self.character == JANET)


class Bang(State):
    __slots__ = (
        "attacks",
        "deck",
        "discards",
        "favours",
        "living",
        "memory",
        "players",
        "ring",
        "rules",
        "turn",
        "turns",
    )

    def __init__(
        self,
        rules: Rules,
        names: tuple[str, ...],
        chance: Chance,
        players: list[Player],
        ring: Ring,
        attacks: list[int],
        favours: list[int],
        memory: Memory | None,
    ) -> None:
        State.__init__(self, names, rules.cap, chance)
        self.rules = rules
        self.players = players
        # A dying player has no life, and is still among the living.
        self.ring = ring
        self.living = ring.seats
        # How often each seat has attacked or freed each other: [seat * players + target].
        self.attacks = attacks
        self.favours = favours
        self.memory = memory  # None while hands are open
        self.deck: list[Card] = []  # the top card first
        self.discards: list[Card] = []
        self.turn: Seat | None = None
        self.turns = 0

    def copy(self) -> Bang:
        twin = Bang(
            self.rules,
            self.names,
            self.chance,
            [player.copy() for player in self.players],
            self.ring,
            self.attacks.copy(),
            self.favours.copy(),
            None if self.memory is None else self.memory.copy(),
        )
        twin.deck = self.deck.copy()
        twin.discards = self.discards.copy()
        twin.turn = self.turn
        twin.turns = self.turns
        twin.copy_progress(self)
        return twin

    def end(self, result: Result) -> None:
        self.result = result
        side = self.players[result.winners[0]].role if result.finished else None
        self.tell(Ended, side, result.winners)

    # Seats

    def others(self, seat: Seat) -> tuple[Seat, ...]:
        """The other living players, starting on this one's left."""
        return self.ring.others[seat]

    def bury(self, seat: Seat) -> None:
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
        return max(1, self.ring.apart[seat][target] + horse - self.players[seat].closeness())

    def within(self, seat: Seat, reach: int) -> list[Seat]:
        """The players at a `distance` of `reach` or less, in one quick pass."""
        reach += self.players[seat].closeness()
        targets: list[Seat] = []
        for left, target in enumerate(self.others(seat)):
            apart = min(left + 1, len(self.living) - left - 1)
            if apart < reach or (apart == reach and HORSE_PLUS not in self.players[target].in_play):
                targets.append(target)
        return targets

    def note_attack(self, seat: Seat, target: Seat) -> None:
        self.attacks[seat * len(self.players) + target] += 1

    def note_favour(self, seat: Seat, target: Seat) -> None:
        self.favours[seat * len(self.players) + target] += 1

    # Cards

    def reshuffle(self) -> None:
        """The discards go underneath, so that an order already published stays true."""
        if self.discards:
            self.tell(Reshuffled, len(self.discards))
            self.deck += self.shuffled("deck", self.discards)
            self.discards = []

    def draw(self, seat: Seat, count: int, cause: str) -> None:
        if len(self.deck) < count:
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

    def receive_openly(self, seat: Seat, cards: list[Card]) -> None:
        self.players[seat].hand += cards
        if self.memory is not None:
            self.memory.all_learn(seat, cards)

    def show(self, seat: Seat, card: Card) -> None:
        """Takes a card out of a hand, face up."""
        take_out(self.players[seat].hand, card)
        if self.memory is not None:
            self.memory.left_openly(seat, card)

    def spend(self, seat: Seat, cards: tuple[Held, ...]) -> None:
        """Moves held cards to the discard pile."""
        for held in cards:
            if held.floating:
                self.players[seat].floats.remove(held.card)
            else:
                self.show(seat, held.card)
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
            self.show(seat, card)
        cards = hand + player.floats + player.in_play
        player.floats, player.in_play = [], []
        self.discards += cards
        if cards:
            self.tell(Discarded, seat, tuple([Held(card) for card in cards]), cause)

    # Life

    def heal(self, seat: Seat) -> None:
        player = self.players[seat]
        if player.life < player.max_life:
            player.life += 1
            self.tell(Healed, seat, player.life)

    def trade_for_life(self, seat: Seat, cards: tuple[Held, ...]) -> None:
        """Ketchum's ability."""
        self.discard(seat, cards, "heal")
        self.heal(seat)

    def beer_works(self) -> bool:
        return len(self.living) > 2

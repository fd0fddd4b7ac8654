# Hot: mypyc may compile this module, so it must define no Struct.
"""The state of an outlaws game, and the basic moves of cards and money.

The Reward, Wanted and Sheriff decks are shuffled whenever a card goes back, so none is stored: a
deck is whatever is not on the table, and a draw picks from it at random. No order exists to leak.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import perm
from typing import TYPE_CHECKING, Final, TypeVar

from standoff.engine.chance import Chance
from standoff.engine.model import Result, Seat
from standoff.engine.piles import remove_card
from standoff.engine.ring import Ring
from standoff.engine.state import NOBODY, State
from standoff.games.outlaws.model.box import Box, Gunman, others
from standoff.games.outlaws.model.data import (
    DIE,
    IN,
    MAX_PLAYERS,
    OUT,
    PLACES,
    PLAYED,
    POKER_DECK,
    STAKE,
    Card,
    Place,
    Rank,
    Reward,
)
from standoff.games.outlaws.model.events import Ended, KnockedOut, Won
from standoff.games.outlaws.model.house_rules import Rules

if TYPE_CHECKING:
    from standoff.games.outlaws.model.position import Position
    from standoff.games.outlaws.model.view import OutlawsView

T = TypeVar("T")

PLACES_BY_MASK: Final = [tuple([at for at in PLACES if bits >> at & 1]) for bits in range(8)]
_MAX_OUTLAWS: Final = MAX_PLAYERS * len(PLACES)
# Every way that so many dice can fall. The first deal takes a die a player.
_DICE_ROLLS: Final = [
    list(product(range(1, DIE + 1), repeat=count)) for count in range(MAX_PLAYERS + 1)
]


class Outlaw:
    __slots__ = ("alive", "card", "face", "money", "revealed", "reward", "wanted")

    def __init__(
        self,
        card: Gunman,
        money: int,
        alive: bool = True,
        revealed: bool = False,
        reward: Reward | None = None,
        face: str | None = None,
        wanted: tuple[Rank, ...] = (),
    ) -> None:
        self.card = card
        self.money = money
        self.alive = alive
        self.revealed = revealed
        self.reward = reward
        self.face = face  # how the Reward lies; None without one
        self.wanted = wanted

    @property
    def speed(self) -> int:
        return self.card.speed

    @property
    def name(self) -> str | None:
        return self.card.name

    def is_armed(self) -> bool:
        """Whether it has a Reward that it has not played."""
        return self.face is not None and self.face != PLAYED

    def lose_reward(self) -> None:
        self.reward = self.face = None


class Gang:
    __slots__ = ("acted", "bet", "hand", "marker", "mirror", "outlaws", "plan", "status")

    def __init__(
        self,
        outlaws: list[Outlaw],
        marker: Place,
        hand: tuple[Card, ...] = (),
        status: str = OUT,
        bet: int = 0,
        acted: bool = False,
        mirror: Seat | None = None,
        plan: tuple[int, ...] | None = None,
    ) -> None:
        self.outlaws = outlaws
        self.marker = marker
        self.hand = hand
        self.status = status
        self.bet = bet  # in this hand, without the ante
        self.acted = acted
        self.mirror = mirror  # whose hand this gang may see
        self.plan = plan  # a split of money that is confirmed, and still secret

    def copy(self) -> Gang:
        return Gang(
            [
                Outlaw(o.card, o.money, o.alive, o.revealed, o.reward, o.face, o.wanted)
                for o in self.outlaws
            ],
            self.marker,
            self.hand,
            self.status,
            self.bet,
            self.acted,
            self.mirror,
            self.plan,
        )

    def marked(self) -> Outlaw:
        return self.outlaws[self.marker]

    def living(self) -> tuple[Place, ...]:
        return PLACES_BY_MASK[self.living_mask()]

    def living_mask(self) -> int:
        a, b, c = self.outlaws
        return a.alive + 2 * b.alive + 4 * c.alive

    def amounts(self) -> tuple[int, ...]:
        a, b, c = self.outlaws
        return a.money, b.money, c.money

    def money(self) -> int:
        a, b, c = self.outlaws
        return a.money + b.money + c.money


class Outlaws(State):
    def __init__(
        self,
        rules: Rules,
        box: Box,
        names: tuple[str, ...],
        chance: Chance,
        gangs: list[Gang],
        ring: Ring,
    ) -> None:
        State.__init__(self, names, rules.cap, chance)
        self.rules = rules
        self.box = box
        self.gangs = gangs
        self.ring = ring
        self.round = 0
        self.overtime = False  # whether this round is the last
        self.dealer: Seat = 0  # may have been knocked out in this round
        self.ante = rules.ante
        self.antes = 0  # in the pot; the rest of it is the gangs' bets
        self.bank = 0
        self.flop: Card | None = None
        self.boxed: tuple[int, ...] = ()  # the speeds of the Sheriffs who have been shot
        self.boxed_names: tuple[str, ...] = ()

    def copy(self) -> Outlaws:
        gangs = [gang.copy() for gang in self.gangs]
        clone = Outlaws(self.rules, self.box, self.names, self.chance, gangs, self.ring)
        clone.antes = self.antes
        clone.copy_public(self)
        clone.copy_progress(self)
        return clone

    def copy_public(self, source: Outlaws | Position | OutlawsView) -> None:
        """Copies the fields that a state, a save and a view have in common."""
        self.round = source.round
        self.overtime = source.overtime
        self.dealer = source.dealer
        self.ante = source.ante
        self.bank = source.bank
        self.flop = source.flop
        self.boxed = source.boxed
        self.boxed_names = source.boxed_names

    def end(self, result: Result) -> None:
        self.result = result
        self.tell(Ended, result.winners, result.finished and not result.winners)

    # Seats

    def outlaw(self, seat: Seat, place: Place) -> Outlaw:
        return self.gangs[seat].outlaws[place]

    def betting_order(self) -> tuple[Seat, ...]:
        """The gangs that are left, from the dealer's left."""
        return self.ring.round_from[self.ring.after(self.dealer)]

    def in_hand(self) -> list[Seat]:
        return [seat for seat in self.betting_order() if self.gangs[seat].status == IN]

    # Decks

    def poker_deck(self) -> list[Card]:
        dealt = [card for gang in self.gangs for card in gang.hand]
        return [card for card in POKER_DECK if card != self.flop and card not in dealt]

    def reward_deck(self) -> list[Reward]:
        deck = list(self.box.reward_deck)
        for gang in self.gangs:
            for outlaw in gang.outlaws:
                if outlaw.reward is not None:
                    remove_card(deck, outlaw.reward)
        return deck

    def rewards_left(self) -> bool:
        return len(self.box.reward_deck) > _MAX_OUTLAWS or bool(self.reward_deck())

    def wanted_deck(self) -> list[Rank]:
        held: tuple[Rank, ...] = ()
        for gang in self.gangs:
            a, b, c = gang.outlaws
            held += a.wanted + b.wanted + c.wanted
        return without(self.box.wanted, held)

    def sheriff_deck(self) -> list[Gunman]:
        return others(self.box.sheriffs, self.box.gunmen(self.boxed, self.boxed_names))

    def unseen_outlaws(self, seat: Seat) -> list[Gunman]:
        """What the gang's face-down Outlaws may be, for all that its rivals know."""
        seen = [outlaw.card for outlaw in self.gangs[seat].outlaws if outlaw.revealed]
        return others(self.box.gangs[seat], seen)

    def draw(self, purpose: str, deck: list[T]) -> T:
        return deck[self.roll(purpose, len(deck))]

    def deal(self, purpose: str, cards: tuple[T, ...], count: int) -> list[T]:
        """`count` cards in a random order. One roll picks them all, since a shuffle is slower."""
        left, dealt = list(cards), []
        index = self.roll(purpose, perm(len(cards), count))
        for size in range(len(cards), len(cards) - count, -1):
            index, at = index // size, index % size
            dealt.append(left.pop(at))
        return dealt

    def dice(self, count: int) -> tuple[int, ...]:
        if count > MAX_PLAYERS:
            return self.dice(MAX_PLAYERS) + self.dice(count - MAX_PLAYERS)
        rolls = _DICE_ROLLS[count]
        return rolls[self.roll("dice", len(rolls))]

    # Money

    def pot(self) -> int:
        pot = self.antes
        for gang in self.gangs:
            pot += gang.bet
        return pot

    def half(self, outlaw: Outlaw) -> int:
        """What it costs to cower."""
        return self.share(outlaw, 50)

    def share(self, outlaw: Outlaw, percent: int) -> int:
        exact = (outlaw.money * percent + 99) // 100
        return min(outlaw.money, rounded_up(exact, self.rules.cower_rounding))

    def credit(self, seat: Seat | None, place: Place, amount: int) -> None:
        """To an Outlaw, or with no seat to the Bank."""
        if seat is None:
            self.bank += amount
        else:
            self.outlaw(seat, place).money += amount

    def award_uncontested(self, players: list[Seat]) -> None:
        """Gives the pot to the one player left in the hand, or else to the Bank."""
        pot = self.pot()
        if players:
            self.gangs[players[0]].marked().money += pot
        else:
            self.bank += pot
        self.tell(Won, players[0] if players else None, pot)
        self.close_hand()

    def close_hand(self) -> None:
        self.antes = 0
        for gang in self.gangs:
            gang.bet, gang.acted = 0, False
            if gang.status == IN:
                gang.status = OUT

    # Leaving the game

    def remove_outlaw(self, outlaw: Outlaw) -> None:
        """Removes an Outlaw. Its cards go back to their decks, and its money to the Bank."""
        self.bank += outlaw.money
        outlaw.money, outlaw.alive, outlaw.wanted = 0, False, ()
        outlaw.lose_reward()

    def knock_out(self, seat: Seat, cause: str) -> None:
        gang = self.gangs[seat]
        for outlaw in gang.outlaws:
            self.remove_outlaw(outlaw)
        gang.status = OUT
        self.ring = self.ring.without(seat)
        self.note_exit(seat)
        self.tell(KnockedOut, seat, cause)
        left = self.ring.seats
        if len(left) > 1:
            return
        if self.antes:
            self.award_uncontested(self.in_hand())
        if left and self.is_poor(left[0]) and not self.rules.poor_can_win:
            self.knock_out(left[0], "money")
        else:
            self.end(Result(left))

    def is_poor(self, seat: Seat) -> bool:
        return self.gangs[seat].money() < STAKE

    def richest(self) -> tuple[Seat, ...]:
        most = max([gang.money() for gang in self.gangs])
        return tuple([seat for seat in self.ring.seats if self.gangs[seat].money() == most])

    def knock_out_the_poor(self) -> None:
        poor = [seat for seat in self.ring.seats if self.is_poor(seat)]
        spared = NOBODY
        if len(poor) == len(self.ring.seats) and self.rules.poor_can_win:
            spared = self.richest()
        for seat in poor:
            if seat not in spared and self.result is None:
                self.knock_out(seat, "money")
        if spared and self.result is None:
            self.end(Result(spared))

    def check_for_a_winner(self) -> None:
        """Between the poker hand and the holdup, which is a poor dealer's last chance."""
        rules, solvent = self.rules, 0
        for seat in self.ring.seats:
            solvent += not self.is_poor(seat)
        if rules.sudden_end:
            over = solvent == 1 or (solvent == 0 and rules.poor_can_win)
        else:
            last_chance = self.dealer in self.ring.seats and self.is_poor(self.dealer)
            over = solvent == 1 and not last_chance and not rules.late_end
        if over:
            self.knock_out_the_poor()


def without(cards: tuple[T, ...], taken: Sequence[T]) -> list[T]:
    left = list(cards)
    for card in taken:
        left.remove(card)
    return left


def rounded_up(amount: int, step: int) -> int:
    return -(-amount // step) * step

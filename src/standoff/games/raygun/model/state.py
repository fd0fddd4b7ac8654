# Hot: mypyc may compile this module, so it must define no Struct.
"""The state of a raygun game.

Each field is a list by seat, since ten small lists copy several times faster than ten players.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from standoff.engine.chance import Chance
from standoff.engine.model import Move, Result, Seat
from standoff.engine.ring import Ring, ring_of
from standoff.engine.state import NOBODY, State
from standoff.games.raygun.model.armoury import Armoury, Gun
from standoff.games.raygun.model.constants import OPEN, SEATS, UNARMED, Weapon
from standoff.games.raygun.model.events import Chose, Ended
from standoff.games.raygun.model.house_rules import Rules
from standoff.games.raygun.model.report import Report, Shot, Use
from standoff.games.raygun.model.view import NegationState, Player, RaygunView, Status

if TYPE_CHECKING:
    from standoff.games.raygun.model.position import Position


class Raygun(State):
    def __init__(
        self, rules: Rules, armoury: Armoury, names: tuple[str, ...], chance: Chance
    ) -> None:
        State.__init__(self, names, rules.cap, chance)
        size = len(names)
        self.rules = rules
        self.armoury = armoury
        self.alive = [True] * size
        self.shields = [rules.shields] * size
        self.crystals = [rules.crystals] * size
        self.pot = 0
        self.round = 0
        self.standstills = 0  # rounds running that left everyone as they were
        self.overtime = False  # whether this round is the last
        self.last_round: Report | None = None
        self.first_weapons: tuple[Weapon, ...] = (UNARMED,) * size  # only for win rates
        # Those who began the round. Nobody leaves the ring before the payout.
        self.ring = ring_of(SEATS[:size])
        self.dealer = size - 1
        self.order = self.ring.seats  # the ring, from the dealer's left
        self.clear_round()

    def clear_round(self) -> None:
        size = len(self.names)
        self.brought: tuple[int, ...] = tuple(self.crystals)
        self.offers: list[tuple[Weapon, ...]] = [()] * size
        self.weapons: list[Weapon] = [UNARMED] * size
        self.targets: list[Seat | None] = [None] * size
        self.folded: list[bool] = [False] * size
        self.moves: list[int] = [0] * size  # made while aiming
        self.re_aims: list[int] = [0] * size
        self.taunts: list[tuple[str, ...]] = [()] * size
        self.negations: list[NegationState] = [OPEN] * size
        # A question's progress is kept here, so that its record, and every prompt, stays the same.
        self.asked: tuple[Seat, ...] = NOBODY
        self.answers: list[str | None] = [None] * size
        self.shots: tuple[Shot, ...] = ()
        self.uses: tuple[Use, ...] = ()
        self.winners: tuple[Seat, ...] = NOBODY

    def copy(self) -> Raygun:
        clone = Raygun(self.rules, self.armoury, self.names, self.chance)
        clone.alive = self.alive.copy()
        clone.shields = self.shields.copy()
        clone.crystals = self.crystals.copy()
        clone.first_weapons = self.first_weapons
        clone.ring = self.ring
        clone.order = self.order
        clone.brought = self.brought
        clone.offers = self.offers.copy()
        clone.weapons = self.weapons.copy()
        clone.targets = self.targets.copy()
        clone.folded = self.folded.copy()
        clone.moves = self.moves.copy()
        clone.re_aims = self.re_aims.copy()
        clone.taunts = self.taunts.copy()
        clone.negations = self.negations.copy()
        clone.answers = self.answers.copy()
        clone.copy_public(self)
        clone.copy_progress(self)
        return clone

    def copy_public(self, source: Raygun | Position | RaygunView) -> None:
        """Copies the fields that a state, a save and a view have in common."""
        self.round = source.round
        self.dealer = source.dealer
        self.pot = source.pot
        self.asked = source.asked
        self.shots = source.shots
        self.uses = source.uses
        self.winners = source.winners
        self.last_round = source.last_round
        self.standstills = source.standstills
        self.overtime = source.overtime

    def end(self, result: Result, on_crystals: bool = False) -> None:
        self.result = result
        self.tell(Ended, result.winners, result.finished, on_crystals)

    def folders_share(self) -> bool:
        """Where folding is free it could go on for ever, so the house rule lapses in a stall."""
        return self.rules.folders_share and not 0 < self.rules.standstill <= self.standstills

    # Seats

    def gun(self, seat: Seat) -> Gun:
        return self.armoury.guns[self.weapons[seat]]

    def player(self, seat: Seat, weapon: Weapon | None, private: bool) -> Player:
        status: Status = "playing" if seat in self.order else "broke"
        return Player(
            status if self.alive[seat] else "disintegrated",
            self.shields[seat],
            self.crystals[seat],
            self.brought[seat],
            self.targets[seat],
            self.folded[seat],
            self.moves[seat],
            self.re_aims[seat],
            self.taunts[seat],
            self.negations[seat],
            weapon,
            self.offers[seat] if private else (),
            self.answers[seat] if private else None,
        )

    @property
    def players(self) -> list[Player]:
        """With their secrets, as `Position` stores them."""
        return [self.player(seat, kept or None, True) for seat, kept in enumerate(self.weapons)]

    def seat_players(self, ring: Ring, dealer: Seat) -> None:
        self.ring = ring
        self.dealer = dealer
        self.order = (*ring.others[dealer], dealer)

    def stayers(self) -> tuple[Seat, ...]:
        """Those who have not folded, from the dealer's left."""
        folded = self.folded
        return tuple([seat for seat in self.order if not folded[seat]])

    def shown_weapons(self) -> tuple[Weapon | None, ...]:
        """By seat. Only firing shows a weapon."""
        shown: list[Weapon | None] = [None] * len(self.names)
        for shot in self.shots:
            shown[shot.shooter] = self.weapons[shot.shooter]
        return tuple(shown)

    # Questions to several seats

    def stop_awaiting(self, seat: Seat) -> None:
        asked = self.asked
        at = asked.index(seat)
        self.asked = asked[:at] + asked[at + 1 :]

    def seal(self, seat: Seat, move: Move) -> None:
        """Stops awaiting a seat that has answered in secret. The others learn only that it has."""
        self.stop_awaiting(seat)
        if self.log is not None:
            self.confide((seat,), Chose(seat, str(move)), Chose(seat, None))

    def reveal_answers(self) -> list[str | None]:
        answers = self.answers
        self.answers = [None] * len(answers)
        return answers

"""The events of raygun, each with its log sentence."""

from collections.abc import Sequence

from standoff.engine.model import Event, Seat, SeatEvent
from standoff.engine.wording import join_words, pluralize
from standoff.games.raygun.model.constants import TAUNT_LINES, Weapon
from standoff.games.raygun.model.report import Shot


def _who(seats: Sequence[Seat], names: Sequence[str], verb: str) -> str:
    """Writes "Ann folds" or "Ann and Bob fold"."""
    return f"{join_words(names[seat] for seat in seats)} {verb}{'s' if len(seats) == 1 else ''}"


class RoundBegan(Event, frozen=True, tag="round"):
    round: int
    dealer: Seat

    def sentence(self, names: Sequence[str]) -> str:
        return f"Round {self.round}: {names[self.dealer]} deals."


class Overtime(Event, frozen=True, tag="overtime"):
    def sentence(self, names: Sequence[str]) -> str:
        return "Overtime! This round is the last, and whoever has the most crystals after it wins."


class Standstill(Event, frozen=True, tag="standstill"):
    rounds: int

    def sentence(self, names: Sequence[str]) -> str:
        rounds = pluralize(self.rounds, "round")
        return f"Nothing has changed for {rounds}, so folders take no share of this one."


class Dealt(SeatEvent, frozen=True, tag="dealt"):
    weapons: tuple[Weapon, ...]

    def sentence(self, names: Sequence[str]) -> str:
        return f"You are dealt {join_words(self.weapons)}."


class Chose(SeatEvent, frozen=True, tag="chose"):
    """A sealed answer. `move` is None for everyone but its maker."""

    move: str | None

    def sentence(self, names: Sequence[str]) -> str:
        if self.move is None:
            return f"{names[self.seat]} has chosen."
        return f"You choose in secret: {self.move}."


class Anted(Event, frozen=True, tag="anted"):
    seats: tuple[Seat, ...]
    pot: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"Everyone antes a crystal, and the pot holds {self.pot}. Take aim!"


class Aimed(SeatEvent, frozen=True, tag="aimed"):
    target: Seat
    switched: bool

    def sentence(self, names: Sequence[str]) -> str:
        verb = "switches to" if self.switched else "aims at"
        return f"{names[self.seat]} {verb} {names[self.target]}."


class Taunted(SeatEvent, frozen=True, tag="taunted"):
    line: str

    def sentence(self, names: Sequence[str]) -> str:
        return f'{names[self.seat]}: "{TAUNT_LINES[self.line]}"'


class Readied(SeatEvent, frozen=True, tag="ready"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} is ready."


class Folded(SeatEvent, frozen=True, tag="folded"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} folds."


class Locked(Event, frozen=True, tag="locked"):
    def sentence(self, names: Sequence[str]) -> str:
        return "Targets locked! This is the last chance to fold."


class LastChanceAnswered(Event, frozen=True, tag="stood"):
    """The answers to the last chance, shown together."""

    stayed: tuple[Seat, ...]
    folded: tuple[Seat, ...]

    def sentence(self, names: Sequence[str]) -> str:
        if not self.folded or not self.stayed:
            return "Nobody backs down." if self.stayed else "Everyone folds."
        return f"{_who(self.folded, names, 'fold')}; {_who(self.stayed, names, 'stay')}."


class Fired(Event, frozen=True, tag="fired"):
    weapons: tuple[Weapon | None, ...]

    def sentence(self, names: Sequence[str]) -> str:
        shown = [f"{name} has {w}" for name, w in zip(names, self.weapons, strict=True) if w]
        return f"3, 2, 1, FIRE! {join_words(shown)}."


class ShotResolved(Event, frozen=True, tag="shot"):
    shot: Shot

    def sentence(self, names: Sequence[str]) -> str:
        return self.shot.sentence(names)


class Announced(SeatEvent, frozen=True, tag="announced"):
    weapon: Weapon
    ability: str

    def sentence(self, names: Sequence[str]) -> str:
        return f'{names[self.seat]}\'s {self.weapon} hums: "{self.ability}"'


class AbilitySettled(SeatEvent, frozen=True, tag="settled"):
    """An ability is negated, or works. `waived` are those who have just said "allow all"."""

    weapon: Weapon
    negated_by: Seat | None
    waived: tuple[Seat, ...]

    def sentence(self, names: Sequence[str]) -> str:
        ability = f"{names[self.seat]}'s {self.weapon}"
        if self.negated_by is None:
            return f"Nobody negates {ability}."
        return f"{names[self.negated_by]} pays a crystal to negate {ability}."


class Struck(SeatEvent, frozen=True, tag="struck"):
    hits: int
    shields: int

    def sentence(self, names: Sequence[str]) -> str:
        lost = pluralize(self.hits, "shield")
        return f"{names[self.seat]} loses {lost}, and has {self.shields or 'none'} left."


class Disintegrated(SeatEvent, frozen=True, tag="disintegrated"):
    crystals: int

    def sentence(self, names: Sequence[str]) -> str:
        left = f" The pot gains {pluralize(self.crystals, 'crystal')}." if self.crystals else ""
        return f"{names[self.seat]} is disintegrated!{left}"


class ShieldRegained(SeatEvent, frozen=True, tag="mended"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} regains a shield."


class Took(SeatEvent, frozen=True, tag="took"):
    """`source` is None for the pot."""

    source: Seat | None
    crystals: int

    def sentence(self, names: Sequence[str]) -> str:
        source = "the pot" if self.source is None else names[self.source]
        return f"{names[self.seat]} takes {pluralize(self.crystals, 'crystal')} from {source}."


class Fined(SeatEvent, frozen=True, tag="fined"):
    crystals: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} pays {pluralize(self.crystals, 'crystal')} into the pot."


class Paid(Event, frozen=True, tag="paid"):
    winners: tuple[Seat, ...]
    share: int
    carried: int

    def sentence(self, names: Sequence[str]) -> str:
        rest = f" The pot keeps {self.carried}." if self.carried else ""
        if not self.winners:
            return f"Nobody wins the round.{rest}"
        if not self.share:
            return f"{_who(self.winners, names, 'win')}, with too little to split.{rest}"
        each = " each" if len(self.winners) > 1 else ""
        return f"{_who(self.winners, names, 'win')} {pluralize(self.share, 'crystal')}{each}.{rest}"


class WentBroke(SeatEvent, frozen=True, tag="broke"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} has no crystals left, and is out."


class Ended(Event, frozen=True, omit_defaults=True, tag="ended"):
    winners: tuple[Seat, ...]
    finished: bool
    on_crystals: bool = False
    """Whether players were left standing, and a count of their crystals decided it."""

    def sentence(self, names: Sequence[str]) -> str:
        if not self.finished:
            return "The game has reached its move cap, and stops unfinished."
        if not self.winners:
            why = "Nobody has a crystal left" if self.on_crystals else "Nobody is left alive"
            return f"{why}: the game is a draw."
        together = ", having gone out together" if len(self.winners) > 1 else ""
        how = ", with the most crystals" if self.on_crystals else together
        return f"{_who(self.winners, names, 'win')} the game{how}."

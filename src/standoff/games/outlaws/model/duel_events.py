"""What can happen in holdups and duels, and the sentence for each."""

from collections.abc import Sequence

from msgspec import Struct

from standoff.engine.records import Event, Seat
from standoff.games.outlaws.model.data import RANK_NAMES, Place, Rank, Reward
from standoff.games.outlaws.model.events import OutlawEvent, SeatEvent, outlaw_name


class NoHoldup(SeatEvent, frozen=True, tag="no_holdup"):
    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} holds nobody up."


class HeldUp(OutlawEvent, frozen=True, tag="held_up"):
    rival: Seat
    rival_outlaw: Place

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.who(names)} holds up {outlaw_name(names, self.rival, self.rival_outlaw)}!"


class Cowered(OutlawEvent, frozen=True, tag="cowered"):
    rival: Seat
    amount: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.who(names)} cowers, and hands over ${self.amount}."


class Fought(OutlawEvent, frozen=True, tag="fought"):
    forced: bool

    def sentence(self, names: Sequence[str]) -> str:
        how = "is too poor to cower, and must fight" if self.forced else "fights back"
        return f"{self.who(names)} {how}."


class Posted(OutlawEvent, frozen=True, tag="wanted"):
    rank: Rank | None

    def sentence(self, names: Sequence[str]) -> str:
        if self.rank is None:
            return f"There is no Wanted card left for {self.who(names)}."
        return f"{self.who(names)} draws a Wanted card: {RANK_NAMES[self.rank]}."


class SheriffCame(OutlawEvent, frozen=True, tag="sheriff"):
    rank: Rank
    speed: int

    def sentence(self, names: Sequence[str]) -> str:
        wanted = f"{self.who(names)}, who has a Wanted {RANK_NAMES[self.rank]}"
        return f"A Sheriff of speed {self.speed} comes for {wanted}!"


class SheriffLeft(OutlawEvent, frozen=True, tag="sheriff_left"):
    bribed: bool

    def sentence(self, names: Sequence[str]) -> str:
        deed = "pays the Sheriff off" if self.bribed else "shoots the Sheriff"
        return f"{self.who(names)} {deed}, and is rid of that Wanted card."


class SheriffsReturned(Event, frozen=True, tag="sheriffs_return"):
    def sentence(self, names: Sequence[str]) -> str:
        return "Every Sheriff has been shot, so they all come back."


class Revealed(OutlawEvent, frozen=True, tag="revealed"):
    speed: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{self.who(names)} turns out to have speed {self.speed}."


class Shot(Struct, frozen=True):
    """One side of one roll. `seat` is None for a Sheriff."""

    seat: Seat | None
    outlaw: Place
    reward: Reward | None
    speed: int
    """With the Rewards of both sides counted."""
    dice: tuple[int, ...]
    total: int

    def words(self, names: Sequence[str]) -> str:
        who = "the Sheriff" if self.seat is None else outlaw_name(names, self.seat, self.outlaw)
        return f"{who} {self.total} (speed {self.speed} + die {max(self.dice)})"


class Fired(Event, frozen=True, omit_defaults=True, tag="fired"):
    shots: tuple[Shot, Shot]
    open: bool = False
    """Whether a side may still answer this roll with a Reward."""

    def sentence(self, names: Sequence[str]) -> str:
        return f"Draw! {self.totals(names)}"

    def totals(self, names: Sequence[str]) -> str:
        first, second = self.shots
        rolls_again = first.total == second.total and not self.open
        tie = " A tie, so they roll again." if rolls_again else ""
        return f"{first.words(names)} against {second.words(names)}.{tie}"


class Recounted(Fired, frozen=True, tag="recounted"):
    """The same roll, after a Reward has changed it."""

    def sentence(self, names: Sequence[str]) -> str:
        return f"That makes it {self.totals(names)}"


class Beaten(OutlawEvent, frozen=True, tag="beaten"):
    rival: Seat | None
    """None for a Sheriff, whose takings go to the Bank."""
    amount: int
    killed: bool

    def sentence(self, names: Sequence[str]) -> str:
        fate = "is killed" if self.killed else "is saved by the Iron Vest"
        taker = "the Bank" if self.rival is None else names[self.rival]
        return f"{self.who(names)} {fate}" + (
            f", and {taker} takes ${self.amount}." if self.amount else "."
        )

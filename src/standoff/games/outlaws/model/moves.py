"""The moves of outlaws, and their texts."""

from collections.abc import Sequence

from standoff.engine.model import Move, Seat
from standoff.games.outlaws.model.data import LETTERS, Place, Reward


class Check(Move, frozen=True, tag="check"):
    pass


class Call(Move, frozen=True, tag="call"):
    pass


class Fold(Move, frozen=True, tag="fold"):
    pass


class Pass(Move, frozen=True, tag="pass"):
    """No more Rewards to buy, no holdup, or no Reward for this duel."""


class Fight(Move, frozen=True, tag="fight"):
    pass


class Cower(Move, frozen=True, tag="cower"):
    pass


class Keep(Move, frozen=True, tag="keep"):
    """Leaves the gang's money where it is."""


class TopUp(Move, frozen=True, tag="top_up"):
    """Brings the marked Outlaw up to the stake."""


class Bet(Move, frozen=True, tag="bet"):
    amount: int

    def text(self, names: Sequence[str]) -> str:
        return f"bet {self.amount}"


class Raise(Move, frozen=True, tag="raise"):
    amount: int
    """The whole bet after the raise, without the ante."""

    def text(self, names: Sequence[str]) -> str:
        return f"raise to {self.amount}"


class Buy(Move, frozen=True, tag="buy"):
    outlaw: Place

    def text(self, names: Sequence[str]) -> str:
        return f"buy for {LETTERS[self.outlaw]}"


class Show(Move, frozen=True, tag="show"):
    """Turns a Reward face up without playing it."""

    outlaw: Place

    def text(self, names: Sequence[str]) -> str:
        return f"show {LETTERS[self.outlaw]}"


class Play(Move, frozen=True, tag="play"):
    """The Reward of whichever Outlaw is being asked."""

    reward: Reward
    target: Seat | None = None

    def text(self, names: Sequence[str]) -> str:
        return f"play {self.reward}" + ("" if self.target is None else f" on {names[self.target]}")


class HoldUp(Move, frozen=True, tag="hold_up"):
    outlaw: Place
    rival: Seat
    rival_outlaw: Place
    masked: bool = False
    """Whether `reward` is the one that the word "masked" stands for."""
    reward: Reward | None = None
    """The robber's own, which is played with the holdup."""

    def text(self, names: Sequence[str]) -> str:
        victim = f"{names[self.rival]}'s {LETTERS[self.rival_outlaw]}"
        how = " masked" if self.masked else f" and {self.reward}" if self.reward else ""
        return f"hold up {victim} with {LETTERS[self.outlaw]}{how}"


class Split(Move, frozen=True, tag="split"):
    amounts: tuple[int, ...]
    """What A, B and C are to hold."""

    def text(self, names: Sequence[str]) -> str:
        return "split " + " ".join(map(str, self.amounts))


CHECK = Check()
CALL = Call()
FOLD = Fold()
PASS = Pass()
FIGHT = Fight()
COWER = Cower()
KEEP = Keep()
TOP_UP = TopUp()
WORDS = (CHECK, CALL, FOLD, PASS, FIGHT, COWER, KEEP, TOP_UP)

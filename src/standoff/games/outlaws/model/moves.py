"""The moves of outlaws, and their texts."""

from collections.abc import Sequence

from standoff.engine.model import Move, Seat
from standoff.games.outlaws.model.data import LETTERS, Place, Reward


class Word(Move, frozen=True):
    """A move that is only its name."""

    def text(self, names: Sequence[str]) -> str:
        return str(self.__struct_config__.tag).replace("_", " ")


class Check(Word, frozen=True, tag="check"):
    pass


class Call(Word, frozen=True, tag="call"):
    pass


class Fold(Word, frozen=True, tag="fold"):
    pass


class Pass(Word, frozen=True, tag="pass"):
    """No more Rewards to buy, no holdup, or no Reward for this duel."""


class Fight(Word, frozen=True, tag="fight"):
    pass


class Cower(Word, frozen=True, tag="cower"):
    pass


class Keep(Word, frozen=True, tag="keep"):
    """Leaves the gang's money where it is."""


class TopUp(Word, frozen=True, tag="top_up"):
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
    """Whether it plays the attacker's Bandana."""

    def text(self, names: Sequence[str]) -> str:
        victim = f"{names[self.rival]}'s {LETTERS[self.rival_outlaw]}"
        return f"hold up {victim} with {LETTERS[self.outlaw]}" + (" masked" if self.masked else "")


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

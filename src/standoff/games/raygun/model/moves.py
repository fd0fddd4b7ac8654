"""The moves of raygun, and their texts."""

from collections.abc import Sequence

from standoff.engine.model import Move, Seat
from standoff.games.raygun.model.constants import SEATS, TAUNT_LINES, Weapon


class Pick(Move, frozen=True, tag="pick"):
    weapon: Weapon

    def text(self, names: Sequence[str]) -> str:
        return f"pick {self.weapon}"


class Aim(Move, frozen=True, tag="aim"):
    target: Seat

    def text(self, names: Sequence[str]) -> str:
        return f"aim at {names[self.target]}"


class Taunt(Move, frozen=True, tag="taunt"):
    line: str

    def text(self, names: Sequence[str]) -> str:
        return f"taunt {self.line}"


class Say(Move, frozen=True, tag="say"):
    """A move that is only a word or two."""

    word: str

    def text(self, names: Sequence[str]) -> str:
        return self.word


# Made once, since search asks for the same few moves millions of times.
AIMS = tuple(Aim(seat) for seat in SEATS)
TAUNTS: list[Move] = [Taunt(line) for line in TAUNT_LINES]
READY = Say("ready")
FOLD = Say("fold")
STAY = Say("stay")
ALLOW = Say("allow")
ALLOW_ALL = Say("allow all")
NEGATE = Say("negate")

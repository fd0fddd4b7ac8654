"""The plain data of liar: its house rules, moves, events, view and saved position."""

from collections.abc import Sequence
from typing import Annotated

from standoff.sdk import Cap, Event, HouseRules, Meta, Move, Seat, Struct, View


class Rules(HouseRules, frozen=True, kw_only=True):
    sides: Annotated[int, Meta(ge=4, le=20, title="Sides", description="Of each die.")] = 6
    cap: Cap = 200


class Raise(Move, frozen=True, tag="raise"):
    by: int

    def text(self, names: Sequence[str]) -> str:
        return f"raise {self.by}"


class Call(Move, frozen=True, tag="call"):
    """Doubts the last claim. With no `text` of its own, a move reads as its tag."""


class Rolled(Event, frozen=True, tag="rolled"):
    die: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"You roll a {self.die}."


class Claimed(Event, frozen=True, tag="claimed"):
    seat: Seat
    total: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} claims that the dice make {self.total} or more."


class Called(Event, frozen=True, tag="called"):
    seat: Seat
    total: int
    winner: Seat

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} calls. The dice make {self.total}: {names[self.winner]} wins."


class LiarView(View, frozen=True, kw_only=True):
    rules: Rules
    claim: int
    dice: tuple[int | None, ...]
    """None for a die that the viewer has not seen."""


class Position(Struct, frozen=True, forbid_unknown_fields=True):
    dice: tuple[int, ...]
    claim: int

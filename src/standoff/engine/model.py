"""The base types of a game's plain data: moves, events, views and results.

Never compile a module that defines a Struct: mypyc erases the annotations that msgspec checks.
"""

from collections.abc import Sequence

from msgspec import Struct

Seat = int
Viewer = Seat | None
"""A seat, or None for a spectator."""

StepRecord = dict[str, int | str | bool | None]
"""A pending step as plain data: its tag under "step", and its fields."""


class Move(Struct, frozen=True, gc=False, tag_field="kind"):
    """One answer to a question. `str(move)` reads back to the same move."""

    def text(self, names: Sequence[str]) -> str:
        """The move in words, with seats called by these names. By default, its tag."""
        return str(self.__struct_config__.tag).replace("_", " ")

    def __str__(self) -> str:
        return self.text(SEAT_NUMBERS)


SEAT_NUMBERS = tuple(str(seat + 1) for seat in range(99))


class Extra(Move, frozen=True):
    """A private setting that a seat may change at any time. It never blocks the game."""


class Amount(Struct, frozen=True, tag="amount", tag_field="kind"):
    """A move with a number left open, such as `bet {}`, or several, such as `split {} {}`.

    Each runs from `low` to `high` in steps. `high` itself is allowed even if it is off the step,
    and rules may forbid some combinations.
    """

    template: str
    low: int
    high: int
    step: int = 1

    def text(self) -> str:
        steps = f", in steps of {self.step}" if self.step > 1 else ""
        return f"{self.template.replace('{}', 'N')} (N from {self.low} to {self.high}{steps})"


class Point(Struct, frozen=True, tag="point", tag_field="kind"):
    """A move with a place left open, such as `move {},{}`. Rules may forbid parts of the box.

    A third gap, if there is one, takes a compass bearing.
    """

    template: str
    low: tuple[int, int]
    high: tuple[int, int]

    def text(self) -> str:
        (left, top), (right, bottom) = self.low, self.high
        words = self.template.format("X", "Y", "DEGREES")
        return f"{words} (X from {left} to {right}, Y from {top} to {bottom})"


Blank = Amount | Point


class Event(Struct, frozen=True, tag_field="kind"):
    """Something that happened."""

    def sentence(self, names: Sequence[str]) -> str:
        raise NotImplementedError


class SeatEvent(Event, frozen=True):
    """Something that one seat did, or that happened to it."""

    seat: Seat


class LogEntry(Struct, frozen=True):
    """An event, and exactly who may see it."""

    event: Event
    audience: tuple[Viewer, ...]


class Result(Struct, frozen=True):
    """How a game ended. Finished with no winners is a draw; unfinished means it hit the cap."""

    winners: tuple[Seat, ...]
    finished: bool = True


class View(Struct, frozen=True):
    """What one viewer knows. Each game adds its own fields, among them `rules`."""

    seat: Viewer
    names: tuple[str, ...]
    waiting: tuple[Seat, ...]
    decisions: int
    steps: list[StepRecord]
    result: Result | None

"""Named numbers, laid out in one vector.

A game describes a view once, as calls on a `Sheet`. Making those calls on a `Survey` first gives
every feature its name, place and scale, so the names can never drift from the values.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from standoff.engine.records import Seat

Vector = NDArray[np.float32]


@cache
def seat_labels(me: Seat, players: int) -> tuple[str, ...]:
    """By seat: "me", and for the others how far up the seat numbers they sit, as "+2"."""
    return tuple("me" if seat == me else f"+{(seat - me) % players}" for seat in range(players))


class Sheet:
    """One observation being written, in the game's own units. What is not written stays 0.

    `most` is a feature's scale. It may depend on the house rules, and never on the view.
    """

    def __init__(
        self, starts: dict[str, dict[str, int]], size: int, me: Seat, players: int
    ) -> None:
        self.values: list[float] = [0] * size
        self._starts = starts
        self._section = starts[""]
        self._me, self._players = me, players
        self._ring = seat_labels(0, players)

    def _start(self, name: str, labels: Sequence[object] | None, most: float, least: int) -> int:
        return self._section[name]

    def section(self, name: str, present: bool = True) -> bool:
        """Begins the features called "name.*". Says whether there is any need to write them."""
        self._section = self._starts[name]
        return present

    def each_seat(self) -> Iterable[Seat]:
        """The viewer and then those after, each in a section of their own."""
        for offset, label in enumerate(self._ring):
            self.section(label)
            yield (self._me + offset) % self._players

    def flag(self, name: str, value: object) -> None:
        self.values[self._start(name, None, 1, 0)] = bool(value)

    def number(self, name: str, value: object, most: float) -> None:
        """None counts as 0."""
        at = self._start(name, None, most, 0)
        if isinstance(value, (int, float)):
            self.values[at] = value

    def signed(self, name: str, value: float, most: float) -> None:
        self.values[self._start(name, None, most, -1)] = value

    def numbers(
        self, name: str, values: Sequence[float], labels: Sequence[object], most: float
    ) -> None:
        """A value for each label."""
        at = self._start(name, labels, most, 0)
        self.values[at : at + len(values)] = values

    def one_of(self, name: str, value: object, choices: Sequence[object]) -> None:
        """A flag for each choice. None, which stands for unknown too, raises none of them."""
        at = self._start(name, choices, 1, 0)
        if value is not None:
            self.values[at + choices.index(value)] = 1

    def counts(
        self, name: str, values: Iterable[object], choices: Sequence[object], most: int = 1
    ) -> None:
        """How often each choice is among the values. Their order is lost."""
        at = self._start(name, choices, most, 0)
        for value in values:
            self.values[at + choices.index(value)] += 1

    def seat(self, name: str, seat: object) -> None:
        """A flag for each seat, counted from the viewer's."""
        self.seats(name, [seat] if isinstance(seat, int) else ())

    def seats(self, name: str, seats: Iterable[Seat], most: int = 1) -> None:
        at = self._start(name, self._ring, most, 0)
        for seat in seats:
            self.values[at + (seat - self._me) % self._players] += 1

    def by_seat(self, name: str, values: Sequence[float], most: float) -> None:
        self.numbers(name, [*values[self._me :], *values[: self._me]], self._ring, most)


class Survey(Sheet):
    """A sheet that makes room for whatever is written, and skips no section."""

    def __init__(self, players: int) -> None:
        super().__init__({"": {}}, 0, 0, players)
        self._prefix = ""
        self._names: list[str] = []
        self._scales: list[float] = []
        self._lows: list[int] = []

    def _start(self, name: str, labels: Sequence[object] | None, most: float, least: int) -> int:
        full = self._prefix + name
        assert name not in self._section, f"{full} is written twice"
        names = [full] if labels is None else [f"{full}.{label}" for label in labels]
        self._section[name] = len(self.values)
        self.values += [0] * len(names)
        self._names += names
        self._scales += [max(most, 1)] * len(names)
        self._lows += [least] * len(names)
        return self._section[name]

    def section(self, name: str, present: bool = True) -> bool:
        self._section = self._starts.setdefault(name, {})
        self._prefix = f"{name}." if name else ""
        return True

    def layout(self) -> "Layout":
        return Layout(self._starts, self._names, self._scales, self._lows)


class Layout:
    """Where each feature lies in the vector, and what it is divided by."""

    def __init__(
        self,
        starts: dict[str, dict[str, int]],
        names: list[str],
        scales: list[float],
        lows: list[int],
    ) -> None:
        self._starts = starts
        self.names = tuple(names)
        self.scales: Vector = np.array(scales, np.float32)
        self.lows: Vector = np.array(lows, np.float32)

    def sheet(self, me: Seat, players: int) -> Sheet:
        return Sheet(self._starts, len(self.names), me, players)

    def vector(self, sheet: Sheet) -> Vector:
        """A count that has no natural limit, such as the turns played, stops at its scale."""
        vector = np.array(sheet.values, np.float32)
        vector /= self.scales
        np.minimum(vector, 1, out=vector)
        np.maximum(vector, self.lows, out=vector)
        return vector

    def read(self, vector: Vector) -> dict[str, float]:
        values = vector * self.scales
        return {self.names[at]: round(float(values[at]), 2) for at in np.flatnonzero(values)}

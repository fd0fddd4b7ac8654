# Hot: mypyc may compile this module, so it must define no Struct.
"""Seating order and distances among the living players."""

from functools import cache
from typing import Final

from standoff.engine.model import Seat


class Ring:
    """The living players. It is immutable, so states share it, and a death replaces it."""

    __slots__ = ("distance", "others", "round_from", "seats")

    def __init__(self, seats: tuple[Seat, ...]) -> None:
        self.seats: Final = seats
        # For each seat, the others, starting on its left.
        self.others: Final = {seat: seats[at + 1 :] + seats[:at] for at, seat in enumerate(seats)}
        # For each seat, everyone, starting with that seat.
        self.round_from: Final = {seat: seats[at:] + seats[:at] for at, seat in enumerate(seats)}
        # For each seat, how many places away each other is, by the shorter way round.
        self.distance: Final = {
            seat: {other: min(at, len(seats) - at) for at, other in enumerate(others, 1)}
            for seat, others in self.others.items()
        }

    def after(self, seat: Seat, direction: int = 1) -> Seat:
        """The next of the living, up the seat numbers or down. `seat` itself may be dead."""
        if direction > 0:
            for other in self.seats:
                if other > seat:
                    return other
            return self.seats[0]
        for other in reversed(self.seats):
            if other < seat:
                return other
        return self.seats[-1]

    def without(self, seat: Seat) -> "Ring":
        return ring_of(tuple([other for other in self.seats if other != seat]))


@cache
def ring_of(seats: tuple[Seat, ...]) -> Ring:
    return Ring(seats)

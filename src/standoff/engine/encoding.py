"""How a game's views and moves are encoded as features and actions, for `standoff.envs`.

An encoding is given views, and never a state. This module needs neither NumPy nor PettingZoo.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import ClassVar, Generic, TypeVar

from standoff.engine.house_rules import HouseRules
from standoff.engine.model import Move, Seat, StepRecord, View

R = TypeVar("R", bound=HouseRules)
V = TypeVar("V", bound=View)

Offer = Mapping[str, Move]
"""A seat's options, by the names of their actions."""


@cache
def seat_labels(me: Seat, players: int) -> tuple[str, ...]:
    """By seat: "me", and for the others how far up the seat numbers they sit, as "+2"."""
    return tuple("me" if seat == me else f"+{(seat - me) % players}" for seat in range(players))


class FeatureWriter:
    """Writes an observation's features, in the game's own units. What is not written stays 0.

    `most` is a feature's scale. It may depend on the house rules, and never on the view.
    """

    def __init__(
        self, offsets: dict[str, dict[str, int]], size: int, me: Seat, players: int
    ) -> None:
        self.values: list[float] = [0] * size
        self._offsets = offsets
        self._section = offsets[""]
        self._me, self._players = me, players
        self._seat_labels = seat_labels(0, players)

    def _offset(self, name: str, labels: Sequence[object] | None, most: float, least: int) -> int:
        return self._section[name]

    def section(self, name: str, present: bool = True) -> bool:
        """Begins the features called "name.*". Says whether there is any need to write them."""
        self._section = self._offsets[name]
        return present

    def each_seat(self) -> Iterable[Seat]:
        """The viewer and then those after, each in a section of their own."""
        for offset, label in enumerate(self._seat_labels):
            self.section(label)
            yield (self._me + offset) % self._players

    def flag(self, name: str, value: object) -> None:
        self.values[self._offset(name, None, 1, 0)] = bool(value)

    def number(self, name: str, value: object, most: float) -> None:
        """None counts as 0."""
        at = self._offset(name, None, most, 0)
        if isinstance(value, (int, float)):
            self.values[at] = value

    def signed(self, name: str, value: float, most: float) -> None:
        self.values[self._offset(name, None, most, -1)] = value

    def numbers(
        self, name: str, values: Sequence[float], labels: Sequence[object], most: float
    ) -> None:
        """A value for each label."""
        at = self._offset(name, labels, most, 0)
        self.values[at : at + len(values)] = values

    def one_of(self, name: str, value: object, choices: Sequence[object]) -> None:
        """A flag for each choice. None, which stands for unknown too, sets none of them."""
        at = self._offset(name, choices, 1, 0)
        if value is not None:
            self.values[at + choices.index(value)] = 1

    def counts(
        self, name: str, values: Iterable[object], choices: Sequence[object], most: int = 1
    ) -> None:
        """How often each choice is among the values. Their order is lost."""
        at = self._offset(name, choices, most, 0)
        for value in values:
            self.values[at + choices.index(value)] += 1

    def seat(self, name: str, seat: object) -> None:
        """A flag for each seat, counted from the viewer's."""
        self.seats(name, [seat] if isinstance(seat, int) else ())

    def seats(self, name: str, seats: Iterable[Seat], most: int = 1) -> None:
        at = self._offset(name, self._seat_labels, most, 0)
        for seat in seats:
            self.values[at + (seat - self._me) % self._players] += 1

    def by_seat(self, name: str, values: Sequence[float], most: float) -> None:
        self.numbers(name, [*values[self._me :], *values[: self._me]], self._seat_labels, most)


class Encoding(Generic[R, V]):
    """A game subclasses it, and defines `version`, `questions`, `actions` and `write`."""

    version: ClassVar[int]
    """Goes up whenever a feature or an action changes its place, scale or meaning."""
    questions: ClassVar[tuple[str, ...]]
    """The tags of the steps that can await a seat."""

    def __init__(self, rules: R, players: int) -> None:
        self.rules = rules
        self.players = players
        self.rivals = range(1, players)

    def actions(self) -> Iterable[Move | str]:
        """All that could ever be offered to seat 0: each a move, or the name of an action."""
        raise NotImplementedError

    def action_names(self) -> tuple[str, ...]:
        labels = seat_labels(0, self.players)
        return tuple(one if isinstance(one, str) else one.text(labels) for one in self.actions())

    def name_options(self, view: V, options: Sequence[Move]) -> list[str]:
        """The action that each option is. Usually that is its text, with seats made relative."""
        labels = self.labels(view)
        return [move.text(labels) for move in options]

    def write(self, view: V, offer: Offer, out: FeatureWriter) -> None:
        """The game's own features."""
        raise NotImplementedError

    def observe(self, view: V, offer: Offer, out: FeatureWriter, cap: int) -> None:
        out.one_of("seat", view.seat, range(self.players))
        out.one_of("question", question(view).get("step"), self.questions)
        out.seats("waiting", view.waiting)
        out.number("decisions", view.decisions, cap)
        out.flag("over", view.result)
        out.seats("winners", view.result.winners if view.result else ())
        self.write(view, offer, out)

    def labels(self, view: V) -> tuple[str, ...]:
        assert view.seat is not None
        return seat_labels(view.seat, self.players)


def question(view: View) -> StepRecord:
    """The open question; empty once the game is over."""
    return view.steps[-1] if view.result is None else {}


def pending(view: View, *tags: str) -> StepRecord:
    """The newest pending step with one of these tags; empty if there is none."""
    return next((step for step in reversed(view.steps) if step["step"] in tags), {})

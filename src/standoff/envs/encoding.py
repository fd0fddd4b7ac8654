"""What a game supplies to become an environment. It is given views, and never a state."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from standoff.engine.house_rules import HouseRules
from standoff.engine.records import Move, StepRecord, View
from standoff.envs.sheet import Sheet, seat_labels

R = TypeVar("R", bound=HouseRules)
V = TypeVar("V", bound=View)

Offer = Mapping[str, Move]
"""A seat's options, by the names of their actions."""


class Encoding(Generic[R, V]):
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

    def write(self, view: V, offer: Offer, out: Sheet) -> None:
        """The game's own features."""
        raise NotImplementedError

    def observe(self, view: V, offer: Offer, out: Sheet, cap: int) -> None:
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

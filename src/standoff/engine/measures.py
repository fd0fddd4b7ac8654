"""The statistics that a game gives the lab."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from standoff.engine.model import Move, Seat
from standoff.engine.state import State

S = TypeVar("S", bound=State)

Groups = Mapping[str, Sequence[str]]
"""For each grouping, such as "role", what each seat was."""


@dataclass(frozen=True, kw_only=True)
class Measures(Generic[S]):
    """Each function is called once a game, and all but `dealt` when it has ended."""

    groups: Callable[[S], Groups] = lambda state: {}
    choices: Callable[[int, list[Seat], list[Move]], Groups] = lambda players, seats, moves: {}
    """More groupings, from who made which move."""
    revealed: tuple[str, ...] = ()
    """Those of the `groups` that players want to be told afterwards."""
    metrics: Callable[[S], Mapping[str, int]]
    shares: tuple[str, ...] = ()
    """Those of the `metrics` that are only ever 0 or 1."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """Titles for those groups and metrics whose keys do not read well in a report."""
    cards: tuple[str, ...] | Callable[[Any], tuple[str, ...]]
    """Everything that may be `used` or drawn. With packs, a function from the rules to that."""
    dealt: Callable[[S], Sequence[Sequence[str]]] = lambda state: ()
    """The cards that each seat has as `Game.start` returns. Later ones go to `State.note_draws`."""
    used: Callable[[list[Move]], list[str]]
    """The cards that these moves played, once for each time."""
    eliminates: bool = True
    """Whether a player can be out before the end."""
    invented: str
    """What the rulebook left out and we made up, since results depend on it."""

    def cards_in(self, rules: object) -> tuple[str, ...]:
        return self.cards(rules) if callable(self.cards) else self.cards

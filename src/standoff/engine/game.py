"""Everything that a game supplies, in one record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.house_rules import (
    HouseRules,
    Setting,
    build_rules,
    completed,
    flattened,
    settings_of,
)
from standoff.engine.measures import Groups, Measures
from standoff.engine.playbook import Playbook
from standoff.engine.records import Move, Seat, View, Viewer
from standoff.engine.state import State
from standoff.engine.steps import StepTags
from standoff.engine.words import unknown

S = TypeVar("S", bound=State)
R = TypeVar("R", bound=HouseRules)
V = TypeVar("V", bound=View)


class Bot(Protocol):
    def choose(self, view: Any, options: Sequence[Move]) -> Move:
        """Picks one of `options`, knowing only the seat's view."""


@dataclass(frozen=True)
class Preset:
    help: str
    rules: Mapping[str, object]


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S, R, V]):
    id: str
    title: str
    summary: str
    credit: str
    min_players: int
    max_players: int
    default_players: int
    minutes: int
    """Roughly how long people take, with the default players and rules."""
    highlights: tuple[str, ...]
    """The kinds of public event that tell the story of a game afterwards."""
    folder: Traversable
    """Holds `rules.md`, and the page's `board/`."""
    glossary: object
    """Plain data for the board: what each card and piece does."""

    revision: int = 1
    """Rises in a release that plays or words a stored game's moves otherwise. Records name it."""
    reworded: Mapping[str, int] = field(default_factory=dict)
    """Kinds of event that a revision worded anew or added to old moves, with that revision."""
    rules: type[R]
    presets: Mapping[str, Preset]
    """The first is the default."""
    check_rules: Callable[[R, int], None]
    """Raises SetupError if these rules cannot be played by that many."""

    steps: StepTags
    start: Callable[[R, tuple[str, ...], Chance], S]
    """A state with its first steps pushed and not yet resolved."""
    read: Callable[[S, Seat, str], Move]
    """Reads a move's text, using only what that seat may know."""
    view: Callable[[S, Viewer], V]
    imagine: Callable[[V, Chance], S]
    """The pieces of a possible state that fits the view. The engine adds the view's steps."""
    owners: Callable[[V], Mapping[str, Seat]] | None = None
    """Whose each piece is, if events call pieces by name. A move that names one touches a seat."""
    quiet_events: frozenset[str] = frozenset()
    """Kinds that never come of chance or of a secret. Undo is offered at once after only these."""
    lucky_events: frozenset[str] = frozenset()
    """Kinds that nearly always do, so it is not. After any other kind, games must be imagined."""

    position: type
    """The Struct that the pieces are saved as."""
    position_of: Callable[[S], Any]
    restore: Callable[[R, tuple[str, ...], Chance, Any], S]
    check_state: Callable[[S], None]
    """Raises SetupError unless the state is sound: nothing lost, nothing out of range."""

    playbook: Playbook[S]
    describe: Callable[[V], list[str]]
    """A view as lines of text, for the terminal."""
    aids: Callable[[V], object] | None = None
    """What a board needs worked out from a view, such as sight lines. Bots are spared the cost.

    A seat that is not awaited gets a spectator's.
    """
    preview: Callable[[V, Move], object] | None = None
    """What a board shows of a move that names any point, such as its chance. It is asked for."""
    common: str | None = None
    """A large field of the view that is the same for all viewers, and so is written only once."""
    measures: Measures[S]
    revealed: tuple[str, ...] = ()
    """Those of the `groups` that players want to be told afterwards."""

    def groups(self, state: S) -> Groups:
        """What each seat was in a game that has ended, such as its role."""
        return self.measures.groups(state)

    def metrics(self, state: S) -> Mapping[str, int]:
        return self.measures.metrics(state)

    def house_rules(
        self, players: int, preset: str | None = None, changes: Mapping[str, object] | None = None
    ) -> R:
        """A preset with changes on top, checked for a table of this size."""
        if type(players) is not int or not self.min_players <= players <= self.max_players:
            raise SetupError(
                f"{self.id} takes {self.min_players} to {self.max_players} players, not {players}."
            )
        if not isinstance(changes, Mapping | None):
            raise SetupError(
                f"House rules map keys to values, unlike this {type(changes).__name__}."
            )
        if preset is None:
            preset = next(iter(self.presets))
        if preset not in self.presets:
            raise SetupError(unknown("preset", preset, list(self.presets)))
        rules = build_rules(self.rules, {**self.presets[preset].rules, **flattened(changes or {})})
        self.check_rules(rules, players)
        return rules

    def stored_rules(self, players: int, stored: Mapping[str, object]) -> R:
        """The rules that a save, a table or a record was made with, in any release."""
        return self.house_rules(players, changes=completed(self.rules, stored))

    def imagined(self, view: V, chance: Chance) -> S:
        """A possible state that fits the view, ready to be played on."""
        state = self.imagine(view, chance)
        state.resume([self.steps.step(one) for one in view.steps], view.decisions, view.result)
        return state

    def listing(self) -> dict[str, object]:
        """The game as `standoff games --json` and the page list it."""
        return {
            "id": self.id,
            "title": self.title,
            "summary": self.summary,
            "credit": self.credit,
            "min_players": self.min_players,
            "max_players": self.max_players,
            "default_players": self.default_players,
            "minutes": self.minutes,
            "presets": self.presets,
            "house_rules": self.settings(),
        }

    def settings(self) -> list[Setting]:
        return list(settings_of(self.rules).values())

    def rules_page(self) -> str:
        return (self.folder / "rules.md").read_text(encoding="utf-8")


AnyGame = Game[Any, Any, Any]


def weights_in(folder: Traversable) -> dict[str, float]:
    """For a playbook's features."""
    return msgspec.toml.decode((folder / "evaluation.toml").read_bytes(), type=dict[str, float])

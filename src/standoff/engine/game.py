"""Everything that a game supplies, in one record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources.abc import Traversable
from typing import Any, Generic, Protocol, TypeVar, cast

import msgspec
from msgspec.structs import replace

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.house_rules import (
    HouseRules,
    Setting,
    build_rules,
    flattened,
    settings_of,
    with_later_rules,
)
from standoff.engine.measures import Measures
from standoff.engine.model import Move, Seat, View, Viewer
from standoff.engine.packs.export import as_markdown
from standoff.engine.packs.library import STANDARD, Packs
from standoff.engine.packs.model import Face
from standoff.engine.playbook import Playbook
from standoff.engine.state import State
from standoff.engine.steps import StepTags
from standoff.engine.wording import unknown_name_message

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
class About:
    """How the game is presented in a list."""

    title: str
    summary: str
    credit: str
    minutes: int
    """Roughly how long people take, with the default players and rules."""
    order: int = 100
    """Lists put the lowest first, and then go by id."""


@dataclass(frozen=True, kw_only=True)
class Setup(Generic[R]):
    """What is chosen before a game: how many play, and the house rules."""

    min_players: int
    max_players: int
    default_players: int
    rules: type[R]
    presets: Mapping[str, Preset]
    """The first is the default."""
    check_rules: Callable[[R, int], None] = lambda rules, players: None
    """Raises SetupError if these rules cannot be played by that many."""
    packs: Packs[Any] | None = None
    """For a game whose cards are data that users can change."""
    faces: Callable[[R], list[Face]] = lambda rules: []
    """Every entry of the rules' pack, as players are told of it."""


@dataclass(frozen=True, kw_only=True)
class Saving(Generic[S, R]):
    """How a state is stored."""

    position: type
    """The Struct that the pieces are saved as."""
    position_of: Callable[[S], Any] | None = None
    """Without it, each field of `position` is read from the state's attribute of that name."""
    restore: Callable[[R, tuple[str, ...], Chance, Any], S]
    check_state: Callable[[S], None]
    """Raises SetupError unless the state is sound: nothing lost, nothing out of range."""


@dataclass(frozen=True, kw_only=True)
class Events(Generic[V]):
    """What a table may know of the game's events, by their kinds."""

    highlights: tuple[str, ...] = ()
    """The public kinds that tell the story of a game afterwards."""
    quiet: frozenset[str] = frozenset()
    """Kinds that never involve chance or a secret. After only these, undo is offered."""
    lucky: frozenset[str] = frozenset()
    """Kinds that nearly always involve one. After any of these, undo is not offered."""
    reworded: Mapping[str, int] = field(default_factory=dict)
    """Kinds that a revision reworded, or added to existing moves, with that revision."""
    owners: Callable[[V], Mapping[str, Seat]] | None = None
    """Whose each piece is, if events call pieces by name. A move that names one touches a seat."""


@dataclass(frozen=True, kw_only=True)
class Board(Generic[V]):
    """What the game's board on the page is sent, besides the view."""

    glossary: object = field(default_factory=dict)
    """Plain data: what each card and piece does. With packs, a function from the rules to it."""
    aids: Callable[[V], object] | None = None
    """What is worked out from a view, such as sight lines. Bots are spared the cost.

    A seat that is not awaited gets a spectator's.
    """
    preview: Callable[[V, Move], object] | None = None
    """What is shown of a move that names any point, such as its chance. The board asks for it."""


@dataclass(frozen=True, kw_only=True)
class RosterFormat:
    """For a game that can start from a position pasted as text."""

    rosters: str
    """Its `Rosters`, as "module:name"."""
    example: str
    """The placeholder of the page's text box."""
    first_turn: str
    """Whose turn comes first by default, as in "The dealer's"."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S, R, V]):
    id: str
    folder: Traversable
    """Holds `rules.md`, and the page's `board/`."""
    revision: int = 1
    """Raise it when a release changes the rules or the wording of events. Records store it."""
    about: About
    setup: Setup[R]

    steps: StepTags
    start: Callable[[R, tuple[str, ...], Chance], S]
    """A state with its first steps pushed and not yet resolved."""
    view: Callable[[S, Viewer], V]
    imagine: Callable[[V, Chance], S]
    """The pieces of a possible state that fits the view. The engine adds the view's steps."""
    read: Callable[[S, Seat, str], Move]
    """Reads a move's text, using only what that seat may know."""
    describe: Callable[[V], list[str]]
    """A view as lines of text, for the terminal."""

    saving: Saving[S, R]
    events: Events[V] = field(default_factory=Events)
    board: Board[V] = field(default_factory=Board)
    playbook: Playbook[S]
    measures: Measures[S]

    # These two are given as "module:name", so that nothing imports them until they are needed.
    encoding: str | None = None
    """Its `Encoding` class, for PettingZoo."""
    forum: str | None = None
    """Its `Dialect`, for threads. Without one, posts give moves as `read` takes them."""
    roster: RosterFormat | None = None

    _unchanged: dict[tuple[int, str], R] = field(default_factory=dict, init=False, compare=False)
    """Each preset's rules by table size, with the tables that were built from their pack."""

    def house_rules(
        self, players: int, preset: str | None = None, changes: Mapping[str, object] | None = None
    ) -> R:
        """A preset with changes on top, checked for a table of this size."""
        fewest, most = self.setup.min_players, self.setup.max_players
        if type(players) is not int or not fewest <= players <= most:
            raise SetupError(f"{self.id} takes {fewest} to {most} players, not {players}.")
        if not isinstance(changes, Mapping | None):
            raise SetupError(
                f"House rules map keys to values, unlike this {type(changes).__name__}."
            )
        if preset is None:
            preset = next(iter(self.setup.presets))
        if preset not in self.setup.presets:
            raise SetupError(unknown_name_message("preset", preset, list(self.setup.presets)))
        if changes:
            return self._built(players, {**self.setup.presets[preset].rules, **flattened(changes)})
        if (key := (players, preset)) not in self._unchanged:
            self._unchanged[key] = self._built(players, {**self.setup.presets[preset].rules})
        return self._unchanged[key]

    def _built(self, players: int, values: dict[str, object]) -> R:
        known, packs = settings_of(self.setup.rules), self.setup.packs
        numbers = {key: values.pop(key) for key in list(values) if packs and key not in known}
        rules: Any = build_rules(self.setup.rules, values)
        if packs:
            rules = replace(rules, **packs.fields(rules.pack, numbers, known))
            packs.of(rules)  # checks the changed numbers, and keeps the pack on the rules
        self.setup.check_rules(rules, players)
        return cast("R", rules)

    def stored_rules(self, players: int, stored: Mapping[str, object]) -> R:
        """The rules that a save, a table or a record was made with, in any release."""
        return self.house_rules(players, changes=with_later_rules(self.setup.rules, stored))

    def position_of(self, state: S) -> Any:
        if self.saving.position_of is None:
            return msgspec.convert(state, self.saving.position, from_attributes=True)
        return self.saving.position_of(state)

    def imagined(self, view: V, chance: Chance) -> S:
        """A possible state that fits the view, ready to be played on."""
        state = self.imagine(view, chance)
        state.resume([self.steps.step(one) for one in view.steps], view.decisions, view.result)
        return state

    def listing(self) -> dict[str, object]:
        """The game as `standoff games --json` and the page list it."""
        roster = self.roster
        return {
            "id": self.id,
            "title": self.about.title,
            "summary": self.about.summary,
            "credit": self.about.credit,
            "min_players": self.setup.min_players,
            "max_players": self.setup.max_players,
            "default_players": self.setup.default_players,
            "minutes": self.about.minutes,
            "presets": self.setup.presets,
            "house_rules": self.settings(),
            "roster": roster and {"example": roster.example, "first_turn": roster.first_turn},
        }

    def settings(self, pack: str = STANDARD, *, every: bool = False) -> list[Setting]:
        """The house rules, with a pack's card counts, or with `every` number in it."""
        packs = self.setup.packs
        numbers = packs.settings(pack, every=every) if packs else []
        return [*settings_of(self.setup.rules).values(), *numbers]

    def setting(self, key: str, pack: str = STANDARD) -> Setting:
        """Any house rule. One that is a number in the pack has several spellings."""
        known = settings_of(self.setup.rules)
        if key in known:
            return known[key]
        if self.setup.packs is None:
            raise SetupError(unknown_name_message("house rule", key, list(known)))
        return self.setup.packs.setting(pack, key, known)

    def usual_rules(self) -> R:
        return self.house_rules(self.setup.default_players)

    def new_faces(self, rules: R) -> list[Face]:
        """What is in play, and is not just as in the usual rules."""
        usual = set(self.setup.faces(self.usual_rules()))
        return [one for one in self.setup.faces(rules) if one.copies != 0 and one not in usual]

    def glossary(self, rules: R) -> object:
        glossary = self.board.glossary
        return glossary(rules) if callable(glossary) else glossary

    def rules_page(self, rules: R) -> str:
        """As Markdown, with the cards that these rules play with."""
        page = (self.folder / "rules.md").read_text(encoding="utf-8")
        if self.setup.packs is None:
            return page
        return f"{page}\n{as_markdown(self.setup.packs.of(rules), self.setup.faces(rules))}"


AnyGame = Game[Any, Any, Any]


def weights_in(folder: Traversable) -> dict[str, float]:
    """The weights of a playbook's features, from `bot/evaluation.toml` in that folder."""
    return msgspec.toml.decode(
        (folder / "bot" / "evaluation.toml").read_bytes(), type=dict[str, float]
    )

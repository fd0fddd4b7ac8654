"""What the contract suite is told about a game, and the tables that it tests it at."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Protocol

import pytest

from standoff.engine.chance import Chance
from standoff.engine.game import AnyGame
from standoff.engine.match import Match
from standoff.engine.memory import Memory
from standoff.engine.model import Event, Viewer
from standoff.engine.names import default_names
from standoff.engine.seeded import SeededChance
from standoff.registry import find_game


class Secrets(Protocol):
    """What is secret in a game, stated apart from its views so as to check them.

    An object or a module will do. It may also have:

    - `MIXES`, a list of house rules that change what is secret in ways that no preset does;
    - `SHORT`, house rules that shorten every preset of a long game.
    """

    def disguise(self, state: Any, viewer: Viewer, rng: Random, /) -> None:
        """Changes, in place and at random, only things that the viewer has not seen."""

    def reveals(self, event: Event, viewer: Viewer, rules: Any, /) -> bool:
        """Whether this event may rightly show the viewer something that was secret."""

    def is_sealed(self, match: Match, /) -> bool:
        """Whether the awaited seats are choosing in secret, all at once."""


class NoSecrets:
    def disguise(self, state: Any, viewer: Viewer, rng: Random, /) -> None:
        pass

    def reveals(self, event: Event, viewer: Viewer, rules: Any, /) -> bool:
        return False

    def is_sealed(self, match: Match, /) -> bool:
        return False


@dataclass(frozen=True)
class Table:
    """One way to set a game up."""

    game: AnyGame
    secrets: Secrets
    players: int
    preset: str | None = None
    rules: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.game.id}-{self.players}-{self.preset or '+'.join(self.rules)}"

    def new_match(
        self,
        seed: int,
        more_rules: Mapping[str, object] | None = None,
        chance: Chance | None = None,
    ) -> Match:
        changes = {**self.rules, **(more_rules or {})}
        rules = self.game.house_rules(self.players, self.preset, changes)
        names = default_names(self.players)
        return Match.begin(self.game, rules, names, chance or SeededChance(seed), events=True)


def disguised(secrets: Secrets, match: Match, viewer: Viewer, rng: Random) -> Match:
    """A copy that differs only in what the viewer has not seen."""
    twin = match.copy()
    secrets.disguise(twin.state, viewer, rng)
    if isinstance(memory := getattr(twin.state, "memory", None), Memory):
        # What other seats have learned is secret too, and is untrue of hands that were redealt.
        seats = range(memory.players)
        memory.known = [
            () if seat == holder else memory.recall(seat if seat == viewer else None, holder)
            for seat in [*seats, None]
            for holder in seats
        ]
    twin.state.settle()
    return twin


class Suite:
    """Runs each test that takes `table` at every preset and size, and at each of `MIXES`."""

    game: ClassVar[str | AnyGame]
    """An installed game's id, or a `Game`."""
    secrets: ClassVar[Secrets] = NoSecrets()
    has_secrets: ClassVar[bool] = True
    """False for a game that hides nothing."""
    extra_marks: ClassVar[Sequence[pytest.MarkDecorator]] = ()
    """Marks for the cases beyond the default number of players and the first seed."""

    def player_counts(self, game: AnyGame) -> Iterable[int]:
        return range(game.setup.min_players, game.setup.max_players + 1)

    def default_table(self) -> Table:
        game = find_game(self.game) if isinstance(self.game, str) else self.game
        return Table(game, self.secrets, game.setup.default_players)

    def tables(self) -> list[Table]:
        game, secrets = self.default_table().game, self.secrets
        short, mixes = getattr(secrets, "SHORT", {}), getattr(secrets, "MIXES", [])
        return [
            Table(game, secrets, players, preset, short)
            for preset in game.setup.presets
            for players in self.player_counts(game)
        ] + [Table(game, secrets, game.setup.default_players, None, rules) for rules in mixes]

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        def case(value: object, is_extra: bool) -> object:
            return pytest.param(value, id=str(value), marks=self.extra_marks if is_extra else ())

        if "table" in metafunc.fixturenames:
            usual = self.default_table().players
            metafunc.parametrize(
                "table", [case(one, one.players != usual) for one in self.tables()]
            )
        if "seed" in metafunc.fixturenames:
            metafunc.parametrize("seed", [case(seed, seed > 0) for seed in range(3)])

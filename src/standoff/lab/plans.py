"""What to play. A plan is plain data: it names bots, and can never import one."""

from collections.abc import Collection
from itertools import product
from math import prod

from msgspec import Struct

from standoff.bots import find_bot
from standoff.engine.errors import SetupError
from standoff.engine.house_rules import (
    Setting,
    changed_rules,
    flattened,
    is_file_text,
    value_text,
)
from standoff.engine.wording import unknown_name_message
from standoff.registry import find_game

Rules = dict[str, object]

MOST_GAMES = 1_000_000_000  # so that no two bots share a seed
MOST_POINTS = 64


class Variant(Struct, frozen=True):
    label: str
    rules: Rules
    """On top of the plan's preset."""


class Plan(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind", tag="simulate"
):
    game: str
    players: int
    games: int
    bots: tuple[str, ...]
    """All but the last get one seat each; the last fills the rest. They rotate over the seats."""
    seed: int
    preset: str | None = None
    rules: Rules = {}

    def variants(self) -> list[Variant]:
        """The sets of rules that are played on the same seeds."""
        return [Variant("", self.rules)]

    def resolved(self, rules: Rules) -> Rules:
        """The preset with these rules on top, as differences from the game's defaults."""
        return changed_rules(find_game(self.game).house_rules(self.players, self.preset, rules))

    def verify(self, own_bots: Collection[str] = ()) -> None:
        """Raises SetupError unless the plan can be played."""
        self._check_rules()
        _check_count("games", self.games)
        if type(self.seed) is not int:
            raise SetupError(f"A seed is a whole number, not {self.seed!r}.")
        if not 1 <= len(self.bots) <= self.players:
            raise SetupError(f"Name 1 to {self.players} bots, not {len(self.bots)}.")
        for name in self.bots:
            if name not in own_bots:
                find_bot(name)

    def _check_rules(self) -> None:
        for variant in self.variants():
            self.resolved(variant.rules)


class ComparePlan(Plan, frozen=True, kw_only=True, tag="compare"):
    """The preset as it stands, against it with `rules`."""

    base: Rules = {}
    """Rules for both sides."""
    check: str | None = None
    """A stronger bot, to see whether the verdict holds when it fills the table."""
    check_games: int = 200

    def variants(self) -> list[Variant]:
        return [
            Variant("base", self.base),
            Variant("changed", flattened(self.base) | flattened(self.rules)),
        ]

    def verify(self, own_bots: Collection[str] = ()) -> None:
        super().verify(own_bots)
        _check_count("games for the check", self.check_games)
        if self.check is not None and self.check not in own_bots:
            find_bot(self.check)


class _Varied(Plan, frozen=True, kw_only=True):
    vary: dict[str, list[object]]
    """The values to try for each house rule. `rules` hold throughout."""

    def at(self, values: Rules) -> Rules:
        return flattened(self.rules) | values

    def label(self, values: Rules) -> str:
        return ", ".join(f"{key}={self._text(key, value)}" for key, value in values.items())

    def _text(self, key: str, value: object) -> str:
        if isinstance(value, str) and is_file_text(value):
            return f"(file {self.vary[key].index(value) + 1})"
        return value_text(value)

    def size(self) -> int:
        return prod(map(len, self.vary.values()))

    def grid(self) -> list[Rules]:
        return [dict(zip(self.vary, row, strict=True)) for row in product(*self.vary.values())]

    def _check_rules(self) -> None:
        settings = settings_by_key(self.game)
        for key, values in self.vary.items():
            if key not in settings:
                raise SetupError(unknown_name_message("house rule", key, list(settings)))
            checked = [settings[key].checked(value) for value in values]
            if len(set(checked)) < len(checked):
                raise SetupError(f"The values for {key} list the same one twice.")
        if self.size() < 2:
            raise SetupError("Vary a house rule over two values or more, as in KEY=A,B,C.")


class SweepPlan(_Varied, frozen=True, kw_only=True, tag="sweep"):
    """Every combination of the values, each against the first."""

    def variants(self) -> list[Variant]:
        return [Variant(self.label(values), self.at(values)) for values in self.grid()]

    def _check_rules(self) -> None:
        super()._check_rules()
        if self.size() > MOST_POINTS:
            raise SetupError(
                f"That makes {self.size():,} sets of rules, and a sweep takes {MOST_POINTS}. "
                "Use tune to search more."
            )
        for variant in self.variants():
            try:
                self.resolved(variant.rules)
            except SetupError as error:
                raise SetupError(f"With {variant.label}: {error}") from None


class TunePlan(_Varied, frozen=True, kw_only=True, tag="tune"):
    """A search among the values, for the rules that come closest to the goals."""

    goals: tuple[str, ...] = ("seat",)

    def _check_rules(self) -> None:
        super()._check_rules()
        self.resolved(self.rules)
        if not self.goals:
            raise SetupError("Give a goal, such as seat.")


AnyPlan = Plan | ComparePlan | SweepPlan | TunePlan


def settings_by_key(game: str) -> dict[str, Setting]:
    return {setting.key: setting for setting in find_game(game).settings()}


def _check_count(what: str, count: object) -> None:
    if type(count) is not int or not 1 <= count <= MOST_GAMES:
        raise SetupError(f"The number of {what} must be from 1 to {MOST_GAMES:,}, not {count!r}.")

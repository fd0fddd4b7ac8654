"""What to play. A plan is plain data: it names bots, and can never import one."""

from collections.abc import Collection
from itertools import product
from math import prod

from msgspec import Struct

from standoff.bots import find_bot
from standoff.engine.errors import SetupError
from standoff.engine.house_rules import Setting, changed_rules, flattened
from standoff.lab.house_rules import PACK, Rules, setting_in, value_name, value_words
from standoff.registry import find_game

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

    def setting(self, rules: Rules, key: str) -> Setting:
        """By any spelling of its key, with the pack that `rules` or the preset name."""
        presets = find_game(self.game).setup.presets
        preset = presets.get(next(iter(presets)) if self.preset is None else self.preset)
        return setting_in(self.game, {**(preset.rules if preset else {}), **rules}, key)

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
            Variant("changed", overlaid(self.base, self.rules)),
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
        return overlaid(self.rules, values)

    def label(self, values: Rules) -> str:
        """Such as "hand_limit=2", for JSON and CSV."""
        return ", ".join(
            f"{key}={value_name(self.game, key, value, self.vary[key])}"
            for key, value in values.items()
        )

    def title(self, values: Rules) -> str:
        """Such as "Hand limit: 2"."""
        return ", ".join(
            f"{self.setting(self.at(values), key).title}: "
            + value_words(self.game, key, value, self.vary[key])
            for key, value in values.items()
        )

    def size(self) -> int:
        return prod(map(len, self.vary.values()))

    def grid(self) -> list[Rules]:
        return [dict(zip(self.vary, row, strict=True)) for row in product(*self.vary.values())]

    def _check_rules(self) -> None:
        packs = [{PACK: pack} for pack in self.vary.get(PACK, [])]
        for number, rules in enumerate(packs, 1):
            try:
                value_words(self.game, PACK, rules[PACK])
            except SetupError as error:
                raise SetupError(f"With pack {number} of {len(packs)}: {error}") from None
        for rules in map(self.at, packs or [{}]):
            varied = set()
            for key, values in self.vary.items():
                setting = self.setting(rules, key)
                if setting.key in varied:
                    raise SetupError(f"{setting.key} is varied twice. List its values together.")
                if not values:
                    raise SetupError(f"Give values for {key}, from {setting.allowed()}.")
                if len(set(map(setting.checked, values))) < len(values):
                    raise SetupError(f"The values for {key} list the same one twice.")
                varied.add(setting.key)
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


def overlaid(under: Rules, over: Rules) -> Rules:
    """`over` comes last, since the last of a number's spellings is the one that counts."""
    over = flattened(over)
    return {key: value for key, value in flattened(under).items() if key not in over} | over


def _check_count(what: str, count: object) -> None:
    if type(count) is not int or not 1 <= count <= MOST_GAMES:
        raise SetupError(f"The number of {what} must be from 1 to {MOST_GAMES:,}, not {count!r}.")

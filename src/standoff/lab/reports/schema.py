"""The reports' types. `--json` prints them as they are, so their fields must stay stable."""

from typing import Literal

from msgspec import Struct

from standoff.lab.house_rules import Rules
from standoff.lab.plans import Plan

Finding = Literal["bomb", "strong", "weak", "dud"]


class WinRow(Struct, frozen=True):
    name: str
    games: int
    wins: int
    rate: float
    low: float
    high: float


class Metric(Struct, frozen=True):
    mean: float
    low: float
    high: float


class CardRow(Struct, frozen=True):
    section: str
    name: str
    draws: int
    drawn: Metric
    """In a game."""
    played: Metric | None
    """In a game. None if nothing in its section was played."""
    per_draw: Metric | None
    """Plays per draw."""
    effect: Metric | None
    """On the drawer's chance of winning, against an average draw from its section."""
    finding: Finding | None
    never_played: bool


class Length(Struct, frozen=True):
    """In decisions."""

    shortest: int
    median: int
    p95: int
    longest: int
    bin_width: int
    bins: dict[int, int]
    """Games, by the start of their bin."""


class Heading(Struct, frozen=True, kw_only=True, tag_field="kind"):
    game: str
    players: int
    bots: tuple[str, ...]
    seed: int
    preset: str | None
    version: str
    invented: str
    games: int
    complete: bool
    seconds: float
    verdict: list[str]
    warnings: list[str]


class Report(Heading, frozen=True, kw_only=True, tag="simulate"):
    rules: Rules
    """The house rules that differ from the game's defaults."""
    unfinished: int
    draws: int
    decisions: int
    wins: dict[str, list[WinRow]]
    metrics: dict[str, Metric]
    cards: dict[str, Metric]
    card_report: list[CardRow]
    card_games: int
    """How many games that covers: all, but for any from an older checkpoint."""
    length: Length
    examples: dict[str, int]
    """The numbers of some games worth watching."""

    def plan(self) -> Plan:
        """One that plays these games again."""
        return Plan(
            game=self.game,
            players=self.players,
            games=self.games,
            bots=self.bots,
            seed=self.seed,
            rules=self.rules,
        )


class Difference(Struct, frozen=True):
    """`low` and `high` bound `changed` minus `base`, corrected for multiple comparisons."""

    group: str
    name: str
    base: float
    changed: float
    low: float
    high: float
    significant: bool
    games_needed: int | None
    """To detect a gap of this size, if it is real. None if it is significant, or zero."""


class Check(Struct, frozen=True):
    bot: str
    games: int
    outcome: Literal["holds", "weaker", "reversed", "differs", "unsettled"]
    differences: list[Difference]


class Comparison(Heading, frozen=True, kw_only=True, tag="compare"):
    changes: dict[str, tuple[object, object]]
    """Each house rule that differs, before and after."""
    differences: list[Difference]
    comparisons: int
    games_differing: int
    games_needed: int | None
    check: Check | None = None
    base: Report
    changed: Report


class Point(Struct, frozen=True):
    label: str
    title: str
    values: Rules
    differences: list[Difference]
    """From the first point."""
    games_differing: int
    report: Report


class Sweep(Heading, frozen=True, kw_only=True, tag="sweep"):
    comparisons: int
    points: list[Point]


class Candidate(Struct, frozen=True):
    label: str
    title: str
    values: Rules
    games: int
    miss: float


class Trial(Struct, frozen=True):
    """The pick against the starting rules, on fresh seeds. `low` and `high` bound the change."""

    miss_before: float
    miss_after: float
    low: float
    high: float
    comparison: Comparison


class Tuning(Heading, frozen=True, kw_only=True, tag="tune"):
    goals: tuple[str, ...]
    pick: Rules
    confirmed: bool
    trial: Trial | None
    candidates: list[Candidate]
    """The best first."""


AnyReport = Report | Comparison | Sweep | Tuning

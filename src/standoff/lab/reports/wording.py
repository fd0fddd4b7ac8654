"""Formats the lab's names and numbers, the same way for every kind of output."""

import shlex
from collections.abc import Mapping

from standoff.engine.house_rules import value_text
from standoff.engine.wording import join_words
from standoff.lab.house_rules import Rules, is_file, value_name
from standoff.lab.plans import Plan
from standoff.lab.reports.schema import Difference
from standoff.lab.stats.sheet import CARDS, METRICS
from standoff.registry import find_game

MOST_NAMES = 5
_TITLES = {"time_out": "Time spent eliminated"}
_SHARES = ("draws", "unfinished", "time_out")
EXAMPLES = {
    "other_winner": "The first with another winner",
    "shortest": "The shortest",
    "longest": "The longest",
    "draw": "The first draw",
    "unfinished": "The first to hit the cap",
}


def is_win(group: str) -> bool:
    return group not in (METRICS, CARDS)


def is_share(game: str, group: str, name: str) -> bool:
    if group == METRICS:
        return name in _SHARES or name in find_game(game).measures.shares
    return is_win(group)


def title(game: str, key: str) -> str:
    titles = find_game(game).measures.titles
    return titles.get(key) or _TITLES.get(key) or key.replace("_", " ").capitalize()


def section_title(game: str, group: str) -> str:
    if is_win(group):
        words = title(game, group)
        return f"Wins by {words[0].lower()}{words[1:]}"
    return "In a game" if group == METRICS else "Cards played in a game"


def row_name(game: str, group: str, name: str) -> str:
    if group == "seat":
        return str(int(name) + 1)
    return title(game, name) if group == METRICS else name


def subject(game: str, group: str, name: str) -> str:
    """A row's name as it stands in a sentence."""
    if group in ("role", "character", "bot", CARDS):
        return name
    if group == METRICS:
        return title(game, name).lower()
    kind = title(game, group).lower()
    return f"{kind} {row_name(game, group, name)}" if name.isdigit() else f"{name} ({kind})"


def _places(scale: float) -> int:
    return 0 if scale >= 1000 else 1 if scale >= 10 else 2


def format_value(value: float, share: bool) -> str:
    return f"{value:.1%}" if share else f"{value:,.{_places(abs(value))}f}"


def format_interval(low: float, high: float, share: bool) -> str:
    return f"{format_value(low, share)} to {format_value(high, share)}"


def format_change(value: float, share: bool) -> str:
    """A change in a share is in percentage points."""
    if share:
        return f"{100 * max(-1, min(value, 1)):+z.1f}"
    return f"{value:+z,.{_places(abs(value))}f}"


def describe_change(row: Difference, share: bool) -> str:
    unit = " points" if share else ""
    return (
        f"from {format_value(row.base, share)} to {format_value(row.changed, share)} "
        f"({format_change(row.low, share)} to {format_change(row.high, share)}{unit})"
    )


def some_names(names: list[str]) -> str:
    """Writes "a, b and c", or of a long list, "a, b, c, d and 9 more"."""
    if len(names) > MOST_NAMES:
        names = [*names[: MOST_NAMES - 1], f"{len(names) - MOST_NAMES + 1} more"]
    return join_words(names)


def rules_text(game: str, rules: Rules) -> str:
    return ", ".join(f"{key}={value_name(game, key, value)}" for key, value in rules.items())


def watch_command(plan: Plan, number: int | str, paths: Mapping[str, str]) -> str:
    """`paths` says where a rule's file was read from, by its text."""
    flags = []
    for key, value in plan.rules.items():
        text = paths.get(str(value), "FILE.toml") if is_file(value) else value_text(value)
        flags += ["--set", f"{key}={text}"]
    table = ["--players", str(plan.players), "--bots", ",".join(plan.bots)]
    game = ["--seed", str(plan.seed), *flags, "--number", str(number)]
    return shlex.join(["standoff", "watch", plan.game, *table, *game])

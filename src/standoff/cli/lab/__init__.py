"""The balance lab's commands. They share most flags, which `run_command` declares once."""

import re
from typing import Annotated

import typer
from msgspec.structs import asdict

from standoff.cli.flags import house_rules, rule_value, shared
from standoff.cli.lab.running import run_command
from standoff.engine.errors import SetupError
from standoff.engine.wording import quoted
from standoff.lab.plans import ComparePlan, Plan, SweepPlan, TunePlan
from standoff.registry import find_game

MOST_VALUES = 10_000

Vary = Annotated[
    list[str],
    typer.Option(metavar="KEY=A,B,C", help="A house rule's values; or A..B, or A..B:STEP."),
]


@shared(run_command)
def simulate(plan: Plan) -> Plan:
    """Play many games with bots, and report who wins."""
    return plan


@shared(run_command)
def compare(
    plan: Plan,
    base: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A house rule for both sides.")
    ] = None,
    check: Annotated[
        str | None, typer.Option(metavar="BOT", help="Test the verdict with a stronger bot.")
    ] = None,
    check_games: Annotated[int, typer.Option(min=1, help="How many for that test.")] = 200,
) -> Plan:
    """Say what a rule change does: the preset, against it with --rules and --set."""
    both = house_rules(None, base, "--base")
    return ComparePlan(**asdict(plan), base=both, check=check, check_games=check_games)


@shared(run_command)
def sweep(plan: Plan, vary: Vary) -> Plan:
    """Play each value of a house rule, and show the trend."""
    return SweepPlan(**asdict(plan), vary=_parse_vary(plan.game, vary))


@shared(run_command, without="rows")
def tune(
    plan: Plan,
    vary: Vary,
    goal: Annotated[
        list[str] | None,
        typer.Option(
            "--goal",
            metavar="GOAL",
            help="Even wins by seat (the default), or role:NAME=40%, or turns=20.",
        ),
    ] = None,
) -> Plan:
    """Search for the house rules that come closest to a goal."""
    values = _parse_vary(plan.game, vary)
    return TunePlan(**asdict(plan), vary=values, goals=tuple(goal or ["seat"]))


def _parse_vary(game_id: str, texts: list[str]) -> dict[str, list[object]]:
    """A rule with a few choices may be named alone, to try them all."""
    choices = {setting.key: setting.choices for setting in find_game(game_id).settings()}
    vary = {}
    for text in texts:
        key, _, listing = (part.strip() for part in text.partition("="))
        if key in vary:
            raise SetupError(f"--vary names {key} twice. List its values together.")
        values = [value for part in listing.split(",") for value in _values(part.strip())]
        vary[key] = values or list(choices.get(key, ()))
    return vary


def _values(text: str) -> list[object]:
    span = re.fullmatch(r"([0-9]{1,9}) *\.\. *([0-9]{1,9})(?::([0-9]{1,9}))?", text)
    if span is None:
        return [rule_value(text)] if text else []
    low, high, step = (int(number) for number in span.groups("1"))
    if low > high or not step or (high - low) // step >= MOST_VALUES:
        raise SetupError(
            f"A range runs upward, in at most {MOST_VALUES:,} steps of 1 or more, "
            f"unlike {quoted(text)}."
        )
    return list(range(low, high + 1, step))

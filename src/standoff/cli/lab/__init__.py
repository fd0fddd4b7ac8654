"""The balance lab's commands. They share most flags, which `CommonFlags` declares once."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Annotated, Any

import typer
from msgspec.structs import asdict

from standoff.cli.flags import house_rules
from standoff.cli.lab.flags import CommonFlags, Vary, parse_vary
from standoff.cli.lab.running import run_command
from standoff.lab.plans import ComparePlan, Plan, SweepPlan, TunePlan


def _command(*, without: str = "") -> Callable[[Callable[..., Plan]], Callable[..., None]]:
    """Makes a command of a function that takes the common plan and its own flags."""

    def decorate(extend: Callable[..., Plan]) -> Callable[..., None]:
        @wraps(extend)
        def command(**given: Any) -> None:
            shared = {f.name: given.pop(f.name) for f in fields(CommonFlags) if f.name in given}
            run_command(CommonFlags(**shared), lambda plan: extend(plan, **given))

        game, *common = inspect.signature(CommonFlags).parameters.values()
        _, *own = inspect.signature(extend).parameters.values()
        taken = [flag for flag in (game, *own, *common) if flag.name != without]
        command.__signature__ = inspect.Signature(taken)  # type: ignore[attr-defined]
        command.__annotations__ = {flag.name: flag.annotation for flag in taken}
        return command

    return decorate


@_command()
def simulate(plan: Plan) -> Plan:
    """Play many games with bots, and report who wins."""
    return plan


@_command()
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


@_command()
def sweep(plan: Plan, vary: Vary) -> Plan:
    """Play each value of a house rule, and show the trend."""
    return SweepPlan(**asdict(plan), vary=parse_vary(plan.game, vary))


@_command(without="rows")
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
    values = parse_vary(plan.game, vary)
    return TunePlan(**asdict(plan), vary=values, goals=tuple(goal or ["seat"]))

"""Imports users' bots that are named as module:Class. Only the command line does this."""

import sys
from importlib import import_module
from pathlib import Path

from standoff.bots import BOTS
from standoff.engine.errors import SetupError
from standoff.engine.wording import quoted, unknown_name_message
from standoff.lab.execution.own_bots import OwnBot
from standoff.lab.execution.playing import BOT_FAULTS
from standoff.lab.plans import ComparePlan, Plan


def own_bots(plan: Plan, seconds: float) -> dict[str, OwnBot]:
    names = [*plan.bots, plan.check] if isinstance(plan, ComparePlan) else plan.bots
    return {name: bot for name in names if name and (bot := own_bot(name, seconds))}


def own_bot(name: str, seconds: float) -> OwnBot | None:
    module, _, attribute = name.partition(":")
    if attribute.isidentifier() and module not in BOTS:
        return OwnBot(_import_bot(module, attribute), seconds)
    return None


def _import_bot(module: str, attribute: str) -> type:
    if module.endswith(".py") or not all(part.isidentifier() for part in module.split(".")):
        raise SetupError(
            f"Name a bot's module as you would import it, as in my_bots:{attribute}, "
            f"not {quoted(module)}."
        )
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)  # last, so that no file here can stand in for a library
    try:
        found = import_module(module)
    except BOT_FAULTS as error:
        raise SetupError(f"Cannot import {module}: {type(error).__name__}: {error}") from None
    if not hasattr(found, attribute):
        known = [name for name, value in vars(found).items() if hasattr(value, "choose")]
        raise SetupError(unknown_name_message(f"bot in {module}", attribute, known))
    made: type = getattr(found, attribute)
    return made

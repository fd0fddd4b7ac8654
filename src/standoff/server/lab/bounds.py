"""What a client may ask of the lab. It can name only our own bots, and no file."""

import secrets

from standoff.bots.levels import bot_meant, iterations_of
from standoff.engine.errors import SetupError
from standoff.engine.house_rules import flattened
from standoff.lab.plans import ComparePlan, Plan, SweepPlan
from standoff.registry import find_game
from standoff.tables.requests import LabTable, NewJob

MOST_VALUES = 8
MOST_ITERATIONS = 5000

_COMMAND = "The standoff command has no such limit."


def table_plan(wish: LabTable, games: int = 1) -> Plan:
    game = find_game(wish.game)
    return Plan(
        game=game.id,
        players=game.setup.default_players if wish.players is None else wish.players,
        games=games,
        bots=tuple(map(_bot, wish.bots)),
        seed=secrets.randbelow(1_000_000) if wish.seed is None else wish.seed,
        preset=wish.preset,
        rules=flattened(wish.rules),
    )


def job_plan(wish: NewJob, most_games: float) -> Plan | ComparePlan | SweepPlan:
    """With no `kind`: a sweep if a rule varies, else a comparison if one differs."""
    plan = table_plan(wish, wish.games)
    game = find_game(plan.game)
    usual, changed = (game.house_rules(plan.players, plan.preset, one) for one in ({}, plan.rules))
    kind = wish.kind or ("sweep" if wish.vary else "simulate" if changed == usual else "compare")
    if wish.vary and kind != "sweep":
        raise SetupError(f"Only a sweep takes vary, and this is {kind}.")
    if wish.check is not None and kind != "compare":
        raise SetupError("Only a comparison can be checked with a stronger bot.")
    fields = {name: getattr(plan, name) for name in Plan.__struct_fields__}
    if kind == "compare":
        plan = ComparePlan(**fields, check=None if wish.check is None else _bot(wish.check))
    elif kind == "sweep":
        if [2 <= len(values) <= MOST_VALUES for values in wish.vary.values()] != [True]:
            raise SetupError(f"A sweep here tries 2 to {MOST_VALUES} values of one rule.")
        plan = SweepPlan(**fields, vary=wish.vary)
    plan.verify()
    if (games := plan.games * len(plan.variants())) > most_games:
        raise SetupError(
            f"That is {games:,} games in all, and a job here plays {most_games:,} at most. "
            + _COMMAND
        )
    return plan


def _bot(name: str) -> str:
    bot = bot_meant(name)
    if (iterations_of(bot) or 0) > MOST_ITERATIONS:
        raise SetupError(f"A search here takes {MOST_ITERATIONS:,} iterations at most. {_COMMAND}")
    return bot

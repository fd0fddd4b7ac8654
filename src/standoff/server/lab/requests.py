"""The lab's request bodies, and the limits on them. A client can name no file or bot of its own."""

import secrets
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec.structs import asdict, replace
from pydantic import BaseModel, ConfigDict, Field

from standoff.bots.levels import DEFAULT_BOT, iterations_of, resolve_bot
from standoff.engine.errors import SetupError
from standoff.engine.house_rules import flattened
from standoff.engine.wording import pluralize
from standoff.lab.plans import ComparePlan, Plan, SweepPlan, overlaid
from standoff.registry import find_game
from standoff.tables.errors import RateLimitError
from standoff.tables.limits import Limits
from standoff.tables.requests import Body, Password, Rules, Short, Text

MOST_VALUES = 8
MOST_ITERATIONS = 5000

_NO_LIMIT_HINT = "The standoff command has no such limit."

# A browser would round a larger one.
Seed = Annotated[int, Field(ge=0, lt=1 << 53)]


class LabTable(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    game: Short
    players: int | None = None
    preset: Short | None = None
    rules: Rules = {}
    bots: Annotated[list[Short], Field(min_length=1, max_length=10)] = [DEFAULT_BOT]
    seed: Seed | None = None
    password: Password | None = None


class NewJob(LabTable):
    kind: Literal["simulate", "compare", "sweep"] | None = None
    games: Annotated[int, Field(ge=1, lt=1 << 31)] = 1000
    vary: Annotated[dict[Short, list[Any]], Field(max_length=10)] = {}
    check: Short | None = None
    base: Rules = {}


class SimulatedGame(LabTable):
    seed: Seed
    number: Annotated[int, Field(ge=1, lt=1 << 31)] = 1


class GamePack(Body):
    game: Short
    pack: Text


def table_plan(body: LabTable, games: int = 1) -> Plan:
    game = find_game(body.game)
    return Plan(
        game=game.id,
        players=game.setup.default_players if body.players is None else body.players,
        games=games,
        bots=tuple(map(_bot, body.bots)),
        seed=secrets.randbelow(1_000_000) if body.seed is None else body.seed,
        preset=body.preset,
        rules=flattened(body.rules),
    )


def job_plan(body: NewJob, most_games: float) -> Plan | ComparePlan | SweepPlan:
    """With no `kind`: a sweep if a rule varies, else a comparison if one differs."""
    plan = table_plan(body, body.games)
    game = find_game(plan.game)
    base, rules = flattened(body.base), overlaid(body.base, body.rules)
    usual, changed = (game.house_rules(plan.players, plan.preset, one) for one in (base, rules))
    kind = body.kind or ("sweep" if body.vary else "simulate" if changed == usual else "compare")
    if body.vary and kind != "sweep":
        raise SetupError(f"Only a sweep takes vary, and this is {kind}.")
    if body.check is not None and kind != "compare":
        raise SetupError("Only a comparison can be checked with a stronger bot.")
    if kind == "compare":
        check = None if body.check is None else _bot(body.check)
        plan = ComparePlan(**asdict(plan), base=base, check=check)
    else:
        plan = replace(plan, rules=rules)
    if kind == "sweep":
        if [2 <= len(values) <= MOST_VALUES for values in body.vary.values()] != [True]:
            raise SetupError(f"A sweep here tries 2 to {MOST_VALUES} values of one rule.")
        plan = SweepPlan(**asdict(plan), vary=body.vary)
    plan.verify()
    if (games := plan.games * len(plan.variants())) > most_games:
        raise SetupError(
            f"That is {games:,} games in all, and a job here plays {most_games:,} at most. "
            + _NO_LIMIT_HINT
        )
    return plan


def _bot(name: str) -> str:
    bot = resolve_bot(name)
    if (iterations_of(bot) or 0) > MOST_ITERATIONS:
        raise SetupError(
            f"A search here takes {MOST_ITERATIONS:,} iterations at most. {_NO_LIMIT_HINT}"
        )
    return bot


def check_address_quota(
    address: str, pending: Sequence[str], limits: Limits, what: str, retry_after: int
) -> None:
    """Stops one address from filling a queue. `pending` has the address of each entry."""
    if (own := pending.count(address)) >= limits.address_lab_queue:
        raise RateLimitError(
            f"Your address has {pluralize(own, what)} in the lab already, which is its share. "
            "Try again when one has ended.",
            retry_after,
        )

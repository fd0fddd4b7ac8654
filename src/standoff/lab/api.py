"""The lab's four commands, as functions. See docs/reference/python.md."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack, cast

from standoff.engine.errors import SetupError
from standoff.engine.game import Bot
from standoff.lab.execution.checkpoint import Checkpoint
from standoff.lab.execution.own_bots import BOT_SECONDS, OwnBot
from standoff.lab.execution.runner import Progress
from standoff.lab.experiments.run import run
from standoff.lab.plans import ComparePlan, Plan, SweepPlan, TunePlan
from standoff.lab.reports.schema import Comparison, Report, Sweep, Tuning
from standoff.registry import find_game

AnyBot = str | Callable[..., Bot]


class Keywords(TypedDict, total=False):
    players: int | None
    games: int
    bots: AnyBot | Sequence[AnyBot]
    bot_seconds: float
    seed: int | None
    preset: str | None
    rules: Mapping[str, object] | None
    workers: int
    cluster: str
    checkpoint: str | os.PathLike[str]
    rows: str | os.PathLike[str]
    progress: Callable[[Progress], object]
    cancelled: Callable[[], bool]


def simulate(game: str, **keywords: Unpack[Keywords]) -> Report:
    """Plays many games with bots, and reports who wins."""
    return cast(Report, _run(Plan, game, keywords, {}))


def compare(
    game: str,
    *,
    base: Mapping[str, object] | None = None,
    check: AnyBot | None = None,
    check_games: int = 200,
    **keywords: Unpack[Keywords],
) -> Comparison:
    """Plays the preset, and the preset with `rules`, on the same seeds."""
    own: dict[str, OwnBot] = {}
    name = None if check is None else _bot_name(check, own, keywords)
    fields = {"base": _mapping(base), "check": name, "check_games": check_games}
    return cast(Comparison, _run(ComparePlan, game, keywords, own, **fields))


def sweep(game: str, vary: Mapping[str, Iterable[object]], **keywords: Unpack[Keywords]) -> Sweep:
    """Plays every combination of the values in `vary`, on the same seeds."""
    return cast(Sweep, _run(SweepPlan, game, keywords, {}, vary=_lists(vary)))


def tune(
    game: str,
    vary: Mapping[str, Iterable[object]],
    goals: str | Sequence[str] = "seat",
    **keywords: Unpack[Keywords],
) -> Tuning:
    """Searches `vary` for the rules closest to the goals, and tries its pick on fresh seeds."""
    goal_texts = (goals,) if isinstance(goals, str) else tuple(map(str, goals))
    return cast(Tuning, _run(TunePlan, game, keywords, {}, vary=_lists(vary), goals=goal_texts))


def _mapping(rules: Mapping[str, object] | None) -> dict[str, object]:
    if not isinstance(rules, Mapping | None):
        raise SetupError(f"House rules map keys to values, unlike this {type(rules).__name__}.")
    return dict(rules or {})


def _lists(vary: Mapping[str, Iterable[object]]) -> dict[str, list[object]]:
    lists = {}
    for key, values in _mapping(vary).items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise SetupError(f"Vary {key} over a list or a range, not {values!r}.")
        lists[key] = list(values)
    return lists


def _bot_name(bot: AnyBot, own: dict[str, OwnBot], given: Keywords) -> str:
    """A class is named module:Class, as on the command line, and is added to `own`."""
    if isinstance(bot, str):
        return bot
    maker = OwnBot(bot, given.get("bot_seconds", BOT_SECONDS))
    inner = getattr(bot, "func", bot)  # a partial
    name = stem = f"{inner.__module__}:{getattr(inner, '__name__', type(inner).__name__)}"
    while name in own and own[name].make is not bot:
        name = f"{stem} #{len(own) + 1}"
    own[name] = maker
    return name


def _run(
    kind: type[Plan], game: str, given: Keywords, own: dict[str, OwnBot], **fields: Any
) -> object:
    if unexpected := given.keys() - Keywords.__optional_keys__:
        raise TypeError(f"Unexpected keyword argument {min(unexpected)!r}")
    bots, players, seed = given.get("bots", "heuristic"), given.get("players"), given.get("seed")
    if isinstance(bots, str):
        bots = [name.strip() for name in bots.split(",")]
    elif not isinstance(bots, Sequence):
        bots = [bots]
    path, rows, cluster = given.get("checkpoint"), given.get("rows"), given.get("cluster")
    checkpoint = Checkpoint(None if path is None else Path(path))
    plan = kind(
        game=game,
        players=find_game(game).setup.default_players if players is None else players,
        games=given.get("games", 1000),
        bots=tuple(_bot_name(bot, own, given) for bot in bots),
        seed=checkpoint.seed_for(seed),
        preset=given.get("preset"),
        rules=_mapping(given.get("rules")),
        **fields,
    )
    return run(
        checkpoint.with_kept_files(plan),
        # Other processes import the caller's script, so they are started only when asked for.
        workers=given.get("workers", 1 if cluster is None else None),
        cluster=cluster,
        progress=given.get("progress"),
        cancelled=given.get("cancelled"),
        checkpoint=checkpoint,
        rows=None if rows is None else Path(rows),
        own_bots=own,
    )

"""The flags of the lab's commands, and the plans that they make."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from standoff.cli import flags
from standoff.engine.errors import SetupError
from standoff.engine.wording import quoted, unknown_name_message
from standoff.lab.execution.own_bots import BOT_SECONDS
from standoff.lab.execution.pools import MOST_WORKERS
from standoff.lab.plans import Plan, settings_by_key
from standoff.registry import find_game

MOST_VALUES = 10_000

Games = Annotated[int, typer.Option(min=1, help="How many to play, under each set of rules.")]
Bots = Annotated[
    str,
    typer.Option(
        metavar="A,B", help="A fills the table; A,B seats one A among Bs. Yours is module:Class."
    ),
]
BotSeconds = Annotated[
    float, typer.Option(min=0, help="The longest that your own bot may take to move; 0 for ever.")
]
Vary = Annotated[
    list[str],
    typer.Option(metavar="KEY=A,B,C", help="A house rule's values; or A..B, or A..B:STEP."),
]
Workers = Annotated[
    int | None,
    typer.Option(min=1, max=MOST_WORKERS, help="Processes to play on. By default, every core."),
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to play on.")
]
Checkpoint = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Keep progress here, and resume from it.")
]
Html = Annotated[
    Path | None, typer.Option("--report", metavar="FILE.html", help="Write a page with charts.")
]
Csv = Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write the report's figures.")]
Rows = Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write a row for each game.")]


@dataclass
class CommonFlags:
    """The flags that all four commands take."""

    game_id: flags.GameId
    players: flags.Players = None
    games: Games = 1000
    bots: Bots = "heuristic"
    bot_seconds: BotSeconds = BOT_SECONDS
    seed: flags.Seed = None
    preset: flags.Preset = None
    rules_file: flags.RulesFile = None
    settings: flags.Settings = None
    workers: Workers = None
    cluster: Cluster = None
    checkpoint: Checkpoint = None
    as_json: flags.Json = False
    html: Html = None
    csv: Csv = None
    rows: Rows = None


def make_plan(
    game_id: str,
    players: int | None,
    games: int,
    bots: str,
    seed: int,
    preset: str | None,
    rules_file: Path | None,
    settings: list[str] | None,
) -> Plan:
    return Plan(
        game=game_id,
        players=find_game(game_id).setup.default_players if players is None else players,
        games=games,
        bots=tuple(name.strip() for name in bots.split(",")),
        seed=seed,
        preset=preset,
        rules=flags.house_rules(rules_file, settings),
    )


def parse_vary(game_id: str, texts: list[str]) -> dict[str, list[object]]:
    """A rule with a few choices may be named alone, to try them all."""
    settings, vary = settings_by_key(game_id), {}
    for text in texts:
        key, _, listing = (part.strip() for part in text.partition("="))
        if key not in settings:
            raise SetupError(unknown_name_message("house rule", key, list(settings)))
        if key in vary:
            raise SetupError(f"--vary names {key} twice. List its values together.")
        values = [value for part in listing.split(",") for value in _values(part.strip())]
        vary[key] = values or list(settings[key].choices)
        if not vary[key]:
            raise SetupError(f"--vary needs values for {key}, from {settings[key].allowed()}.")
    return vary


def _values(text: str) -> list[object]:
    span = re.fullmatch(r"([0-9]{1,9}) *\.\. *([0-9]{1,9})(?::([0-9]{1,9}))?", text)
    if span is None:
        return [flags.rule_value(text)] if text else []
    low, high, step = (int(number) for number in span.groups("1"))
    if low > high or not step or (high - low) // step >= MOST_VALUES:
        raise SetupError(
            f"A range runs upward, in at most {MOST_VALUES:,} steps of 1 or more, "
            f"unlike {quoted(text)}."
        )
    return list(range(low, high + 1, step))

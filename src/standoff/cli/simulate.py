import secrets
from typing import Annotated

import typer

from standoff.cli import flags, output
from standoff.engine.house_rules import value_text
from standoff.games import find_game
from standoff.lab import simulate as lab


def simulate(
    game_id: flags.GameId,
    players: flags.Players = None,
    games: Annotated[int, typer.Option(min=1, help="How many to play.")] = 1000,
    bots: Annotated[
        str, typer.Option(metavar="A,B", help="A fills the table; A,B seats one A among Bs.")
    ] = "heuristic",
    seed: flags.Seed = None,
    workers: Annotated[int, typer.Option(min=1, max=256, help="Processes to play on.")] = 1,
    preset: flags.Preset = None,
    rules_file: flags.RulesFile = None,
    settings: flags.Settings = None,
    as_json: flags.Json = False,
) -> None:
    """Play many games with bots, and report who wins."""
    plan = lab.Plan(
        game=game_id,
        players=find_game(game_id).default_players if players is None else players,
        games=games,
        bots=tuple(name.strip() for name in bots.split(",")),
        seed=secrets.randbits(32) if seed is None else seed,
        preset=preset,
        rules=flags.house_rules(rules_file, settings),
    )
    report = lab.simulate(plan, workers)
    if as_json:
        output.print_json(report)
    else:
        _show(report)


def _show(report: lab.Report) -> None:
    console = output.console()
    changes = ", ".join(f"{key}={value_text(value)}" for key, value in report.rules.items())
    console.print(
        f"{report.game}, {report.players} players, bots {','.join(report.bots)}, "
        f"seed {report.seed}, house rules: {changes or 'none'}\n"
        f"Games {report.games:,}, unfinished {report.unfinished:,}, draws {report.draws:,}; "
        f"{report.decisions:,} decisions in {report.seconds:.1f} s"
    )
    for group, rows in report.wins.items():
        table = output.table(_heading(group), "Games", "Wins", "Rate", "95% interval")
        for row in rows:
            name = str(int(row.name) + 1) if group == "seat" else row.name
            interval = f"{row.low:.1%} to {row.high:.1%}"
            table.add_row(name, f"{row.games:,}", f"{row.wins:,}", f"{row.rate:.1%}", interval)
        console.print(table)
    table = output.table("In a game", "Mean", "95% interval")
    for name, metric in report.metrics.items():
        table.add_row(
            _heading(name), f"{metric.mean:.1f}", f"{metric.low:.1f} to {metric.high:.1f}"
        )
    console.print(table)


def _heading(key: str) -> str:
    return key.replace("_", " ").capitalize()

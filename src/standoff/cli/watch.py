"""`standoff watch`: serves one simulated game to the replay viewer."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from standoff.cli import flags
from standoff.cli.lab.running import Bots, make_plan
from standoff.cli.own_bots import own_bots
from standoff.server import address
from standoff.server.app import make_app
from standoff.server.lab.work import record_game
from standoff.server.logs import start_logging
from standoff.server.running import run


def watch(
    game_id: flags.GameId,
    seed: Annotated[int, typer.Option(help="The seed of the run, from its report.")],
    number: Annotated[int, typer.Option(min=1, help="Which game of the run, from 1.")] = 1,
    players: flags.Players = None,
    bots: Bots = "heuristic",
    preset: flags.Preset = None,
    rules_file: flags.RulesFile = None,
    settings: flags.Settings = None,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets your network watch.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
) -> None:
    """Watch a simulated game in a browser."""
    plan = make_plan(game_id, players, 1, bots, seed, preset, rules_file, settings)
    recording = record_game(plan, number, own_bots(plan, seconds=0))
    start_logging("warning")
    with TemporaryDirectory() as folder, address.listen(host, port) as listener:
        invite = address.invite_for(host, listener.getsockname()[1], None)
        app = make_app(Path(folder, "standoff.db"), invite, bot_delay=1)
        link = f"{invite.base}/?watch={app.state.replays.pin(recording)}"
        greeting = f"Game {number:,} is at {link}\nPress Ctrl+C to stop."
        run(app, listener, lambda: print(greeting, flush=True))

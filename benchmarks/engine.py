"""Speed of the rules, compiled and not, with random bots: `make bench`."""

import platform
import sys
from argparse import ArgumentParser
from statistics import median
from time import process_time

from turn_about import figure, medians, microseconds, serve, start

import standoff
from standoff.engine.build import COMPILED
from standoff.lab.experiments.run import simulate
from standoff.lab.plans import Plan
from standoff.registry import GAMES

ROUNDS = 3
# About a sixth of a second of each, compiled.
GAMES_A_ROUND = {
    "bang": 400,
    "shotgun": 500,
    "outlaws": 1000,
    "lastcard": 100,
    "raygun": 250,
    "gunfight": 4,
}
COMPARED = [
    ("simulated",),
    ("simulated", None, "heuristic"),
    ("through_match", None),
    ("copied",),
    ("searched",),
]


def simulated(game: str, preset: str | None = None, bot: str = "random") -> float:
    """All of `standoff simulate --workers 1` but its printing: deals, tallies and intervals."""
    players, games = GAMES[game].setup.default_players, GAMES_A_ROUND.get(game, 100)
    games = games if bot == "random" else max(2, games // 10)
    plan = Plan(game=game, players=players, games=games, bots=(bot,), seed=1, preset=preset)
    began = process_time()
    return simulate(plan).decisions / (process_time() - began)


def through_match(game: str, preset: str | None) -> float:
    """As a user's program plays: `new_match` and `Match.play`, with events and without views."""
    bot, decisions, began = standoff.new_bot("random", game, seed=1), 0, process_time()
    for seed in range(GAMES_A_ROUND.get(game, 100) // 4):
        match = standoff.new_match(game, seed=seed, preset=preset)
        while match.result is None:
            seat = match.waiting[0]
            match.play(seat, bot.choose(None, match.options(seat)))
            decisions += 1
    return decisions / (process_time() - began)


def copied(game: str, preset: str | None = None) -> float:
    """A state after six decisions a player."""
    match = standoff.new_match(game, seed=1, preset=preset)
    bot = standoff.new_bot("random", game, seed=1)
    for _ in range(6 * len(match.names)):
        match.play(match.waiting[0], bot.choose(None, match.options(match.waiting[0])))
    return microseconds(match.state.copy)


def searched(game: str) -> float:
    """At the default budget, over the first decisions of a game. Imagining is included."""
    match = standoff.new_match(game, seed=1)
    bot, began = standoff.new_bot("search", game, seed=1), process_time()
    while match.waiting and bot.decisions < 25_000:
        seat = match.waiting[0]
        match.play(seat, bot.choose(match.view(seat), match.options(seat)))
    return bot.decisions / (process_time() - began)


def is_compiled() -> float:
    return float(COMPILED)


def both_builds(uncompiled: str) -> dict:
    ours, plain = start(sys.executable, __file__, "serve"), start(uncompiled, __file__, "serve")
    if not ours("is_compiled") or plain("is_compiled"):
        sys.exit("Run this with Standoff compiled, and give --uncompiled one that is not.")
    print(f"Python {platform.python_version()}, {platform.machine()}\n", flush=True)
    return {"compiled": ours, "uncompiled": plain}


def compare(other: str, games: list[str]) -> None:
    """Each ratio is of two runs in a row, since the machine's speed drifts."""
    ours, theirs = start(sys.executable, __file__, "serve"), start(other, __file__, "serve")
    print(
        "| Game | `simulate` | heuristic | `Match.play` | `copy` | search |\n|---"
        + "|--:" * 5
        + "|"
    )
    for game in games:
        cells = []
        for name, *more in COMPARED:
            ratios = [ours(name, game, *more) / theirs(name, game, *more) for _ in range(10)][1:]
            cells.append(figure(1 / median(ratios) if name == "copied" else median(ratios)))
        print(f"| `{game}` | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    other = parser.add_mutually_exclusive_group(required=True)
    other.add_argument("--uncompiled", help="a Python with Standoff uncompiled")
    other.add_argument("--against", help="a Python with another commit, to divide our speed by")
    parser.add_argument("--game", action="append", help="with --against: only this one")
    asked = parser.parse_args()
    if asked.against:
        compare(asked.against, asked.game or list(GAMES))
        return
    builds = both_builds(asked.uncompiled)
    columns = [
        (build, name) for name in ("simulated", "through_match", "copied") for build in builds
    ]
    print("| Game | Preset | Seats | `simulate` | uncompiled | `Match.play` | uncompiled ", end="")
    print("| `copy`, µs | uncompiled |\n|---|---|--:|--:|--:|--:|--:|--:|--:|")
    for game in GAMES.values():
        for preset in game.setup.presets:
            row = [(*column, game.id, preset) for column in columns]
            cells = map(figure, medians(ROUNDS, builds, row).values())
            print(f"| {game.id} | {preset} | {game.setup.default_players} | {' | '.join(cells)} |")


if __name__ == "__main__":
    if sys.argv[1:] == ["serve"]:
        serve([simulated, through_match, copied, searched, is_compiled])
    else:
        main()

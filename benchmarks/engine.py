"""Speed of the rules: decisions a second with random bots, and the cost of a copy.

Each figure is the best of several rounds, taken turn about, since other work only ever slows one.
"""

import platform
import time
import timeit
from collections.abc import Callable
from copy import deepcopy
from functools import partial

import standoff
from standoff.engine import state
from standoff.games import GAMES
from standoff.lab.simulate import Plan, simulate

ROUNDS = 9
DECISIONS_A_ROUND = 20_000


def games_for_a_round(game: str, players: int, preset: str) -> int:
    plan = Plan(game=game, players=players, games=20, bots=("random",), seed=1, preset=preset)
    return round(DECISIONS_A_ROUND / simulate(plan).metrics["decisions"].mean)


def in_the_lab(games: int, game: str, players: int, preset: str) -> float:
    """As `standoff simulate` plays: deals and tallies included, no events."""
    report = simulate(
        Plan(game=game, players=players, games=games, bots=("random",), seed=1, preset=preset)
    )
    return report.decisions / report.seconds


def through_match(games: int, game: str, players: int, preset: str) -> float:
    """As a user's program plays: `new_match` and `Match.play`, with events and without views."""
    bot, decisions, began = standoff.new_bot("random", game, seed=1), 0, time.perf_counter()
    for seed in range(games):
        match = standoff.new_match(game, players, seed=seed, preset=preset)
        while match.result is None:
            seat = match.waiting[0]
            match.play(seat, bot.choose(None, match.options(seat)))
            decisions += 1
    return decisions / (time.perf_counter() - began)


def mid_game(game: str, players: int, preset: str) -> standoff.Match:
    match = standoff.new_match(game, players, seed=1, preset=preset)
    bot = standoff.new_bot("random", game, seed=1)
    for _ in range(6 * players):
        if match.waiting:
            match.play(match.waiting[0], bot.choose(None, match.options(match.waiting[0])))
    return match


def microseconds(work: Callable[[], object]) -> float:
    return timeit.timeit(work, number=500) * 2000


def main() -> None:
    kind = "uncompiled" if state.__file__.endswith(".py") else "compiled"
    tables = [
        table
        for game in GAMES.values()
        for table in [
            *((game.id, game.default_players, preset) for preset in game.presets),
            (game.id, game.min_players, next(iter(game.presets))),
        ]
    ]
    games = {table: games_for_a_round(*table) for table in tables}
    rounds: dict[tuple[str, int, str], list[tuple[float, ...]]] = {table: [] for table in games}
    for _ in range(ROUNDS):
        for table, count in games.items():
            match = mid_game(*table)
            deep = partial(deepcopy, match.game.position_of(match.state))
            speeds = in_the_lab(count, *table), through_match(count, *table)
            rounds[table].append((*speeds, microseconds(match.copy), microseconds(deep)))

    print(f"Python {platform.python_version()}, {platform.machine()}, {kind}\n")
    print(
        "| Game | Preset | Seats | `simulate` | `Match.play` | `copy`, µs | `deepcopy` / `copy` |"
    )
    print("|---|---|---|---|---|---|---|")
    for (game, players, preset), figures in rounds.items():
        lab, api, copy, slow = zip(*figures, strict=True)
        print(
            f"| {game} | {preset} | {players} | {round(max(lab), -3):,.0f} "
            f"| {round(max(api), -3):,.0f} | {min(copy):.1f} | {min(slow) / min(copy):.0f} |"
        )


if __name__ == "__main__":
    main()

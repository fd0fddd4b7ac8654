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
GAMES_A_ROUND = 200


def in_the_lab(game: str, players: int, preset: str) -> float:
    """As `standoff simulate` plays: deals and tallies included, no events."""
    plan = Plan(
        game=game, players=players, games=GAMES_A_ROUND, bots=("random",), seed=1, preset=preset
    )
    report = simulate(plan)
    return report.decisions / report.seconds


def through_match(game: str, players: int, preset: str) -> float:
    """As a user's program plays: `new_match` and `Match.play`, with events and without views."""
    bot, decisions, began = standoff.new_bot("random", game, seed=1), 0, time.perf_counter()
    for seed in range(GAMES_A_ROUND):
        match = standoff.new_match(game, players, seed=seed, preset=preset)
        while match.result is None:
            seat = match.waiting[0]
            match.play(seat, bot.choose(None, match.options(seat)))
            decisions += 1
    return decisions / (time.perf_counter() - began)


def mid_game(game: str, players: int, preset: str) -> standoff.Match:
    match, bot = (
        standoff.new_match(game, players, seed=1, preset=preset),
        standoff.new_bot("random", game, seed=1),
    )
    for _ in range(6 * players):
        match.play(match.waiting[0], bot.choose(None, match.options(match.waiting[0])))
    return match


def microseconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1000, repeat=ROUNDS)) * 1000


def main() -> None:
    kind = "uncompiled" if state.__file__.endswith(".py") else "compiled"
    print(f"Python {platform.python_version()}, {platform.machine()}, {kind}")
    print("game, preset, seats   simulate/s   Match.play/s   copy µs   deepcopy of the pieces")
    for game in GAMES.values():
        for preset in game.presets:
            table = game.id, game.default_players, preset
            rounds = [(in_the_lab(*table), through_match(*table)) for _ in range(ROUNDS)]
            lab, api = map(max, zip(*rounds, strict=True))
            match = mid_game(*table)
            copy = microseconds(match.copy)
            deep = microseconds(partial(deepcopy, game.position_of(match.state)))
            name = f"{game.id}, {preset}, {game.default_players}"
            print(
                f"{name:<21}{lab:>11,.0f}{api:>15,.0f}{copy:>10.1f}{deep / copy:>13.0f} times that"
            )


if __name__ == "__main__":
    main()

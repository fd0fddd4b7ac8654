"""Each seat's share of wins among heuristic bots, on every shipped map, as Markdown."""

import argparse
from functools import partial

import standoff
from standoff.games.gunfight.model.data import MAX_PLAYERS, MIN_PLAYERS, RANDOM_TOWN, SHIPPED
from standoff.lab.stats.intervals import Sums


def row(name: str, wins: list[int]) -> str:
    won = sum(wins)
    shares = ", ".join(f"{100 * count / won:.1f}" for count in wins)
    intervals = [Sums(won, won, count, won, count, count).rate_interval() for count in wins]
    margin = max(high - low for low, high in intervals) / 2
    gap = max(abs(count / won - 1 / len(wins)) for count in wins)
    return f"| {len(wins)} | {name} | {won} | {shares} | {100 * margin:.1f} | {100 * gap:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=[*SHIPPED, RANDOM_TOWN])
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    parser.add_argument("--players", type=int, nargs="+", default=sizes)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--workers", type=int, default=2)
    flags = parser.parse_args()
    simulate = partial(standoff.simulate, "gunfight", games=flags.games, workers=flags.workers)
    print("| Players | Map | Games won | Share by seat, % | 95% interval, ± | Furthest from even |")
    print("|--:|---|--:|---|--:|--:|")
    for players in flags.players:
        maps = []
        # Each map has its own seed, or all would deal the same gangs to the same seats.
        for seed, scenario in enumerate(flags.scenarios, 1):
            report = simulate(players=players, seed=seed, rules={"scenario": scenario})
            maps.append([seat.wins for seat in report.wins["seat"]])
            print(row(f"`{scenario}`", maps[-1]), flush=True)
        if len(maps) > 1:
            print(row("All", [sum(seat) for seat in zip(*maps, strict=True)]), flush=True)


if __name__ == "__main__":
    main()

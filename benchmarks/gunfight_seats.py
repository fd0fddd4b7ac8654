"""Each seat's share of wins among heuristic bots, on every shipped map, as Markdown."""

import argparse

from standoff.games.gunfight.data import MAX_PLAYERS, MIN_PLAYERS
from standoff.games.gunfight.scenario import RANDOM_TOWN, SHIPPED
from standoff.lab.simulate import Plan, simulate


def row(scenario: str, players: int, games: int, seed: int, workers: int) -> str:
    rules: dict[str, object] = {"scenario": scenario}
    plan = Plan(
        game="gunfight", players=players, games=games, bots=("heuristic",), seed=seed, rules=rules
    )
    report = simulate(plan, workers)
    seats = report.wins["seat"]
    shares = ", ".join(f"{100 * seat.rate:.1f}" for seat in seats)
    even = sum(seat.rate for seat in seats) / players
    gap = max(abs(seat.rate - even) for seat in seats)
    margin = max(seat.high - seat.low for seat in seats) / 2
    return (
        f"| `{scenario}` | {players} | {games} | {shares} | {100 * margin:.1f} | {100 * gap:.1f} "
        f"| {report.unfinished} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=[*SHIPPED, RANDOM_TOWN])
    parser.add_argument(
        "--players", type=int, nargs="+", default=range(MIN_PLAYERS, MAX_PLAYERS + 1)
    )
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=2)
    flags = parser.parse_args()
    print("| Map | Players | Games | Wins by seat, % | ± | Furthest from even | Hit the cap |")
    print("|---|--:|--:|---|--:|--:|--:|")
    for scenario in flags.scenarios:
        for players in flags.players:
            print(row(scenario, players, flags.games, flags.seed, flags.workers), flush=True)


if __name__ == "__main__":
    main()

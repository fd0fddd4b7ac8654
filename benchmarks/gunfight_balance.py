"""How gunfight plays between heuristic bots, as Markdown: how games end, and the waits."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import standoff
from standoff.games.gunfight.model.data import RANDOM_TOWN, SHIPPED
from standoff.lab.stats.intervals import Sums

SCENARIOS = (*SHIPPED, RANDOM_TOWN)
# Activation, and when every player means to play the Joker.
SYSTEMS = {
    "Poker, Joker last": ("poker", "last"),
    "Poker, Joker at once": ("poker", "next"),
    "Fate": ("fate", "last"),
}
TABLES = {6: (2, 3), 12: (4, 3), 24: (6, 4)}


def play(system: str, size: int, seed: int) -> dict[str, int]:
    (activation, plan), (players, figures) = SYSTEMS[system], TABLES[size]
    rules = {"activation": activation, "figures": figures, "scenario": SCENARIOS[seed % 4]}
    match = standoff.new_match("gunfight", players, seed=seed, rules=rules)
    bot, planned = standoff.new_bot("heuristic", "gunfight", seed=seed), plan == "last"
    while match.result is None:
        seat = match.waiting[0]
        view = match.view(seat)
        if view.table.turn and not planned:  # after deployment, so that all systems start alike
            planned = True
            for player in range(players):
                match.play(player, f"joker {plan}")
        match.play(seat, bot.choose(view, match.options(seat)))
    return {
        **match.game.measures.metrics(match.state),
        "decisions": match.state.decisions,
        "capped": not match.result.finished,
        "drawn": match.result.finished and not match.result.winners,
    }


def mean_wait(games: list[dict[str, int]]) -> str:
    waits = [game["longest_wait"] for game in games]
    count, total = len(waits), sum(waits)
    low, high = Sums(count, count, total, count, sum(w * w for w in waits), total).mean_interval()
    return f"{total / count:.1f} ± {(high - low) / 2:.1f}, worst {max(waits)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="a tenth as many for the waits")
    parser.add_argument("--workers", type=int, default=2)
    flags = parser.parse_args()
    if flags.games < 20:
        parser.error("--games must be 20 or more")

    columns = ("capped", "won_by_loot", "won_by_last_gang", "won_by_middle", "drawn")
    with ProcessPoolExecutor(flags.workers) as pool:

        def batch(system: str, size: int, count: int) -> list[dict[str, int]]:
            return list(pool.map(partial(play, system, size), range(count), chunksize=5))

        print("| Activation | Games | Hit the cap | Loot | Last gang | Lull | Draws | Decisions |")
        print("|---|--:|--:|--:|--:|--:|--:|--:|")
        for system in ("Poker, Joker last", "Fate"):
            games = batch(system, 12, flags.games)
            counts = " | ".join(str(sum(game[key] for game in games)) for key in columns)
            length = sorted(game["decisions"] for game in games)[len(games) // 2]
            print(
                f"| {system.partition(',')[0]} | {len(games)} | {counts} | {length} |", flush=True
            )

        print(f"\n| Figures | {' | '.join(SYSTEMS)} |\n|--:|---|---|---|")
        for size in TABLES:
            waits = [mean_wait(batch(system, size, flags.games // 10)) for system in SYSTEMS]
            print(f"| {size} | {' | '.join(waits)} |", flush=True)


if __name__ == "__main__":
    main()

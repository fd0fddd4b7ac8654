"""How heuristic games of outlaws go, as Markdown: their length, the cap, and each Reward's use."""

import argparse
from collections import Counter, defaultdict
from statistics import mean, quantiles

import standoff
from standoff.games.outlaws.game import OUTLAWS
from standoff.games.outlaws.model.events import Bought, RewardPlayed
from standoff.games.outlaws.model.pack import PACKS

SIZES = range(OUTLAWS.setup.min_players, OUTLAWS.setup.max_players + 1)


def play(players: int, seed: int, bought: Counter[str], played: Counter[str]) -> dict[str, int]:
    match = standoff.new_match("outlaws", players, seed=seed)
    bot = standoff.new_bot("heuristic", "outlaws", seed=seed)
    forced = 0
    while match.result is None:
        seat = match.waiting[0]
        options = match.options(seat)
        forced += len(options) == 1
        match.play(seat, bot.choose(match.view(seat), options))
        for event in match.events(seat):
            if isinstance(event, Bought) and event.reward:
                bought[event.reward] += 1
            elif isinstance(event, RewardPlayed):
                played[event.reward] += 1
    view = match.view(None)
    capped = int(not match.result.finished)
    return {"rounds": view.round, "decisions": view.decisions, "forced": forced, "capped": capped}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="shared among the table sizes")
    games = parser.parse_args().games
    if games < 10 * len(SIZES):
        parser.error(f"--games must be {10 * len(SIZES)} or more")

    bought: Counter[str] = Counter()
    played: Counter[str] = Counter()
    tables: defaultdict[int, list[dict[str, int]]] = defaultdict(list)
    for seed in range(games):
        players = SIZES[seed % len(SIZES)]
        tables[players].append(play(players, seed, bought, played))

    print(
        "| Players | Games | Hit the cap | Rounds, mean | Rounds, 95th centile | Decisions "
        "| Prompts with one option |"
    )
    print("|---" * 7 + "|")
    for players, rows in tables.items():
        column = {name: [row[name] for row in rows] for name in rows[0]}
        print(
            f"| {players} | {len(rows):,} | {sum(column['capped'])} | {mean(column['rounds']):.1f} "
            f"| {quantiles(column['rounds'], n=20)[-1]:.0f} | {mean(column['decisions']):.0f} "
            f"| {sum(column['forced']) / sum(column['decisions']):.1%} |"
        )
    print("\n| Reward | Bought | Played |\n|---|---|---|")
    for reward in PACKS.load("standard").cards:
        print(f"| {reward} | {bought[reward]:,} | {played[reward]:,} |")


if __name__ == "__main__":
    main()

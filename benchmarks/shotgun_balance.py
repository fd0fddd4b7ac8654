"""How shotgun plays between heuristic bots, as Markdown: lengths, seats, and each item's use."""

import argparse
from collections import Counter, defaultdict

import standoff
from standoff.games.shotgun.model.events import Discarded, Drew, Played
from standoff.games.shotgun.model.pack import PACKS
from standoff.games.shotgun.model.pieces import MAX_PLAYERS, MIN_PLAYERS

SEED = 1
SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)


def play(players: int, seed: int, table: Counter[str], items: dict[str, Counter[str]]) -> None:
    match = standoff.new_match("shotgun", players, seed=seed)
    bot = standoff.new_bot("heuristic", "shotgun", seed=seed)
    while True:
        for told in match.told():
            match told.event:
                case Drew(items=drawn) if drawn:
                    items["drawn"].update(drawn)
                case Played(item=item):
                    items["played"][item] += 1
                case Discarded(item=item):
                    items["discarded"][item] += 1
        if match.result is not None:
            break
        seat = match.waiting[0]
        match.play(seat, bot.choose(match.view(seat), match.options(seat)))
    table.update(match.game.measures.metrics(match.state))
    table.update(f"seat {seat}" for seat in match.result.winners)
    table["games"] += 1
    table["capped"] += not match.result.finished
    table["draws"] += match.result.finished and not match.result.winners


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="shared among the table sizes")
    games = parser.parse_args().games
    if games < len(SIZES):
        parser.error(f"--games must be {len(SIZES)} or more")

    tables: dict[int, Counter[str]] = defaultdict(Counter)
    items: dict[str, Counter[str]] = defaultdict(Counter)
    for number in range(games):
        players = SIZES[number % len(SIZES)]
        play(players, SEED + number, tables[players], items)

    print("| Players | Games | Hit the cap | Draws | Turns | Wins by seat, % |")
    print("|---|---|---|---|---|---|")
    for players, table in tables.items():
        played = table["games"]
        seats = ", ".join(f"{100 * table[f'seat {s}'] / played:.0f}" for s in range(players))
        print(
            f"| {players} | {played} | {table['capped']} | {table['draws']} "
            f"| {table['turns'] / played:.0f} | {seats} |"
        )
    print("\n| Item | Plays a game | Played, of those drawn | Discarded from a full hand |")
    print("|---|---|---|---|")
    for item in PACKS.load("standard").cards:
        drawn, used = max(1, items["drawn"][item]), items["played"][item]
        dropped = items["discarded"][item]
        print(f"| {item} | {used / games:.1f} | {used / drawn:.0%} | {dropped / drawn:.0%} |")


if __name__ == "__main__":
    main()

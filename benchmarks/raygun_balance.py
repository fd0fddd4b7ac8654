"""The balance of raygun's weapons, as Markdown.

Heuristic bots play at every table size in turn. They play the same number of games again with each
weapon picked at random, which measures a weapon apart from the bot's taste for it.
"""

import argparse
from collections import Counter, defaultdict
from random import Random

import standoff
from standoff.engine.seeded import SeededChance
from standoff.games.raygun.game import RAYGUN
from standoff.games.raygun.model.hits import hits_on
from standoff.games.raygun.model.moves import Pick
from standoff.games.raygun.model.pack import PACKS
from standoff.games.raygun.model.report import HITS, Report

SIZES = range(RAYGUN.setup.min_players, RAYGUN.setup.max_players + 1)

Tally = defaultdict[str, Counter[str]]


def play(number: int, seed: int, at_random: bool, tally: Tally) -> None:
    players = SIZES[number % len(SIZES)]
    luck = SeededChance(seed).below("random picks" if at_random else "bots", number, 1 << 63)
    match = standoff.new_match("raygun", players, seed=luck)
    bot, blind = standoff.new_bot("heuristic", "raygun", seed=luck), Random(luck + 1).random
    held: dict[int, str] = {}
    picks: list[tuple[int, str, int]] = []
    reported = None
    while match.result is None:
        seat = match.waiting[0]
        view = match.view(seat)
        move = bot.choose(view, match.options(seat))
        if view.phase == "pick":
            offer = view.players[seat].offer
            held[seat] = offer[int(blind() * len(offer))] if at_random else move.weapon
            move = Pick(held[seat])
            picks.append((seat, held[seat], sum(player.brought > 0 for player in view.players)))
            for weapon in set(offer):
                tally[weapon]["offered"] += 1
        match.play(seat, move)
        if match.state.last_round is not reported:
            reported = match.state.last_round
            count_round(reported, held, tally)
            held = {}
    winners = match.result.winners
    for seat, weapon, rivals in picks:
        tally[weapon]["games won"] += seat in winners
        tally[weapon]["fair wins"] += 1 / rivals
    tally["all"].update(
        games=1,
        unfinished=not match.result.finished,
        draws=match.result.finished and not winners,
        rounds=match.state.round,
    )


def count_round(report: Report, held: dict[int, str], tally: Tally) -> None:
    for seat, weapon in held.items():
        hit = [s for s in report.shots if s.shooter == seat != s.target and s.fate in HITS]
        tally[weapon].update(
            picked=1,
            folded=seat in report.folded,
            hits=bool(hit),
            struck=hits_on(seat, report.shots) > 0,
            won=seat in report.winners,
            crystals=report.gains[seat],
        )
    for use in report.uses:
        tally[use.weapon].update(announced=1, negated=use.negated_by is not None)


def print_table(tally: Tally) -> None:
    total = tally["all"]
    print(
        f"{total['games']:,} games, {total['rounds'] / total['games']:.1f} rounds a game, "
        f"{total['unfinished']} stopped by the cap, {total['draws']} drawn.\n"
    )
    print(
        "| Weapon | Picked | Folds | Hits | Is hit | Wins round | Crystals "
        "| Announced | Negated | Wins game |"
    )
    print("|---" + "|--:" * 9 + "|")
    for weapon in PACKS.load("standard").cards:
        row = tally[weapon]
        rounds = max(1, row["picked"])
        cells = [
            f"{row['picked'] / max(1, row['offered']):.0%}",
            *(f"{row[key] / rounds:.0%}" for key in ("folded", "hits", "struck", "won")),
            f"{row['crystals'] / rounds:+.2f}",
            f"{row['announced'] / rounds:.0%}",
            f"{row['negated'] / max(1, row['announced']):.0%}",
            f"{row['games won'] / (row['fair wins'] or 1):.2f}",
        ]
        print(f"| {weapon} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    for title, at_random in (("Picked by the bot", False), ("Picked at random", True)):
        tally: Tally = defaultdict(Counter)
        for number in range(flags.games):
            play(number, flags.seed, at_random, tally)
        print(f"### {title}\n")
        print_table(tally)
        print()


if __name__ == "__main__":
    main()

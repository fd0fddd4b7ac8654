"""How lastcard plays between heuristic bots, as Markdown."""

import argparse

from standoff.lab.simulate import Plan, Report, simulate

SEED = 1


def played(games: int, *bots: str, players: int = 4, **rules: object) -> Report:
    return simulate(
        Plan(game="lastcard", players=players, games=games, bots=bots, seed=SEED, rules=rules)
    )


def rates(report: Report, group: str) -> list[str]:
    return [f"{row.rate:.1%} ({row.low:.1%} to {row.high:.1%})" for row in report.wins[group]]


def capped(report: Report) -> str:
    return f"{report.unfinished:,} of {report.games:,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="of four heuristic bots")
    games = parser.parse_args().games
    some, few = max(1, games // 10), max(1, games // 500)

    even = played(games, "heuristic")
    rows = {
        "Four heuristic bots: games that hit the cap": capped(even),
        "Decisions in a game": f"{even.metrics['decisions'].mean:.0f}",
        "Rounds in a game that end with everyone passing": (
            f"{even.metrics['blocked_rounds'].mean:.3f}"
        ),
    }
    for seat, rate in enumerate(rates(even, "seat"), 1):
        rows[f"Seat {seat} wins or shares"] = rate
    for players in (2, 3, 5):
        report = played(some, "heuristic", players=players)
        rows[f"{players} heuristic bots: games that hit the cap"] = capped(report)
    mixed = played(some, "heuristic", "random")
    rows[f"One heuristic bot beats three random ones, in {some:,} games"] = rates(mixed, "bot")[0]
    literal = played(few, "heuristic", must_draw=True, rounds=1)
    rows["`must_draw`, one round: games that hit the cap"] = capped(literal)
    gentle = played(few, "heuristic", must_draw=True, rounds=1, outlaw_penalty=0, bandit_penalty=0)
    rows["The same, with no Outlaw's or Bandit's penalty"] = capped(gentle)

    blind = played(some, "random")
    rows["Four random bots: decisions in a game"] = f"{blind.metrics['decisions'].mean:,.0f}"

    print("| Figure | Value |\n|---|---|")
    for figure, value in rows.items():
        print(f"| {figure} | {value} |")


if __name__ == "__main__":
    main()

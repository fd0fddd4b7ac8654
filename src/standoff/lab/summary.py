"""Turns one variant's tally into its report."""

from bisect import bisect_left
from collections import Counter
from importlib.metadata import version
from itertools import accumulate
from typing import Any

from standoff.lab import verdicts
from standoff.lab.checkpoint import Stage
from standoff.lab.plans import Plan
from standoff.lab.reports import Length, Metric, Report, WinRow
from standoff.lab.runner import Runner
from standoff.lab.sheet import CARDS, METRICS
from standoff.lab.statistics import Sums
from standoff.lab.tally import Tally
from standoff.lab.wording import EXAMPLES, is_share, is_win
from standoff.registry import find_game

FEW_GAMES = 30
MOST_BINS = 40


def heading(plan: Plan, runner: Runner, games: int, warnings: list[str]) -> dict[str, Any]:
    """What every kind of report starts with, but for its verdict."""
    notes = list(runner.warnings)
    if runner.stopped:
        notes.append(
            f"The run was stopped early. This covers the first {games:,} of {plan.games:,} games."
            if games < plan.games
            else "The run was stopped before its last checks."
        )
    if games < FEW_GAMES:
        notes.append(f"With under {FEW_GAMES} games, the intervals of means are only rough.")
    return {
        "game": plan.game,
        "players": plan.players,
        "bots": plan.bots,
        "seed": plan.seed,
        "preset": plan.preset,
        "version": version("standoff"),
        "invented": find_game(plan.game).measures.invented,
        "games": games,
        "complete": not runner.stopped,
        "seconds": runner.seconds,
        "warnings": notes + warnings,
    }


def ordered(tally: Tally) -> dict[str, dict[str, Sums]]:
    """Names come in the order that games met them, which is no order to show."""
    return {
        group: dict(sorted(rows.items(), key=lambda row: row[0].zfill(3)))
        if is_win(group)
        else rows
        for group, rows in tally.sums.items()
    }


def report_of(plan: Plan, runner: Runner, stage: Stage, variant: int = 0) -> Report:
    tally = stage.tallies[variant]
    sums = ordered(tally)
    metrics, cards = sums.pop(METRICS), sums.pop(CARDS)
    return Report(
        **heading(plan, runner, tally.games, cap_warnings({"": tally})),
        verdict=verdicts.standings(sums),
        rules=stage.batch.variants[variant],
        unfinished=metrics["unfinished"].x,
        draws=metrics["draws"].x,
        decisions=metrics["decisions"].x,
        wins={
            group: [WinRow(name, s.n, s.x, s.ratio(), *s.rate_interval()) for name, s in by.items()]
            for group, by in sums.items()
        },
        metrics={
            name: _metric(s, is_share(plan.game, METRICS, name)) for name, s in metrics.items()
        },
        cards={name: _metric(s, False) for name, s in cards.items()},
        length=_length(tally),
        examples={what: tally.examples[what][1] for what in EXAMPLES if what in tally.examples},
    )


def cap_warnings(tallies: dict[str, Tally]) -> list[str]:
    """By the words that say which variant it is."""
    return [
        f"{capped:,} of {tally.games:,} games{which} hit the cap. Nobody won them, "
        "which lowers the win rates."
        for which, tally in tallies.items()
        if (capped := tally.sums[METRICS]["unfinished"].x) > tally.games / 100
    ]


def _metric(sums: Sums, share: bool) -> Metric:
    yes_or_no = share and sums.n == sums.games
    low, high = sums.rate_interval() if yes_or_no else sums.mean_interval()
    return Metric(sums.ratio(), low, min(1.0, high) if share else high)


def _length(tally: Tally) -> Length:
    shortest, longest = tally.examples["shortest"][0], -tally.examples["longest"][0]
    lengths = list(tally.lengths)
    so_far = list(accumulate(tally.lengths.values()))
    median, p95 = (
        min(longest, max(shortest, lengths[bisect_left(so_far, share * tally.games)]))
        for share in (0.5, 0.95)
    )
    widths = (digit * 10**power for power in range(7) for digit in (1, 2, 5))
    width = next(width for width in widths if longest < width * MOST_BINS)
    bins: Counter[int] = Counter()
    for length, games in tally.lengths.items():
        bins[length // width * width] += games
    return Length(shortest, median, p95, longest, width, dict(bins))

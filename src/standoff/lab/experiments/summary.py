"""Turns tallies into the parts of reports: one variant's figures, and two variants' differences."""

from bisect import bisect_left
from collections import Counter
from importlib.metadata import version
from itertools import accumulate
from typing import Any

from standoff.lab.execution.checkpoint import Stage
from standoff.lab.execution.runner import Runner
from standoff.lab.experiments import verdicts
from standoff.lab.experiments.cards import card_rows, describe_cards
from standoff.lab.experiments.invented import invented_in
from standoff.lab.house_rules import Rules
from standoff.lab.plans import Plan
from standoff.lab.reports.schema import Difference, Length, Metric, Report, WinRow
from standoff.lab.reports.wording import EXAMPLES, is_share, is_win
from standoff.lab.stats.intervals import (
    FEW_GAMES,
    CrossProducts,
    Gaps,
    PairedDifference,
    Sums,
    games_needed,
)
from standoff.lab.stats.sheet import CARDS, METRICS
from standoff.lab.stats.tally import Tally

MOST_BINS = 40
_NO_OVERLAP = CrossProducts(0, 0, 0, 0)


def heading(
    plan: Plan, runner: Runner, variants: list[Rules], games: int, warnings: list[str]
) -> dict[str, Any]:
    """The fields that every kind of report has, except for the verdict."""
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
        "invented": invented_in(plan.game, variants),
        "games": games,
        "complete": not runner.stopped,
        "seconds": runner.seconds,
        "warnings": notes + warnings,
    }


def ordered(tally: Tally) -> dict[str, dict[str, Sums]]:
    """Sorts the win rates' rows by name. A tally has them in the order first seen."""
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
    rules = stage.batch.variants[variant]
    rows = card_rows(plan.game, plan.players, rules, tally)
    warnings = cap_warnings({"": tally}) + draw_warnings(tally)
    return Report(
        **heading(plan, runner, [rules], tally.games, warnings),
        verdict=verdicts.standings(plan.game, sums, describe_cards(rows)),
        rules=rules,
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
        card_report=rows,
        card_games=tally.card_games,
        length=_length(tally),
        examples={what: tally.examples[what][1] for what in EXAMPLES if what in tally.examples},
    )


def cap_warnings(tallies: dict[str, Tally]) -> list[str]:
    """Each key is a phrase that names its variant."""
    return [
        f"{capped:,} of {tally.games:,} games{which} hit the cap. Nobody won them, "
        "which lowers the win rates."
        for which, tally in tallies.items()
        if (capped := tally.sums[METRICS]["unfinished"].x) > tally.games / 100
    ]


def draw_warnings(tally: Tally) -> list[str]:
    if tally.card_games == tally.games:
        return []
    rest = f"covers only the other {tally.card_games:,}" if tally.card_games else "is left out"
    return [
        f"An earlier release played {tally.games - tally.card_games:,} of these games and counted "
        f"no draws, so the report on each card {rest}."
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


def paired_differences(base: Tally, changed: Tally) -> Gaps:
    """For the rows that both have. An uninformative one would only widen the others' intervals."""
    return {
        (group, name): PairedDifference.between(
            sums, changed.sums[group][name], changed.crossed[group].get(name, _NO_OVERLAP)
        )
        for group, rows in ordered(base).items()
        for name, sums in rows.items()
        if name in changed.sums.get(group, ())
        and _is_informative(group, name, rows, changed.sums[group])
    }


def _is_informative(group: str, name: str, before: dict[str, Sums], after: dict[str, Sums]) -> bool:
    if group == CARDS:
        return bool(before[name].x or after[name].x)
    # A row that holds every seat says only how many players share a win.
    return len(before) > 1 and len(after) > 1


def differences(base: Tally, changed: Tally, gaps: Gaps, comparisons: int) -> list[Difference]:
    rows = []
    for (group, name), gap in gaps.items():
        low, high = gap.interval(comparisons)
        if is_win(group):
            low, high = max(low, -1.0), min(high, 1.0)
        significant = low > 0 or high < 0
        needed = None
        if gap.size and not significant:
            needed = games_needed(gap.size, gap.error, base.games, comparisons)
        before, after = base.sums[group][name].ratio(), changed.sums[group][name].ratio()
        rows.append(Difference(group, name, before, after, low, high, significant, needed))
    return rows

"""Plays every combination of some values on the same seeds, and compares each with the first."""

from standoff.lab.execution.runner import Runner
from standoff.lab.experiments import verdicts
from standoff.lab.experiments.summary import (
    cap_warnings,
    differences,
    draw_warnings,
    heading,
    paired_differences,
    report_of,
)
from standoff.lab.plans import SweepPlan
from standoff.lab.reports.schema import Point, Sweep
from standoff.lab.stats.intervals import Gaps


def run_sweep(plan: SweepPlan, runner: Runner) -> Sweep:
    runner.add_to_total(plan.size() * plan.games)
    stage = runner.play_main()
    base = stage.tallies[0]
    gaps = [{}, *(paired_differences(base, tally) for tally in stage.tallies[1:])]
    comparisons = sum(map(len, gaps))
    points = [
        Point(
            plan.label(values),
            plan.title(values),
            values,
            differences(base, tally, gaps[at], comparisons),
            tally.differing,
            report_of(plan, runner, stage, at),
        )
        for at, (values, tally) in enumerate(zip(plan.grid(), stage.tallies, strict=True))
    ]
    warnings = [
        verdicts.no_effect(f"The change {_step(points[0], point)}", stage.games)
        for point in points[1:]
        if not point.games_differing
    ]
    warnings += cap_warnings(
        {f" with {_named(p)}": tally for p, tally in zip(points, stage.tallies, strict=True)}
    )
    return Sweep(
        **heading(plan, runner, stage.batch.variants, stage.games, warnings + draw_warnings(base)),
        verdict=_verdict(plan, points, gaps, stage.games, comparisons),
        comparisons=comparisons,
        points=points,
    )


def _named(point: Point) -> str:
    return f'"{point.title}"'


def _step(first: Point, other: Point) -> str:
    return f"from {_named(first)} to {_named(other)}"


def _verdict(
    plan: SweepPlan, points: list[Point], gaps: list[Gaps], games: int, comparisons: int
) -> list[str]:
    first, *others = points
    if not any(point.games_differing for point in others):
        return ["No difference: every game went just the same under all these rules."]
    clear = [point for point in others if verdicts.claims(point.differences)]
    point = max(
        clear or others, key=lambda p: verdicts.effect_size(verdicts.likeliest(p.differences))
    )
    change = f"Going {_step(first, point)}"
    sentences = verdicts.describe_win_rates(
        plan.game, point.differences, gaps[points.index(point)], games, comparisons, change
    )
    if not clear:
        sentences.insert(1, f"The nearest to a clear step is {_step(first, point)}.")
    sentences += verdicts.describe_metrics(plan.game, point.differences)
    if clear and len(others) > 1:
        sentences.append(
            f"Win rates clearly differ from the first set's in {len(clear)} of the {len(others)} "
            "other sets of rules."
        )
    return sentences

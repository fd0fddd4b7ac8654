"""Runs a plan of any kind. The plainest, a simulation, needs no module of its own."""

from typing import Any, cast

from standoff.lab.execution.runner import Runner
from standoff.lab.experiments.compare import run_comparison
from standoff.lab.experiments.summary import report_of
from standoff.lab.experiments.sweep import run_sweep
from standoff.lab.experiments.tune import run_tuning
from standoff.lab.plans import ComparePlan, Plan, SweepPlan, TunePlan
from standoff.lab.reports.schema import AnyReport, Report


def run(plan: Plan, **options: Any) -> AnyReport:
    """Takes the fields of `Runner`."""
    with Runner(plan, **options).started() as runner:
        match plan:
            case ComparePlan():
                return run_comparison(plan, runner)
            case SweepPlan():
                return run_sweep(plan, runner)
            case TunePlan():
                return run_tuning(plan, runner)
        runner.add_to_total(plan.games)
        return report_of(plan, runner, runner.play_main())


def simulate(plan: Plan, workers: int = 1) -> Report:
    return cast(Report, run(plan, workers=workers))

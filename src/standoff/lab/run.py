"""Runs a plan of any kind."""

from typing import Any

from standoff.lab.compare import run_comparison
from standoff.lab.plans import ComparePlan, Plan, SweepPlan, TunePlan
from standoff.lab.reports import AnyReport
from standoff.lab.runner import Options, running
from standoff.lab.simulate import run_simulation
from standoff.lab.sweep import run_sweep
from standoff.lab.tune import run_tuning


def run(plan: Plan, **options: Any) -> AnyReport:
    """Takes the fields of `Options`."""
    with running(plan, Options(**options)) as runner:
        match plan:
            case ComparePlan():
                return run_comparison(plan, runner)
            case SweepPlan():
                return run_sweep(plan, runner)
            case TunePlan():
                return run_tuning(plan, runner)
        return run_simulation(plan, runner)

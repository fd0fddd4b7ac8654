"""Plays one set of rules, and reports who wins."""

from standoff.lab.plans import Plan
from standoff.lab.playing import batch_of
from standoff.lab.reports import Report
from standoff.lab.runner import Options, Runner, running
from standoff.lab.summary import report_of

__all__ = ["Plan", "Report", "run_simulation", "simulate"]


def run_simulation(plan: Plan, runner: Runner) -> Report:
    runner.expect(plan.games)
    return report_of(plan, runner, runner.play_first(batch_of(plan), plan.games))


def simulate(plan: Plan, workers: int = 1) -> Report:
    with running(plan, Options(workers=workers)) as runner:
        return run_simulation(plan, runner)

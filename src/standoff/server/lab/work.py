"""What runs in the lab's worker processes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

import msgspec

from standoff.engine.errors import SetupError
from standoff.engine.house_rules import HouseRules
from standoff.engine.match import Match
from standoff.lab.execution.playing import OwnBots
from standoff.lab.execution.replay import Replay
from standoff.lab.plans import AnyPlan, Plan
from standoff.storage.rows import LogRow
from standoff.storage.snapshots import encode_snapshot

LARGEST_RECORDING = 20_000_000
LONGEST_LINK = 8000
FRONT_PAGE = "../../../../"
"""Relative to a report's URL."""


class Finished(NamedTuple):
    verdict: list[str]
    warnings: list[str]
    complete: bool
    files: dict[str, bytes]
    """The report, by file extension."""


class Snapshot(NamedTuple):
    """A game after one step."""

    state: bytes
    log: list[LogRow]


class Recording(NamedTuple):
    plan: Plan
    number: int
    bots: list[str]
    rules: HouseRules
    snapshots: list[Snapshot]


def run_job(
    job_id: str, plan: AnyPlan, workers: int, report_progress: Callable[[object], bool]
) -> Finished:
    """`report_progress` passes on the progress, and answers whether to stop."""
    # Imported here, since neither the server nor a replay needs them.
    from standoff.lab.experiments.run import run
    from standoff.lab.reports.html import html_report
    from standoff.lab.reports.panels import simulations
    from standoff.lab.reports.spreadsheet import csv_report

    report = run(
        plan,
        workers=workers,
        progress=lambda now: report_progress((now.done, now.total, now.stage)),
        cancelled=lambda: report_progress(None),
    )
    report_progress("Writing the report")
    variants = [part.plan() for part in simulations(report).values()]
    files = {
        "json": msgspec.json.encode(report),
        "csv": csv_report(report).encode(),
        "html": html_report(report, partial(_link, job_id, variants)).encode(),
    }
    return Finished(report.verdict, report.warnings, report.complete, files)


def _link(job_id: str, variants: list[Plan], plan: Plan, number: int) -> str:
    """It describes the game in full, to outlive the job, unless a file makes that too long."""

    def address(body: dict[str, object]) -> str:
        fragment = quote(msgspec.json.encode({**body, "number": number}), safe="")
        return f"{FRONT_PAGE}?watch#{fragment}"

    keys = "game", "players", "bots", "seed", "preset", "rules"
    if len(whole := address({key: getattr(plan, key) for key in keys})) <= LONGEST_LINK:
        return whole
    return address({"job": job_id, "variant": variants.index(plan)})


def record_game(plan: Plan, number: int, own_bots: OwnBots | None = None) -> Recording:
    replay = Replay(plan, number, own_bots)
    snapshots = [_snapshot(replay.match)]
    size = 0
    for _ in replay:
        snapshots.append(_snapshot(replay.match))
        if (size := size + len(snapshots[-1].state)) > LARGEST_RECORDING:
            raise SetupError(f"Game {number} is too long to watch: over {len(snapshots):,} moves.")
    return Recording(plan, number, list(replay.bots), replay.match.rules, snapshots)


def _snapshot(match: Match) -> Snapshot:
    log = [
        LogRow(one.event.sentence(match.names), msgspec.to_builtins(one.event), one.audience)
        for one in match.told()
    ]
    return Snapshot(encode_snapshot(match, with_rules=False), log)

"""What runs in the lab's worker processes."""

from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import quote

import msgspec

from standoff.engine.errors import SetupError
from standoff.engine.match import Match
from standoff.engine.records import Viewer
from standoff.lab.plans import AnyPlan, Plan
from standoff.lab.replay import Replay
from standoff.storage.snapshots import packed

LARGEST_FILM = 20_000_000
FRONT_PAGE = "../../../../"
"""From where a report is served."""


class Finished(NamedTuple):
    verdict: list[str]
    warnings: list[str]
    complete: bool
    files: dict[str, bytes]
    """The report, by its file's ending."""


class Still(NamedTuple):
    """A game after one step."""

    state: bytes
    log: list[tuple[str, dict[str, Any], tuple[Viewer, ...]]]


class Film(NamedTuple):
    plan: Plan
    number: int
    bots: list[str]
    stills: list[Still]


def run_job(plan: AnyPlan, workers: int, tell: Callable[[object], bool]) -> Finished:
    """`tell` passes on the progress, and answers whether to stop."""
    # Imported here, so that neither the server nor a replay waits for Matplotlib.
    from standoff.lab.html import html_report
    from standoff.lab.run import run
    from standoff.lab.spreadsheet import csv_report

    report = run(
        plan,
        workers=workers,
        progress=lambda now: tell((now.done, now.total, now.stage)),
        cancelled=lambda: tell(None),
    )
    tell("Writing the report")
    files = {
        "json": msgspec.json.encode(report),
        "csv": csv_report(report).encode(),
        "html": html_report(report, _link).encode(),
    }
    return Finished(report.verdict, report.warnings, report.complete, files)


def _link(plan: Plan, number: int) -> str:
    """It says all about its game, so it outlives the job and the server."""
    wish = {
        key: getattr(plan, key) for key in ("game", "players", "bots", "seed", "preset", "rules")
    }
    return f"{FRONT_PAGE}?watch#{quote(msgspec.json.encode({**wish, 'number': number}), safe='')}"


def film(plan: Plan, number: int, own_bots: Any = None) -> Film:
    replay = Replay(plan, number, own_bots)
    stills = [_still(replay.match)]
    size = 0
    for _ in replay:
        stills.append(_still(replay.match))
        if (size := size + len(stills[-1].state)) > LARGEST_FILM:
            raise SetupError(f"Game {number} is too long to watch: over {len(stills):,} moves.")
    return Film(plan, number, list(replay.bots), stills)


def _still(match: Match) -> Still:
    log = [
        (one.event.sentence(match.names), msgspec.to_builtins(one.event), one.audience)
        for one in match.told()
    ]
    return Still(packed(match), log)

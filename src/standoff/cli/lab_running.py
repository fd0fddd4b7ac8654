"""Runs a plan at a terminal: the progress bar, Ctrl-C, and the files that it writes."""

import os
import shlex
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from secrets import token_hex

import typer
from platformdirs import user_cache_path

from standoff.cli import flags, lab_flags, lab_output, output
from standoff.engine.errors import SetupError
from standoff.lab.checkpoint import Checkpoint
from standoff.lab.errors import LabError
from standoff.lab.html import html_report
from standoff.lab.own_bots import BOT_SECONDS
from standoff.lab.plans import Plan
from standoff.lab.run import run
from standoff.lab.spreadsheet import csv_report

INTERRUPTED = 130


@dataclass
class Common:
    game_id: flags.GameId
    players: flags.Players = None
    games: lab_flags.Games = 1000
    bots: lab_flags.Bots = "heuristic"
    bot_seconds: lab_flags.BotSeconds = BOT_SECONDS
    seed: flags.Seed = None
    preset: flags.Preset = None
    rules_file: flags.RulesFile = None
    settings: flags.Settings = None
    workers: lab_flags.Workers = None
    cluster: lab_flags.Cluster = None
    checkpoint: lab_flags.Checkpoint = None
    as_json: flags.Json = False
    html: lab_flags.Html = None
    csv: lab_flags.Csv = None
    rows: lab_flags.Rows = None


def carry_out(given: Common, extend: Callable[[Plan], Plan]) -> None:
    _check_files(given)
    checkpoint, finished = Checkpoint(given.checkpoint), False
    try:
        # What a user's bot prints must not land in the JSON.
        with redirect_stdout(sys.stderr):
            plan = lab_flags.plan(
                given.game_id,
                given.players,
                given.games,
                given.bots,
                checkpoint.seed_for(given.seed),
                given.preset,
                given.rules_file,
                given.settings,
            )
            plan = extend(plan)
            own_bots = lab_flags.own_bots(plan, given.bot_seconds)
            with _interrupts() as stop, lab_output.progress_bar() as progress:
                report = run(
                    plan,
                    workers=given.workers,
                    cluster=given.cluster,
                    progress=progress,
                    cancelled=stop.is_set,
                    checkpoint=checkpoint,
                    rows=given.rows,
                    own_bots=own_bots,
                )
        if given.as_json:
            output.print_json(report)
            for warning in report.warnings:
                output.warn(warning)
        else:
            lab_output.show(report)
        as_html = partial(html_report, paths=flags.paths_read)
        for path, render in (given.csv, csv_report), (given.html, as_html):
            if path is not None:
                _write(path, render(report))
        finished = report.complete
    finally:
        if not finished and checkpoint.can_resume():
            _offer_to_resume(checkpoint, given.game_id)
    if not finished:
        raise typer.Exit(INTERRUPTED)


def _check_files(given: Common) -> None:
    """Before the games are played, and not after."""
    paths = [path for path in (given.checkpoint, given.html, given.csv, given.rows) if path]
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112, as Path.is_dir raises on a name that is too long
            raise SetupError(f"Cannot write {path}: it is a folder.")
        if not os.access(path.parent, os.F_OK):
            raise SetupError(f"Cannot write {path}: there is no folder {path.parent}.")
        if not os.access(path if os.access(path, os.F_OK) else path.parent, os.W_OK):
            raise SetupError(f"Cannot write {path}: permission denied.")
    named = [os.path.realpath(path) for path in (*paths, given.rules_file) if path]
    if len(set(named)) < len(named):
        raise SetupError("Two flags name the same file. Give each its own.")


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise LabError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def _interrupts() -> Iterator[threading.Event]:
    """The first Ctrl-C asks the run to stop and report. A second does not wait."""
    stop = threading.Event()

    def handle(number: int, frame: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    numbers = [signal.SIGINT, signal.SIGTERM]
    main = threading.current_thread() is threading.main_thread()
    before = {number: signal.signal(number, handle) for number in numbers if main}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _offer_to_resume(checkpoint: Checkpoint, game: str) -> None:
    with suppress(OSError, LabError):  # whatever stopped the run is the thing to report
        advice = "repeat the command"
        if checkpoint.path is None:
            folder = user_cache_path("standoff", appauthor=False, ensure_exists=True)
            checkpoint.path = folder / f"{game}-{token_hex(4)}.json"
            checkpoint.save()
            advice += f" with --checkpoint {shlex.quote(str(checkpoint.path))}"
        print(f"standoff: The games so far are kept. To go on, {advice}", file=sys.stderr)

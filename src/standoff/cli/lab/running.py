"""Runs a plan at a terminal: its progress bar, Ctrl+C, its tables, and the files that it writes."""

import os
import shlex
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Annotated

import typer
from platformdirs import user_cache_path
from rich import box
from rich.console import Console
from rich.table import Column, Table

from standoff.cli import flags, output
from standoff.cli.own_bots import own_bots
from standoff.engine.errors import SetupError
from standoff.lab.errors import LabError
from standoff.lab.execution.checkpoint import Checkpoint
from standoff.lab.execution.own_bots import BOT_SECONDS
from standoff.lab.execution.pools import MOST_WORKERS
from standoff.lab.execution.runner import Progress
from standoff.lab.experiments.run import run
from standoff.lab.plans import Plan
from standoff.lab.reports import panels, wording
from standoff.lab.reports.html import html_report
from standoff.lab.reports.schema import AnyReport
from standoff.lab.reports.spreadsheet import csv_report
from standoff.registry import find_game

INTERRUPTED = 130

Bots = Annotated[
    str,
    typer.Option(
        metavar="A,B", help="A fills the table; A,B seats one A among Bs. Yours is module:Class."
    ),
]


def run_command(
    extend: Callable[[Plan], Plan],
    game_id: flags.GameId,
    players: flags.Players = None,
    games: Annotated[
        int, typer.Option(min=1, help="How many to play, under each set of rules.")
    ] = 1000,
    bots: Bots = "heuristic",
    bot_seconds: Annotated[
        float,
        typer.Option(min=0, help="The longest that your own bot may take to move; 0 for ever."),
    ] = BOT_SECONDS,
    seed: flags.Seed = None,
    preset: flags.Preset = None,
    rules_file: flags.RulesFile = None,
    settings: flags.Settings = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_WORKERS, help="Processes to play on. By default, every core."),
    ] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to play on.")
    ] = None,
    checkpoint_file: Annotated[
        Path | None,
        typer.Option(
            "--checkpoint", metavar="FILE", help="Keep progress here, and resume from it."
        ),
    ] = None,
    as_json: flags.Json = False,
    html: Annotated[
        Path | None, typer.Option("--report", metavar="FILE.html", help="Write a page with charts.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Write the report's figures.")
    ] = None,
    rows: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Write a row for each game.")
    ] = None,
) -> None:
    _check_files([path for path in (checkpoint_file, html, csv, rows) if path], rules_file)
    checkpoint, finished = Checkpoint(checkpoint_file), False
    try:
        # What a user's bot prints must not land in the JSON.
        with redirect_stdout(sys.stderr):
            seed = checkpoint.seed_for(seed)
            plan = make_plan(game_id, players, games, bots, seed, preset, rules_file, settings)
            plan = checkpoint.with_kept_files(extend(plan))
            makers = own_bots(plan, bot_seconds)
            with _stop_on_signal() as stop, _progress_bar() as progress:
                report = run(
                    plan,
                    workers=workers,
                    cluster=cluster,
                    progress=progress,
                    cancelled=stop.is_set,
                    checkpoint=checkpoint,
                    rows=rows,
                    own_bots=makers,
                )
        if as_json:
            output.print_json(report)
            for warning in report.warnings:
                output.warn(warning)
        else:
            _print_report(report)
        as_html = partial(html_report, paths=flags.paths_read)
        for path, render in (csv, csv_report), (html, as_html):
            if path is not None:
                _write(path, render(report))
        finished = report.complete
    finally:
        if not finished and checkpoint.can_resume():
            _offer_to_resume(checkpoint, game_id)
    if not finished:
        raise typer.Exit(INTERRUPTED)


def make_plan(
    game_id: str,
    players: int | None,
    games: int,
    bots: str,
    seed: int,
    preset: str | None,
    rules_file: Path | None,
    settings: list[str] | None,
) -> Plan:
    return Plan(
        game=game_id,
        players=find_game(game_id).setup.default_players if players is None else players,
        games=games,
        bots=tuple(name.strip() for name in bots.split(",")),
        seed=seed,
        preset=preset,
        rules=flags.house_rules(rules_file, settings),
    )


def _check_files(paths: list[Path], rules_file: Path | None) -> None:
    """Before the games are played, and not after."""
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112, as Path.is_dir raises on a name that is too long
            raise SetupError(f"Cannot write {path}: it is a folder.")
        if not os.access(path.parent, os.F_OK):
            raise SetupError(f"Cannot write {path}: there is no folder {path.parent}.")
        if not os.access(path if os.access(path, os.F_OK) else path.parent, os.W_OK):
            raise SetupError(f"Cannot write {path}: permission denied.")
    named = [os.path.realpath(path) for path in (*paths, rules_file) if path]
    if len(set(named)) < len(named):
        raise SetupError("Two flags name the same file. Give each its own.")


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise LabError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def _stop_on_signal() -> Iterator[threading.Event]:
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


@contextmanager
def _progress_bar() -> Iterator[Callable[[Progress], None] | None]:
    console = Console(stderr=True)
    if not console.is_terminal:
        yield None
        return
    from rich import progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,} of {task.total:,} games"),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Starting", total=0, visible=False)
        yield lambda now: bar.update(
            task, description=now.stage, completed=now.done, total=now.total, visible=True
        )


def _print_report(report: AnyReport) -> None:
    """The verdict comes last, where it stays on the screen."""
    console = output.console()
    console.print(panels.headline(report), style="bold")
    about = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for term, fact in panels.facts(report).items():
        about.add_row(term, fact)
    console.print(about)
    for panel in panels.panels(report):
        table = Table(
            Column(panel.title, overflow="fold"),
            *(Column(heading, justify="right", overflow="fold") for heading in panel.headings),
            box=box.SIMPLE_HEAD,
            show_edge=False,
            pad_edge=False,
            collapse_padding=True,
        )
        for line in panel.lines:
            table.add_row(line.name, *line.cells, style="bold" if line.highlighted else None)
        console.print()
        console.print(table)
        if panel.note:
            console.print(panel.note, style="dim")
    console.print(f"\n{panels.method(report)}", style="dim")
    for part in list(panels.simulations(report).values())[-1:]:
        what, number = next(iter(part.examples.items()))
        console.print(f"To watch any game, such as {wording.EXAMPLES[what].lower()}:", style="dim")
        command = wording.watch_command(part.plan(), number, flags.paths_read)
        console.print(f"  {command}", soft_wrap=True)
    console.print()
    for at, sentence in enumerate(report.verdict):
        console.print(sentence, style=None if at else "bold")
    for warning in report.warnings:
        console.print(f"Warning: {warning}", style="yellow")

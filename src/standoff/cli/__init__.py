"""The `standoff` command. Each subcommand, or family of them, is a module here."""

import io
import sys
from collections.abc import Collection
from pkgutil import resolve_name
from typing import Annotated

import typer

from standoff.engine.errors import StandoffError

# Where each command is in this package, and its line in `--help`.
COMMANDS = {
    "serve": ("serve:serve", "Serve tables to browsers on your network."),
    "games": ("games:games", "List the games."),
    "rules": ("games:rules", "Show a game's rules and house rules."),
    "pack": ("packs:app", "List, show and check packs of cards."),
    "play": ("play:play", "Play in the terminal, against bots."),
    "simulate": ("lab:simulate", "Play many games with bots, and report who wins."),
    "compare": ("lab:compare", "Say what a rule change does."),
    "sweep": ("lab:sweep", "Play each value of a house rule, and show the trend."),
    "tune": ("lab:tune", "Search for the house rules that come closest to a goal."),
    "watch": ("watch:watch", "Watch a simulated game in a browser."),
    "verify": ("verify:verify", "Check a finished game's record."),
    "backup": ("backups:backup", "Copy every table to one file, even while serving."),
    "restore": ("backups:restore", "Replace every table from a backup, even while serving."),
    "tables": ("tables:tables", "List the tables in the database, the latest first."),
    "export": ("tables:export", "Write one table to a file, to go on with elsewhere."),
    "import": ("tables:import_", "Add an exported table."),
    "delete": ("tables:delete", "Delete one table for good."),
    "expire": ("tables:expire", "Delete the tables that have been idle for too long."),
    "forum": ("forum:app", "Run a game in a forum thread."),
}


def make_app(arguments: Collection[str]) -> typer.Typer:
    """Imports only the commands that `arguments` name, since all of them take over a second."""
    app = typer.Typer(
        help="A self-hosted table for shoot-out games.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for name, (place, summary) in COMMANDS.items():
        command = resolve_name(f"{__name__}.{place}") if name in arguments else lambda: None
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, short_help=summary)
        else:
            app.command(name, short_help=summary)(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        from standoff.engine.build import BUILD

        print(f"standoff {version('standoff')} ({BUILD})")
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show it.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An old console's code page must not make a name an error.
        sys.stdout.reconfigure(errors="replace")
    try:
        make_app(sys.argv[1:])(prog_name="standoff")
    except StandoffError as error:
        print(f"standoff: {error}", file=sys.stderr)
        sys.exit(2)

"""The `standoff` command. Each command, or family of them, is a module here."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from standoff.cli import backups, forum, games, lab, play, rules, serve, tables, verify, watch
from standoff.engine.build import BUILD
from standoff.engine.errors import StandoffError

app = typer.Typer(
    help="A self-hosted table for shoot-out games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve.serve)
app.command()(games.games)
app.command()(rules.rules)
app.command()(play.play)
app.command()(lab.simulate)
app.command()(lab.compare)
app.command()(lab.sweep)
app.command()(lab.tune)
app.command()(watch.watch)
app.command()(verify.verify)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(tables.tables)
app.command()(tables.export)
app.command("import")(tables.import_)
app.command()(tables.delete)
app.command()(tables.expire)
app.add_typer(forum.app, name="forum")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"standoff {version('standoff')} ({BUILD})")
        raise typer.Exit


@app.callback()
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
        app(prog_name="standoff")
    except StandoffError as error:
        print(f"standoff: {error}", file=sys.stderr)
        sys.exit(2)

from pathlib import Path
from typing import Annotated

import typer

from standoff.cli import desk_play, desk_setup, flags, output
from standoff.cli.desk_flags import Site, Turn
from standoff.cli.files import read_text
from standoff.engine.names import new_names
from standoff.engine.seeded import SeededChance
from standoff.forum.errors import at
from standoff.forum.formats import Format, Style
from standoff.forum.rosters import detect_roster

app = typer.Typer(help="Run a game in a forum thread.", no_args_is_help=True)
app.command()(desk_setup.new)
app.command()(desk_setup.adopt)
app.command()(desk_play.post)
app.command()(desk_play.reply)
app.command()(desk_play.messages)
app.command()(desk_play.status)
app.command()(desk_play.remind)
app.command()(desk_play.bot_move)
app.command()(desk_play.reshuffle)
app.command()(desk_play.correct)
app.command()(desk_play.rewind)
app.command()(desk_setup.substitute)
app.command()(desk_setup.nickname)
app.command("settings")(desk_setup.change_settings)
app.command()(desk_setup.link)
app.command()(desk_setup.desks)
app.command()(desk_setup.record)


@app.command()
def replay(
    opening: Annotated[Path, typer.Argument(help="A text with the roster and the deck.")],
    posts: Annotated[list[Path] | None, typer.Argument(help="One post a file, in order.")] = None,
    roles: Annotated[
        str, typer.Option(metavar="NAME=ROLE,...", help="One is asked for when it first matters.")
    ] = "",
    turn: Turn = None,
    seed: Annotated[int, typer.Option(help="For reshuffles.")] = 0,
    form: Site = Format.plain,
    as_json: flags.Json = False,
) -> None:
    """Play posts on a roster and deck, and print the two as they then stand."""
    given = flags.roles(roles)
    text = read_text(opening)
    with at(str(opening)):
        _, roster = detect_roster(text)
        new_names(roster.names)
        thread = roster.replay(SeededChance(seed), given, turn)
    for path in posts or []:
        thread = thread.after(read_text(path), str(path))
    for warning in thread.warnings:
        output.warn(warning)
    if as_json:
        output.print_json(thread.standing())
    else:
        print("\n\n".join(thread.parts(Style(form))))

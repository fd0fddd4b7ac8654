from pathlib import Path
from typing import Annotated

import typer

from standoff.cli import flags, output
from standoff.cli.files import read_text
from standoff.engine.seeded import SeededChance
from standoff.forum.errors import at
from standoff.forum.formats import Format, Style
from standoff.forum.opening import open_game
from standoff.forum.roster import read_posted
from standoff.forum.thread import Thread
from standoff.games.bang.game import BANG

app = typer.Typer(help="Run a game of bang in a forum thread.", no_args_is_help=True)


@app.command()
def replay(
    opening: Annotated[Path, typer.Argument(help="A text with the roster and the deck.")],
    posts: Annotated[list[Path] | None, typer.Argument(help="One post a file, in order.")] = None,
    roles: Annotated[
        str, typer.Option(metavar="NAME=ROLE,...", help="Those not given are dealt.")
    ] = "",
    turn: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose turn it is, if not the Sheriff's.")
    ] = None,
    seed: Annotated[int, typer.Option(help="For reshuffles, and for roles that are dealt.")] = 0,
    form: Annotated[Format, typer.Option("--format", help="The site's markup.")] = Format.plain,
    as_json: flags.Json = False,
) -> None:
    """Play posts on a roster and deck, and print the two as they then stand."""
    given = [flags.pair(part, "--roles", "NAME=ROLE") for part in roles.split(",") if part.strip()]
    text = read_text(opening)
    with at(str(opening)):
        posted = read_posted(text)
        rules = BANG.house_rules(len(posted.roster))
        game, warnings = open_game(posted, rules, SeededChance(seed), given, turn)
    thread = Thread.begin(game)
    for path in posts or []:
        thread = thread.after(read_text(path), str(path))
    for warning in warnings + thread.warnings:
        output.warn(warning)
    if as_json:
        output.print_json(thread.standing())
    else:
        print("\n\n".join(thread.parts(Style(form))))

"""The commands for a game under way.

Their standard output is for the thread, except from `messages`, `status` and the list of `rewind`.
"""

import sys
from typing import Annotated

import typer

from standoff.cli import flags, output
from standoff.cli.forum.session import (
    Pasted,
    Player,
    Session,
    body,
    desk_command,
    report_webhook,
    show,
)
from standoff.cli.terminal import Yes, pasted, tell
from standoff.engine.errors import SetupError
from standoff.engine.wording import join_words
from standoff.tables import requests
from standoff.tables.desk import posts, rulings
from standoff.tables.desk import rewind as rewinds
from standoff.tables.desk.access import Preview
from standoff.tables.requests import Corrected, Reshuffled


@desk_command
def post(
    session: Session,
    author: Player,
    file: Pasted = None,
    private: Annotated[
        bool, typer.Option("--private", help="It came as a private message.")
    ] = False,
    yes: Yes = False,
    again: Annotated[
        bool, typer.Option("--again", help="It is a new post, though its text is an old one's.")
    ] = False,
) -> None:
    """Show how a player's post reads, apply it, and print the reply."""
    name = session.resolve_name(author)
    said = {"author": name, "text": pasted(file, f"{name}'s post"), "private": private}

    def ask(stamp: str | None) -> Preview:
        preview = session.do(posts.post, body(requests.Pasted, **said, confirm=stamp, again=True))
        # Only the page marks doubtful words, and has the moderator answer for them.
        if not preview.sure:
            preview.refused, preview.happens, preview.remarks = True, [], []
        return preview

    session.confirm(ask, yes, again)


@desk_command
def reply(
    session: Session,
    again: Annotated[
        bool, typer.Option("--again", help="Include what the last reply said.")
    ] = False,
    as_json: flags.Json = False,
) -> None:
    """Print what the thread has not been told yet, or else the last reply."""
    letter = session.overview(again).reply
    if not letter.due:
        tell("Nothing is new, so this is the last reply.")
    session.send([letter], as_json)


@desk_command
def messages(
    session: Session,
    player: Annotated[
        str | None, typer.Argument(help="Only this player's, whether or not it is due.")
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Everyone's, with all their secrets so far.")
    ] = False,
    as_json: flags.Json = False,
) -> None:
    """Print the private messages that are due, each under its recipient's name."""
    letters = session.overview(again).messages
    if player is None:
        letters = [letter for letter in letters if letter.due or again]
    else:
        name = session.resolve_name(player)
        if not (letters := [letter for letter in letters if letter.to == name]):
            raise SetupError(f"{name} does not play by post, and so gets no messages.")
    if not letters:
        tell("No private message is due.")
    session.send(letters, as_json)


@desk_command
def status(session: Session, as_json: flags.Json = False) -> None:
    """Show who is awaited, what is due, and each player's nicknames and secret orders."""
    desk = session.overview()
    if as_json:
        output.print_json(desk)
        return
    shown = output.table("Seat", "Player", "Plays", "Nicknames", "Orders", "Paused post")
    for one in desk.players:
        notes = ("; ".join(texts) for texts in (one.nicknames, one.orders, one.held))
        shown.add_row(str(one.seat + 1), one.name + " (out)" * one.out, one.plays, *notes)
    due = [letter.to or "the thread" for letter in [desk.reply, *desk.messages] if letter.due]
    print(f"{desk.title}, table {desk.id}. {'The game is paused. ' * desk.paused}{desk.status}")
    output.console().print(shown)
    tell(f"Messages are due to {join_words(due)}." if due else "Everyone has been told.")
    if unsent := [one.name for one in desk.players if one.link_due]:
        how = "`standoff forum substitute NAME --plays browser` makes a new one"
        tell(f"No link to their seat has been sent to {join_words(unsent)}: {how}.")
    report_webhook(desk)


@desk_command
def remind(session: Session) -> None:
    """Print a reminder for whoever is awaited."""
    if not (parts := session.overview().reminder):
        raise SetupError("The game is over, so nobody is awaited.")
    show(parts)


@desk_command
def reshuffle(session: Session, file: Pasted = None, yes: Yes = False) -> None:
    """Take your own list as the new deck, if it holds the right cards."""
    text = pasted(file, "the new deck, top card first")
    session.confirm(
        lambda stamp: session.do(rulings.reshuffle, body(Reshuffled, text=text, confirm=stamp)),
        yes,
    )


@desk_command
def correct(
    session: Session,
    file: Pasted = None,
    turn: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Start this player's turn. It needs no text."),
    ] = None,
    roles: Annotated[
        str, typer.Option(metavar="NAME=ROLE,...", help="Each that is wrong. It needs no text.")
    ] = "",
    yes: Yes = False,
) -> None:
    """Make the game fit some edited roster lines, a deck or roles. Everyone is told."""
    is_asked = file is None and sys.stdin.isatty()
    is_bare = is_asked and (turn or roles)
    if is_asked and not is_bare and (roster := session.overview().roster):
        tell("For your eyes only:", roster)
    text = "" if is_bare else pasted(file, "the lines as they should be")
    fields = {"text": text, "turn": turn, "roles": dict(flags.roles(roles))}
    session.confirm(
        lambda stamp: session.do(rulings.correct, body(Corrected, **fields, confirm=stamp)), yes
    )


@desk_command
def rewind(
    session: Session,
    step: Annotated[
        int | None, typer.Argument(help="The first step to take back. Without it, they are listed.")
    ] = None,
) -> None:
    """Take back a post and all since. Everyone is told, and nothing is rerolled."""
    if step is not None:
        session.do(rewinds.rewind, step, None)
        session.report()
        return
    shown = output.table("Step", "By", "What happened")
    for deed in session.overview().deeds:
        shown.add_row(str(deed.step), deed.by, deed.text)
    output.console().print(shown if shown.row_count else "Nothing has been played yet.")


@desk_command
def bot_move(session: Session, player: Player) -> None:
    """Let a bot play for someone who is late, until the game waits for others."""
    session.do(rulings.move_for, player)
    session.report()

"""The commands that open or replay a game, and change its players and settings."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, cast

import msgspec
import typer

from standoff.bots.levels import resolve_bot
from standoff.cli import flags, output
from standoff.cli.files import read_text
from standoff.cli.forum.session import (
    Pasted,
    Player,
    Session,
    body,
    desk_command,
    open_session,
    report_webhook,
)
from standoff.cli.terminal import pasted, tell
from standoff.engine.errors import SetupError, StandoffError
from standoff.engine.names import new_names
from standoff.engine.seeded import SeededChance
from standoff.engine.wording import join_words, quoted
from standoff.forum.errors import at
from standoff.forum.formats import Format, Style
from standoff.forum.rosters import Rosters, detect_roster, rosters_of
from standoff.server.address import invite_for
from standoff.tables import host_tools
from standoff.tables.desk import players
from standoff.tables.desk import settings as desk_settings
from standoff.tables.desk.create import open_desk
from standoff.tables.desk.outbox import MessageWriter
from standoff.tables.links import desk_link
from standoff.tables.record.document import record_of
from standoff.tables.replay import ended
from standoff.tables.requests import DeskSettings, NewDesk, Nickname, Substitute

Site = Annotated[Format, typer.Option("--format", help="The site's markup.")]
Turn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Whose turn it is, if not the game's usual first."),
]
Limit = Annotated[
    int | None, typer.Option(help="Characters in one post, if not the format's usual site's.")
]
Clock = Annotated[
    str | None, typer.Option(metavar="TIME", help="For each move, such as 36h, 2d or none.")
]
Moderator = Annotated[str, typer.Option(metavar="NAME", help="What the players know you as.")]
InBrowser = Annotated[
    list[str] | None,
    typer.Option("--browser", metavar="NAME", help="A player who plays in a browser."),
]
Level = Annotated[str | None, typer.Option(help="Of the bots: easy, normal or hard.")]
Fields = dict[str, object]

DEFAULT_PORT = 8000
_SECONDS = {"m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def seconds(clock: str | None) -> int | None:
    if clock is None or clock.strip().lower() in ("none", "off"):
        return None
    found = re.fullmatch(
        r"([0-9]{1,6}) ?(m|mins?|minutes?|h|hours?|d|days?|w|weeks?)", clock.strip().lower()
    )
    if found is None:
        raise SetupError(f"--clock takes a time such as 90m, 36h, 2d or none, not {quoted(clock)}.")
    return int(found[1]) * _SECONDS[found[2][0]]


def _address(public_url: str | None) -> str:
    return invite_for("0.0.0.0", DEFAULT_PORT, public_url).base


def _open(
    describe: Callable[[Fields], Fields],
    moderator: Moderator = "the moderator",
    form: Site = Format.plain,
    limit: Limit = None,
    clock: Clock = None,
    preset: flags.Preset = None,
    rules: flags.RulesFile = None,
    settings: flags.Settings = None,
    db: flags.Database = None,
    public_url: flags.PublicUrl = None,
) -> None:
    """Opens a desk. `describe` adds its game and players to the fields of `NewDesk`."""
    fields: Fields = {"moderator": moderator, "format": form, "limit": limit, "preset": preset}
    fields |= {"clock": seconds(clock), "rules": flags.house_rules(rules, settings)}
    wanted, address = body(NewDesk, **describe(fields)), _address(public_url)
    with open_session(db, create=True) as session:
        opened = session.wait(open_desk(session.registry, wanted, address))
        for warning in opened.warnings:
            output.warn(warning)
        tell(f"This is table {opened.id}. `standoff forum link` opens its desk in a browser.")
        session.choose(opened.id)
        session.report(opened.links)


@flags.shared(_open)
def new(
    fields: Fields,
    game: flags.GameId,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME...", help="Those who play by post.")
    ] = None,
    browser: InBrowser = None,
    bots: Annotated[int, typer.Option(min=0, help="How many bots play too.")] = 0,
    level: Level = "normal",
) -> Fields:
    """Deal a game, and print its opening post."""
    people = _players(names, "post") + _players(browser, "browser")
    return dict(fields, game=game, players=people, bots=bots, bot=level)


@flags.shared(_open)
def adopt(
    fields: Fields,
    file: Pasted = None,
    roles: Annotated[
        str, typer.Option(metavar="NAME=ROLE,...", help="You are asked for those not given.")
    ] = "",
    turn: Turn = None,
    browser: InBrowser = None,
) -> Fields:
    """Take over a game that is under way, from its roster and deck."""
    given = flags.roles(roles)
    text = pasted(file, "the roster and the deck")
    game, roster = detect_roster(
        text, cast("str | None", fields["preset"]), cast("Fields", fields["rules"])
    )
    new_names(roster.names)
    needed = roster.roles_needed(given)
    if needed and not sys.stdin.isatty():
        raise SetupError(
            f"A role is still needed for {join_words(needed)}. Give them with --roles NAME=ROLE,..."
        )
    given += [(name, _ask_role(name, rosters_of(game))) for name in needed]
    people = _players(browser, "browser")
    return dict(fields, game=game.id, roster=text, roles=dict(given), turn=turn, players=people)


def _ask_role(name: str, rosters: Rosters) -> str:
    question = f"{name}'s role ({join_words(rosters.secret_roles, 'or')})"
    while True:
        try:
            return rosters.find_role(typer.prompt(question, err=True))
        except StandoffError as error:
            print(error, file=sys.stderr)


def _players(names: list[str] | None, plays: str) -> list[dict[str, str]]:
    return [{"name": name, "plays": plays} for name in names or []]


def desks(as_json: flags.Json = False, db: flags.Database = None) -> None:
    """List the moderated games."""
    with open_session(db) as session:
        rows = [
            {"id": table.row.id, "game": table.row.game, "status": MessageWriter(table).status()}
            for table in session.desks()
        ]
    if as_json:
        output.print_json(rows)
        return
    shown = output.table("Table", "Game", "Now")
    for row in rows:
        shown.add_row(*row.values())
    output.console().print(shown)


@desk_command
def substitute(
    session: Session,
    player: Player,
    name: Annotated[str | None, typer.Argument(help="Who takes the seat over.")] = None,
    plays: Annotated[
        Literal["post", "browser", "bot"] | None, typer.Option(help="How the seat is then played.")
    ] = None,
    public_url: flags.PublicUrl = None,
) -> None:
    """Give a seat to someone else, or change how it is played."""
    fields = body(Substitute, player=player, name=name, plays=plays)
    session.report(session.do(players.substitute, fields, _address(public_url)))


@desk_command
def nickname(
    session: Session,
    player: Player,
    nickname: Annotated[str, typer.Argument(help="What posts call them.")],
    remove: Annotated[bool, typer.Option("--remove", help="Take it away.")] = False,
) -> None:
    """Teach the desk another name for a player."""
    name = session.resolve_name(player)
    session.do(players.nickname, body(Nickname, player=name, nickname=nickname, on=not remove))
    tell(f"{nickname} {'no longer' if remove else 'now'} means {name}.")


@desk_command
def change_settings(
    session: Session,
    form: Annotated[Format | None, typer.Option("--format", help="The site's markup.")] = None,
    limit: Limit = None,
    clock: Clock = None,
    level: Level = None,
    webhook: Annotated[
        bool | None,
        typer.Option("--webhook/--no-webhook", help="Whether the server's webhook gets this game."),
    ] = None,
) -> None:
    """Change the format, the length limit, the clock, the bots or the webhook."""
    fields: Fields = {"format": form}
    fields |= {} if limit is None else {"limit": limit}
    fields |= {} if clock is None else {"clock": seconds(clock)}
    # Checked first, so that a typo changes nothing else.
    bot = None if level is None else resolve_bot(level)
    session.do(desk_settings.change_settings, body(DeskSettings, **fields))
    if bot is not None:
        session.do(host_tools.set_bots, bot)
    if webhook is not None:
        session.do(desk_settings.switch_webhook, webhook)
    desk = session.overview()
    most = desk.limit or desk.usual_limit
    length, hook = f"{most:,}" if most else "none", "on" if desk.webhook else "off"
    tell(f"Format: {desk.format}. Limit: {length}. Webhook: {hook}.", desk.status)
    report_webhook(desk)


@desk_command
def link(session: Session, public_url: flags.PublicUrl = None) -> None:
    """Print a private link to the desk on `standoff serve`. Earlier links stop working."""
    address = _address(public_url)  # before the token changes, since it may be refused
    print(desk_link(address, session.table.row.id, session.do(desk_settings.rotate_token)))


@desk_command
def record(
    session: Session,
    file: Annotated[Path, typer.Argument(help="A new file, for `standoff verify`.")],
) -> None:
    """Save the record of a game that is over."""
    live = session.table
    whole = record_of(live.row, live.people, live.summaries, ended(live)[0].save())
    try:
        with file.open("xb") as saved:
            saved.write(msgspec.json.encode(whole))
    except OSError as error:
        raise SetupError(f"Cannot write {file}: {error.strerror}.") from None


def replay(
    opening: Annotated[Path, typer.Argument(help="A text with the roster and the deck.")],
    posts: Annotated[list[Path] | None, typer.Argument(help="One post a file, in order.")] = None,
    roles: Annotated[
        str, typer.Option(metavar="NAME=ROLE,...", help="One is asked for when it first matters.")
    ] = "",
    turn: Turn = None,
    seed: Annotated[int, typer.Option(help="For reshuffles.")] = 0,
    form: Site = Format.plain,
    preset: flags.Preset = None,
    rules: flags.RulesFile = None,
    settings: flags.Settings = None,
    as_json: flags.Json = False,
) -> None:
    """Play posts on a roster and deck, and print the two as they then stand."""
    given, changes = flags.roles(roles), flags.house_rules(rules, settings)
    text = read_text(opening)
    with at(str(opening)):
        game, roster = detect_roster(text, preset, changes)
        played = game.house_rules(len(new_names(roster.names)), preset, changes)
        thread = roster.replay(played, SeededChance(seed), given, turn)
    for path in posts or []:
        thread = thread.after(read_text(path), str(path))
    for warning in thread.warnings:
        output.warn(warning)
    if as_json:
        output.print_json(thread.standing())
    else:
        print("\n\n".join(thread.parts(Style(form))))

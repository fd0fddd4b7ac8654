"""What the server sends. Each document is built up from what its reader may know."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from standoff.engine.house_rules import changed_rules
from standoff.engine.records import Blank, Move, Result, Seat, Viewer
from standoff.games import find_game
from standoff.server.address import Invite
from standoff.server.table import Caller, Table

RECENT_LINES = 30


class Option(Struct):
    text: str
    label: str
    """The same move with players' names for seat numbers."""
    move: Move


class Line(Struct):
    text: str
    event: dict[str, Any]


class Guest(Struct):
    name: str
    seat: Viewer
    bot: str | None
    free: bool
    you: bool


class About(Struct, kw_only=True):
    id: str
    game: str
    status: Literal["lobby", "playing", "over"]
    players: int
    preset: str
    changed_rules: dict[str, object]
    from_roster: bool
    people: list[Guest]
    invite: str
    phones_can_join: bool


class TableDocument(Struct, kw_only=True, tag="view", tag_field="type"):
    table: About
    seat: Viewer
    view: Any
    prompt: int | None
    options: list[Option]
    blanks: list[Blank]
    extras: list[Option]
    waiting: list[Seat]
    result: Result | None
    log_from: int
    """How many of this reader's log lines come before `log`."""
    log: list[Line]


def table_document(
    table: Table, caller: Caller, since: int | None, invite: Invite
) -> TableDocument:
    match, seat = table.match, table.seat_of(caller)
    log = table.logs[seat]
    log_from = max(0, len(log) - RECENT_LINES) if since is None else min(since, len(log))
    document = TableDocument(
        table=_about(table, caller, invite),
        seat=seat,
        view=match.view(seat) if match else None,
        prompt=table.prompt_of(seat),
        options=[],
        blanks=[],
        extras=[],
        waiting=match.waiting if match else [],
        result=match.result if match else None,
        log_from=log_from,
        log=[Line(line.text, line.event) for line in log[log_from:]],
    )
    if match is not None and seat is not None:
        document.options = _options(match.options(seat), match.names)
        document.blanks = match.blanks(seat)
        document.extras = _options(match.extras(seat), match.names)
    return document


def _options(moves: Sequence[Move], names: Sequence[str]) -> list[Option]:
    return [Option(str(move), move.text(names), move) for move in moves]


def _about(table: Table, caller: Caller, invite: Invite) -> About:
    row, match = table.row, table.match
    rules = match.rules if match else find_game(row.game).house_rules(row.players, None, row.rules)
    return About(
        id=row.id,
        game=row.game,
        status="lobby" if match is None else "over" if match.result else "playing",
        players=row.players,
        preset=row.preset,
        changed_rules=changed_rules(rules),
        from_roster=row.opening is not None,
        people=[
            Guest(p.name, p.seat, p.bot, not (p.bot or p.token_hash), p.place == caller.place)
            for p in table.people
        ],
        invite=f"{invite.base}/?t={row.id}",
        phones_can_join=invite.reaches_others,
    )

"""The documents that describe a table. Each is built only from what its reader may know."""

from collections.abc import Reversible, Sequence
from itertools import takewhile
from typing import Any

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from standoff.bots.levels import level_of
from standoff.engine.match import Match
from standoff.engine.model import Blank, Move, Result, Seat, Viewer
from standoff.storage.rows import ChatRow, Person, TableRow
from standoff.tables import clocks
from standoff.tables.callers import Caller, host_hashes
from standoff.tables.links import Invite
from standoff.tables.packs import sent_view
from standoff.tables.presence import LATECOMERS
from standoff.tables.state import Status
from standoff.tables.table import Table
from standoff.tables.undo import can_undo

RECENT_LINES = 30


class Option(Struct):
    text: str
    label: str
    """The same move with players' names for seat numbers."""
    move: Move


class PersonInfo(Struct, kw_only=True):
    place: int
    name: str
    seat: Viewer
    bot: str | None
    free: bool
    you: bool
    host: bool
    here: bool
    stand_in: bool
    by_post: bool
    wins: int


class TableInfo(Struct, kw_only=True):
    id: str
    game: str
    status: Status
    players: int
    preset: str
    changed_rules: dict[str, object]
    from_roster: bool
    people: list[PersonInfo]
    invite: str
    phones_can_join: bool
    code: str
    address: str
    host_here: bool
    latecomers: int
    moderator: str | None
    bot: str
    level: str
    clock: int | None
    paused: bool
    fingerprint: str
    key: str | None
    number: int
    next: str | None


class Summary(Struct, kw_only=True):
    id: str
    game: str
    status: Status
    paused: bool
    names: list[str]
    waiting: list[str]
    your_move: bool
    deadline: float | None
    next: str | None


class TableDocument(Struct, kw_only=True, tag="view", tag_field="type"):
    table: Raw
    """A `TableInfo`."""
    seat: Viewer
    view: Raw
    """Encoded already, since a socket keeps its last document, and text is small."""
    aids: Raw | None
    prompt: int | None
    options: list[Option]
    blanks: list[Blank]
    extras: list[Option]
    waiting: Sequence[Seat]
    result: Result | None
    log_from: int
    """How many of this reader's log lines come before `log`."""
    log: list[Raw]
    """Each is a `Line`."""
    deadlines: list[float | None]
    can_undo: bool
    chat: list[ChatRow]


def option(move: Move, names: Sequence[str]) -> Option:
    return Option(str(move), move.text(names), move)


def aids_of(match: Match, seat: Viewer) -> Any:
    """Seats that are not awaited get a spectator's aids."""
    aids = match.game.board.aids
    return aids and aids(match.view(seat if seat in match.state.waiting else None))


def table_document(
    table: Table, caller: Caller, invite: Invite, since: int | None, chat_from: int = 0
) -> TableDocument:
    match = table.match
    seat = caller.person.seat if match and caller.person else None
    log, view = table.logs.by_viewer[seat], sent_view(match, seat) if match else None
    log_from = max(0, len(log) - RECENT_LINES) if since is None else min(since, len(log))
    options, blanks, extras = [], [], []
    if match and seat is not None:
        options = [option(move, match.state.names) for move in match.options(seat)]
        extras = [option(move, match.state.names) for move in match.extras(seat)]
        blanks = match.blanks(seat)
    return TableDocument(
        table=_cached_info(table, caller, invite),
        seat=seat,
        view=Raw(json.encode(view)),
        aids=_cached_aids(table, match, seat) if match else None,
        prompt=table.prompt_of(seat),
        options=options,
        blanks=blanks,
        extras=extras,
        waiting=match.state.waiting if match else (),
        result=match.state.result if match else None,
        log_from=log_from,
        log=log[log_from:],
        deadlines=_deadlines(table.row, table.people),
        can_undo=seat is not None and can_undo(table, seat),
        chat=_chat(table.chat, chat_from) if table.chat else [],
    )


def summary(row: TableRow, people: Sequence[Person], caller: Caller) -> Summary:
    seat = None if caller.person is None else caller.person.seat
    waiting, paused = row.waiting or [], row.paused_at is not None
    names = {person.seat: person.name for person in people}
    return Summary(
        id=row.id,
        game=row.game,
        status="lobby" if row.waiting is None else "playing" if waiting else "over",
        paused=paused,
        names=[person.name for person in people],
        waiting=[names[awaited] for awaited in waiting],
        your_move=seat in waiting and not paused,
        deadline=None if seat is None else _deadlines(row, people)[seat],
        next=row.next,
    )


def _chat(lines: Reversible[ChatRow], first: int) -> list[ChatRow]:
    return list(takewhile(lambda line: line.number >= first, reversed(lines)))[::-1]


def _deadlines(row: TableRow, people: Sequence[Person]) -> list[float | None]:
    timed = {person.seat for person in people if not (person.bot or person.stand_in)}
    running = clocks.running(row)
    return [running.get(seat) if seat in timed else None for seat in range(row.players)]


def _cached_aids(table: Table, match: Match, seat: Viewer) -> Raw:
    viewer = seat if seat in match.state.waiting else None
    if viewer not in table.aids:
        table.aids[viewer] = Raw(json.encode(aids_of(match, viewer)))
    return table.aids[viewer]


def _cached_info(table: Table, caller: Caller, invite: Invite) -> Raw:
    """Few moves change it, and it would be a tenth of a move's cost."""
    row = replace(table.row, version=0, changed_at=0, waiting=None, deadlines={}, due_at=0)
    result = table.match and table.match.state.result
    inputs = row, table.people, table.status, result, table.presence.connected(), invite
    cached = table.infos.get(caller.place)
    if cached is None or cached[0] != inputs:
        info = Raw(json.encode(_table_info(table, caller, invite)))
        cached = table.infos[caller.place] = inputs, info
    return cached[1]


def _table_info(table: Table, caller: Caller, invite: Invite) -> TableInfo:
    row, status = table.row, table.status
    wins, connected = table.wins(), table.presence.connected()
    return TableInfo(
        id=row.id,
        game=row.game,
        status=status,
        players=row.players,
        preset=row.preset,
        changed_rules=table.changed_rules,
        from_roster=row.opening is not None,
        people=[
            PersonInfo(
                place=person.place,
                name=person.name,
                seat=person.seat,
                bot=person.bot,
                free=not (person.bot or person.token_hash or person.by_post),
                you=person.place == caller.place,
                host=person.place == row.host_place,
                here=person.token_hash in connected,
                stand_in=person.stand_in,
                by_post=person.by_post,
                wins=wins.get(person.name, 0),
            )
            for person in table.people
        ],
        invite=invite.to(row.id),
        phones_can_join=invite.reaches_others,
        code=row.code,
        address=invite.base,
        host_here=not connected.isdisjoint(host_hashes(row, table.people)),
        latecomers=len(connected.intersection(LATECOMERS)),
        moderator=None if row.desk is None else row.desk.moderator,
        bot=row.bot,
        level=level_of(row.bot),
        clock=row.clock,
        paused=row.paused_at is not None,
        fingerprint=table.fingerprint,
        key=row.shuffle_key.hex() if status == "over" else None,
        number=row.number,
        next=row.next,
    )

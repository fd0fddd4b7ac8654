"""What the server sends. Each document is built up from what its reader may know."""

from collections.abc import Reversible, Sequence
from itertools import takewhile

from msgspec import Raw, Struct, json

from standoff.bots.levels import level_of
from standoff.engine.records import Result, Seat, Viewer
from standoff.storage.schema import ChatRow, Person, TableRow
from standoff.tables import clocks
from standoff.tables.callers import Caller, host_hashes
from standoff.tables.links import Invite
from standoff.tables.record.document import fingerprint
from standoff.tables.table import Status, Table
from standoff.tables.undo import can_undo
from standoff.tables.worded import NOTHING

RECENT_LINES = 30


class ChatLine(Struct):
    number: int
    place: int | None
    name: str | None
    text: str
    at: float


class Guest(Struct, kw_only=True):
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


class About(Struct, kw_only=True):
    id: str
    game: str
    status: Status
    players: int
    preset: str
    changed_rules: dict[str, object]
    from_roster: bool
    people: list[Guest]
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
    """An `About`."""
    seat: Viewer
    view: Raw
    aids: Raw
    prompt: int | None
    options: Raw
    blanks: Raw
    extras: Raw
    """These five are from a `Showing`."""
    waiting: Sequence[Seat]
    result: Result | None
    log_from: int
    """How many of this reader's log lines come before `log`."""
    log: list[Raw]
    """Each is a `Line`."""
    deadlines: list[float | None]
    can_undo: bool
    chat: list[ChatLine]


def table_document(
    table: Table, caller: Caller, invite: Invite, since: int | None, chat_from: int = 0
) -> TableDocument:
    match, seat = table.match, table.seat_of(caller)
    log, prompt = table.worded.logs[seat], table.prompt_of(seat)
    log_from = max(0, len(log) - RECENT_LINES) if since is None else min(since, len(log))
    shown = table.worded.showing(match, seat, table.options) if match else NOTHING
    return TableDocument(
        table=_about_as_json(table, caller, invite),
        seat=seat,
        view=shown.view,
        aids=shown.aids,
        prompt=prompt,
        options=shown.options,
        blanks=shown.blanks,
        extras=shown.extras,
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


def _chat(lines: Reversible[ChatRow], first: int) -> list[ChatLine]:
    new = takewhile(lambda said: said.number >= first, reversed(lines))
    return [ChatLine(said.number, said.place, said.name, said.text, said.at) for said in new][::-1]


def _deadlines(row: TableRow, people: Sequence[Person]) -> list[float | None]:
    if not row.deadlines:
        return [None] * row.players
    timed = {person.seat for person in people if not (person.bot or person.stand_in)}
    return [clocks.running(row).get(seat) if seat in timed else None for seat in range(row.players)]


def _about_as_json(table: Table, caller: Caller, invite: Invite) -> Raw:
    here, place, abouts = table.presence.here(), caller.place, table.worded.abouts
    kept = abouts.get(place)
    if kept is None or kept[0] != here:
        kept = abouts[place] = here, Raw(json.encode(_about(table, caller, invite)))
    return kept[1]


def _about(table: Table, caller: Caller, invite: Invite) -> About:
    row = table.row
    wins, is_here = table.wins(), table.presence.is_here
    return About(
        id=row.id,
        game=row.game,
        status=table.status,
        players=row.players,
        preset=row.preset,
        changed_rules=table.changed_rules,
        from_roster=row.opening is not None,
        people=[
            Guest(
                place=person.place,
                name=person.name,
                seat=person.seat,
                bot=person.bot,
                free=not (person.bot or person.token_hash or person.by_post),
                you=person.place == caller.place,
                host=person.place == row.host_place,
                here=is_here(person.token_hash),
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
        host_here=any(map(is_here, host_hashes(row, table.people))),
        latecomers=table.presence.latecomers(),
        moderator=None if row.desk is None else row.desk.moderator,
        bot=row.bot,
        level=level_of(row.bot),
        clock=row.clock,
        paused=row.paused_at is not None,
        fingerprint=fingerprint(row.shuffle_key),
        key=row.shuffle_key.hex() if table.status == "over" else None,
        number=row.number,
        next=row.next,
    )

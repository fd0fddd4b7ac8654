"""The host's tools: pauses, stand-in bots, removals, seat links and handing over.

Each is announced to everyone, since a host who plays must have no secret way into another seat.
"""

from msgspec import Struct
from msgspec.structs import replace

from standoff.bots.levels import level_of, resolve_bot
from standoff.engine.wording import format_duration
from standoff.forum.records import Remark
from standoff.storage.rows import Person, TableRow
from standoff.tables import clocks
from standoff.tables.callers import Caller, host_hashes
from standoff.tables.desk import autoplay
from standoff.tables.errors import ConflictError
from standoff.tables.moves import back_notice
from standoff.tables.pending_change import PendingChange
from standoff.tables.seating import with_person
from standoff.tables.table import Table, with_table_lock
from standoff.tables.tokens import new_token, token_hash


class AwayTimers(Struct):
    """The seconds until others may act for someone. None means that waiting will not help."""

    host: int | None
    stand_ins: dict[int, int | None]
    """By place."""


def away_timers(table: Table) -> AwayTimers:
    """For a page, so that it offers nothing that would be refused."""
    people = [one for one in table.people if one.token_hash and table.status == "playing"]
    return AwayTimers(
        _until_host_is_away(table),
        {p.place: None if _has_time_left(table, p) else _until_away(table, p) for p in people},
    )


def require_host(caller: Caller, action: str) -> None:
    if not caller.is_host:
        raise caller.refused(f"Only the host can {action}.")


def require_host_unless_away(table: Table, caller: Caller, action: str) -> None:
    """Any player may act for a host who has gone, or the table would be stuck."""
    is_player = not caller.is_host and caller.person is not None and table.row.desk is None
    if not is_player or (wait := _until_host_is_away(table)) is None:
        require_host(caller, action)
    elif wait:
        raise caller.refused(
            f"Only the host can {action}. If they stay away, you can in {format_duration(wait)}."
        )


def hosted_by(row: TableRow, person: Person) -> TableRow:
    return replace(row, host_hash="", host_place=person.place)


@with_table_lock
async def pause(table: Table, caller: Caller, on: bool) -> None:
    if on:
        require_host(caller, "pause the game")
    else:
        require_host_unless_away(table, caller, "end the pause")
    _require_playing(table)
    if on != (table.row.paused_at is not None):
        now, pending = table.store.clock(), PendingChange(table)
        pending.row = replace(table.row, paused_at=now) if on else clocks.resumed(table.row, now)
        who = caller.name if table.row.desk is None else table.row.desk.moderator
        notice = f"{who} {'pauses' if on else 'resumes'} the game."
        if table.row.desk is not None:
            # The thread does not see the chat.
            autoplay.add_remarks(pending, [Remark(pending.match.waiting[0], notice, public=notice)])
        await autoplay.finish(pending, notice)


@with_table_lock
async def set_bots(table: Table, caller: Caller, name: str) -> None:
    require_host_unless_away(table, caller, "change the bots")
    if table.status == "over":
        raise ConflictError("The game is over.")
    if (bot := resolve_bot(name)) == table.row.bot:
        return
    people = [replace(person, bot=person.bot and bot) for person in table.people]
    # A lobby shows the level to everyone anyway.
    text = f"{caller.name} sets the bots to {level_of(bot)}."
    notice = None if table.match is None else table.chat_row(text)
    await table.commit(row=replace(table.row, bot=bot), people=people, chat=notice)


@with_table_lock
async def stand_in(table: Table, caller: Caller, place: int, on: bool) -> None:
    if caller.place != place:
        require_host_unless_away(table, caller, "seat or unseat a bot for someone else")
    person = _human(table, place)
    if on == person.stand_in:
        return
    if on:
        _require_playing(table)
    if on and caller.place != place:
        _require_away(table, person)
    if caller.place == place:
        notice = f"A bot stands in for {person.name}." if on else back_notice(person.name)
    else:
        notice = f"{caller.name} {'seats' if on else 'unseats'} a stand-in bot for {person.name}."
    people = with_person(table.people, replace(person, stand_in=on))
    await table.commit(people=people, chat=table.chat_row(notice))


@with_table_lock
async def remove(table: Table, caller: Caller, place: int) -> None:
    if caller.place != place:
        require_host(caller, "remove someone else")
    person = _human(table, place)
    row = table.row_without_wins(person.name)
    if caller.place == place:
        notice = f"{person.name} leaves the table."
    else:
        notice = f"{caller.name} removes {person.name} from the table."
    gone = replace(person, token_hash=None, stand_in=False)
    if table.status != "lobby":
        people = with_person(table.people, replace(gone, bot=row.bot))
        notice += " A bot takes the seat." if table.status == "playing" else ""
    elif row.opening is not None:
        people = with_person(table.people, gone)
    else:
        people = [other for other in table.people if other.place != place]
    if place == row.host_place:
        row = replace(row, host_place=None, host_hash="" if caller.person else row.host_hash)
        if successor := next((other for other in people if other.token_hash), None):
            row = hosted_by(row, successor)
            notice += f" {successor.name} is now the host."
    await table.commit(row=row, people=people, chat=table.chat_row(notice))


@with_table_lock
async def reissue(table: Table, caller: Caller, place: int) -> str:
    if caller.place != place:
        require_host(caller, "make a link to someone else's seat")
    person, token = _human(table, place), new_token()
    people = with_person(table.people, replace(person, token_hash=token_hash(token)))
    whose = "their own" if caller.place == place else f"{person.name}'s"
    notice = f"{caller.name} makes a new link to {whose} seat. The old one no longer works."
    await table.commit(people=people, chat=table.chat_row(notice))
    return token


@with_table_lock
async def hand_over(table: Table, caller: Caller, place: int) -> None:
    require_host(caller, "hand over the table")
    if table.row.desk is not None:
        raise ConflictError("A moderator sees every secret, so no player can become one.")
    person = _human(table, place)
    notice = f"{caller.name} hands over the table. {person.name} is now the host."
    await table.commit(row=hosted_by(table.row, person), chat=table.chat_row(notice))


def _human(table: Table, place: int) -> Person:
    person = table.person(place)
    if person.bot is not None:
        raise ConflictError(f"{person.name}'s seat is played by a bot.")
    if person.by_post:
        raise ConflictError(f"{person.name} plays by post. Use the moderator's desk.")
    if person.token_hash is None:
        raise ConflictError(f"{person.name} has not joined yet.")
    return person


def _require_playing(table: Table) -> None:
    if table.status != "playing":
        over = table.status == "over"
        raise ConflictError("The game is over." if over else "The game has not started yet.")


def _require_away(table: Table, person: Person) -> None:
    if (wait := _until_away(table, person)) is None:
        raise ConflictError(f"{person.name} is still connected, so no bot can stand in.")
    if _has_time_left(table, person):
        raise ConflictError(
            f"{person.name} has {format_duration(table.row.clock or 0)} for each move. "
            "A bot can stand in once that has run out."
        )
    if wait:
        raise ConflictError(
            f"{person.name} was here just now. Try again in {format_duration(wait)}."
        )


def _until_host_is_away(table: Table) -> int | None:
    """With days for a move, a host who is not connected has not gone."""
    return table.presence.until_away(host_hashes(table.row, table.people), table.row.clock or 0)


def _until_away(table: Table, person: Person) -> int | None:
    if person.place == table.row.host_place:
        return table.presence.until_away(host_hashes(table.row, table.people))
    return table.presence.until_away([person.token_hash or ""])


def _has_time_left(table: Table, person: Person) -> bool:
    """A clock promises that much time for a move, connected or not."""
    return table.row.clock is not None and person.seat not in table.row.timed_out

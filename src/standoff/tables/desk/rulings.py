"""A moderator's corrections, reshuffles and moves for late players. All are announced."""

from standoff.forum.errors import ForumError
from standoff.forum.rosters import pack_of, rosters_of
from standoff.storage.desk_state import ManualEntry
from standoff.tables.callers import Caller
from standoff.tables.desk import access, manual_entries
from standoff.tables.desk.access import Preview
from standoff.tables.desk.autoplay import BATCH, finish, run_in_queue
from standoff.tables.errors import ConflictError
from standoff.tables.pending_change import PendingChange, event_rows
from standoff.tables.requests import Corrected, Reshuffled
from standoff.tables.table import Table, with_table_lock


@with_table_lock
async def correct(table: Table, caller: Caller, body: Corrected) -> Preview:
    _, match = access.require_moderator(table, caller)

    def name(text: str) -> str:
        return match.names[access.resolve_seat(table, text)]

    rosters = rosters_of(match.game, to_correct=True)
    is_face_down = rosters.hides_deck(match)
    queue = table.search_pools.desks
    text = await queue.read(body.text, rosters.trim_correction, body.text, pack_of(match))
    entries = {manual_entries.FACE_DOWN if is_face_down else manual_entries.CORRECTION: text}
    if body.turn is not None:
        entries[manual_entries.TURN] = name(body.turn)
    if roles := {name(player): rosters.find_role(role) for player, role in body.roles.items()}:
        entries[manual_entries.NEW_ROLES] = manual_entries.roles_text(roles.items())
    return await _enter(table, entries, body.confirm)


@with_table_lock
async def reshuffle(table: Table, caller: Caller, body: Reshuffled) -> Preview:
    _, match = access.require_moderator(table, caller)
    trim_deck = rosters_of(match.game, to_correct=True).trim_deck
    queue = table.search_pools.desks
    text, warnings = await queue.read(body.text, trim_deck, body.text, pack_of(match))
    try:
        return await _enter(table, {manual_entries.RESHUFFLE: text}, body.confirm)
    except ForumError as error:
        raise ForumError(" ".join([str(error), *warnings])) from None


async def _enter(table: Table, entries: dict[str, str], confirm: str | None) -> Preview:
    pending = PendingChange(table)
    match, chance = pending.recording()
    after = await run_in_queue(table, manual_entries.apply_entries, match, pending.log, entries)
    lines, fresh = event_rows(after), access.stamp(table, entries)
    if confirm is not None:
        access.check_stamp(confirm, fresh)
        if manual_entries.TURN in entries:
            pending.update_desk(held=[])
        entered = [ManualEntry(what, text) for what, text in entries.items()]
        pending.add(after, after.waiting, outcomes=chance.outcomes, log=lines, by_hand=entered)
        await finish(pending)
    happens = [line.text for line in lines if None in line.audience]
    return Preview(happens=happens, stamp=fresh, applied=confirm is not None)


@with_table_lock
async def move_for(table: Table, caller: Caller, name: str) -> None:
    """A bot plays for someone who is late, until the game waits for others."""
    _, match = access.require_moderator(table, caller)
    access.require_unpaused(table)
    seat = access.resolve_seat(table, name)
    if seat not in match.waiting:
        raise ConflictError(f"The game is not waiting for {match.names[seat]}.")
    pending = PendingChange(table)

    def play() -> None:
        while seat in pending.match.waiting and len(pending.moves) < BATCH:
            pending.play_bot(seat, is_late=not pending.moves)

    await run_in_queue(table, play)
    await finish(pending)

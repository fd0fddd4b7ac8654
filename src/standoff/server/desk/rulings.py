"""The moderator's own hand in a game. Everyone is told of each use, and the record shows it."""

import asyncio

from standoff.forum.bang.standing import standing as standing_roster
from standoff.forum.dialects import open_step
from standoff.forum.roster import write_posted
from standoff.games.bang.game import BANG
from standoff.server import history
from standoff.server.bodies import Corrected, Reshuffled
from standoff.server.callers import Caller
from standoff.server.desk import asking, by_hand
from standoff.server.desk.asking import Preview
from standoff.server.desk.books import Entry
from standoff.server.draft import Draft, told
from standoff.server.errors import WrongMomentError
from standoff.server.table import Table, one_at_a_time


def roster_to_edit(table: Table) -> str | None:
    _, match = asking.desk_of(table)
    if match.game is not BANG or open_step(match) in ("", "draft"):
        return None
    shown = standing_roster(match, table.standing_log())
    return write_posted(shown.roster, shown.deck)


@one_at_a_time
async def correct(table: Table, caller: Caller, wish: Corrected) -> Preview:
    asking.moderating(table, caller)
    entries = {by_hand.CORRECTION: wish.text}
    if wish.turn is not None:
        entries[by_hand.TURN] = table.person_in(asking.seat_meant(table, wish.turn)).name
    return await _enter(table, entries, wish.confirm)


@one_at_a_time
async def reshuffle(table: Table, caller: Caller, wish: Reshuffled) -> Preview:
    asking.moderating(table, caller)
    return await _enter(table, {by_hand.RESHUFFLE: wish.text}, wish.confirm)


async def _enter(table: Table, entries: dict[str, str], confirm: str | None) -> Preview:
    draft = Draft(table)
    match, chance = draft.recording()
    after = await asyncio.to_thread(by_hand.applied, match, draft.log, entries)
    after.state.chance, lines = table.chance, told(after)
    fresh = asking.stamp(table, entries)
    if confirm is not None:
        asking.check_stamp(confirm, fresh)
        if by_hand.TURN in entries:
            draft.keep(held=[])
        entered = [Entry(what, text) for what, text in entries.items()]
        draft.add(after, after.waiting, outcomes=chance.outcomes, log=lines, by_hand=entered)
        await history.finish(draft)
    happens = [line.text for line in lines if None in line.audience]
    return Preview(happens=happens, stamp=fresh, applied=confirm is not None)


@one_at_a_time
async def move_for(table: Table, caller: Caller, name: str) -> None:
    """A bot plays for someone who is late, until the game waits for others."""
    _, match = asking.moderating(table, caller)
    asking.need_no_pause(table)
    seat = asking.seat_meant(table, name)
    if seat not in match.waiting:
        raise WrongMomentError(f"The game is not waiting for {match.names[seat]}.")
    draft = Draft(table)

    def play() -> None:
        while seat in draft.match.waiting:
            draft.play_bot(seat, is_late=not draft.moves)

    await asyncio.to_thread(play)
    await history.finish(draft)

"""What follows any move at a desk: the rest of a paused post, standing orders, and bots.

They move at once, so a reply is whole when it is written, and a command needs no server.
"""

import asyncio
from collections.abc import Sequence

from standoff.engine.records import Move, Seat
from standoff.forum.orders import ordered_move
from standoff.forum.playing import Outcome, resume
from standoff.forum.records import Remark
from standoff.server import choosing
from standoff.server.desk.books import Noted
from standoff.server.draft import Draft
from standoff.server.levels import searches
from standoff.server.table import Table, bots_due

MOST_REMARKS = 30
"""For one post, since they are kept for good."""
MOST_SEARCHES = 40
"""For one post, since its sender is waiting. The heuristic makes any moves after those."""
SEARCH_SECONDS = 0.25
SEARCH_LIMIT = 1.0


async def carry_on(draft: Draft) -> None:
    left = MOST_SEARCHES
    while (seat := await asyncio.to_thread(_until_a_search, draft, left > 0)) is not None:
        draft.play_bot(seat, await _choice(draft, seat))
        left -= 1


async def _choice(draft: Draft, seat: Seat) -> choosing.Choice:
    table = draft.table
    asked = choosing.question_for(draft.match, seat, draft.bot_in(seat), draft.bot_seed(seat))
    # A change that was overtaken starts again. With its answers kept, it gets further each time.
    kept = [answer for question, answer in table.searched if question == asked]
    answer = kept[0] if kept else await table.meanwhile(_search(table, asked))
    return choosing.checked(draft.match, seat, asked, answer)


async def _search(table: Table, asked: choosing.Question) -> Move | None:
    await table.minds.bots.ready()
    # A forced move waits too, or the time that a reply takes would tell of it.
    answer, _ = await asyncio.gather(
        table.minds.bots.ask(choosing.search, asked, SEARCH_SECONDS * 0.8, SEARCH_LIMIT),
        asyncio.sleep(SEARCH_SECONDS),
    )
    table.searched = [*table.searched, (asked, answer)][-MOST_SEARCHES:]
    return answer


def _until_a_search(draft: Draft, may_search: bool) -> Seat | None:
    while draft.row.paused_at is None:
        if draft.desk.held:
            take(draft, resume(draft.match, draft.log, draft.desk.held))
        # Bots first, since orders in a sealed question wait for everyone else.
        if due := bots_due(draft.row, draft.people, draft.match):
            if may_search and searches(draft.bot_in(due[0])):
                return due[0]
            draft.play_bot(due[0])
        elif made := ordered_move(draft.match, draft.desk.orders):
            draft.play(made.seat, made.move, said=made.said)
        else:
            break
    return None


def take(draft: Draft, outcome: Outcome) -> None:
    for made in outcome.moves:
        draft.play(made.seat, made.move, said=made.said)
    draft.keep(held=outcome.paused)
    note(draft, outcome.remarks)


def note(draft: Draft, remarks: Sequence[Remark]) -> None:
    step = draft.next_number - 1
    noted = [Noted(step, remark) for remark in remarks[:MOST_REMARKS]]
    draft.keep(remarks=draft.desk.remarks + noted)

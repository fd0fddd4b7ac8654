"""What follows any move at a desk: the rest of a paused post, standing orders, and bots.

They move at once, so a reply is whole when it is written, and a command needs no server.
"""

from collections.abc import Sequence

from standoff.forum.orders import ordered_move
from standoff.forum.playing import Outcome, resume
from standoff.forum.records import Remark
from standoff.server.desk.books import Noted
from standoff.server.draft import Draft
from standoff.server.table import bots_due

MOST_REMARKS = 30
"""For one post, since they are kept for good."""


def carry_on(draft: Draft) -> None:
    while draft.row.paused_at is None:
        if draft.desk.held:
            take(draft, resume(draft.match, draft.log, draft.desk.held))
        # Bots first, since orders in a sealed question wait for everyone else.
        if due := bots_due(draft.row, draft.people, draft.match):
            draft.play_bot(due[0])
        elif made := ordered_move(draft.match, draft.desk.orders):
            draft.play(made.seat, made.move, said=made.said)
        else:
            return


def take(draft: Draft, outcome: Outcome) -> None:
    for made in outcome.moves:
        draft.play(made.seat, made.move, said=made.said)
    draft.keep(held=outcome.paused)
    note(draft, outcome.remarks)


def note(draft: Draft, remarks: Sequence[Remark]) -> None:
    step = draft.next_number - 1
    noted = [Noted(step, remark) for remark in remarks[:MOST_REMARKS]]
    draft.keep(remarks=draft.desk.remarks + noted)

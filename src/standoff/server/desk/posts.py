"""A pasted post: how it reads, and applying it once that is confirmed."""

import asyncio

from standoff.engine.words import counted, listed
from standoff.forum import writing
from standoff.forum.errors import ForumError
from standoff.forum.orders import Order, read_orders
from standoff.forum.playing import Outcome, play_post
from standoff.forum.records import Post, Remark
from standoff.forum.text import fingerprint
from standoff.server import history
from standoff.server.bodies import Pasted
from standoff.server.callers import Caller
from standoff.server.desk import asking
from standoff.server.desk.asking import Preview
from standoff.server.desk.books import Seen
from standoff.server.desk.carrying_on import MOST_REMARKS, note, take
from standoff.server.draft import Draft
from standoff.server.errors import WrongMomentError
from standoff.server.table import Table, one_at_a_time

MOST_NOTES = 300


@one_at_a_time
async def post(table: Table, caller: Caller, pasted: Pasted) -> Preview:
    desk, _ = asking.moderating(table, caller)
    asking.need_no_pause(table)
    seat = asking.seat_meant(table, pasted.author)
    if not (person := table.person_in(seat)).by_post:
        how = "is a bot" if person.bot else "plays in a browser"
        raise WrongMomentError(f"{person.name} {how}, and so makes no moves by post.")
    draft = Draft(table)
    said = Post(seat, pasted.text, pasted.private)
    # A text at the size limit takes seconds, for which other tables must not wait.
    seen, outcome, orders = await asyncio.to_thread(_read, draft, said)
    preview = _preview(draft, said, outcome, orders)
    preview.repeat = any(earlier.fingerprint == seen for earlier in desk.posts)
    fresh = asking.stamp(table, seen, said.private, outcome.moves, outcome.paused, orders)
    if not outcome.refused:
        preview.stamp = fresh
    if pasted.confirm is None:
        return preview
    asking.check_stamp(pasted.confirm, fresh)
    if outcome.refused:
        raise ForumError(" ".join(preview.remarks))
    if preview.repeat and not pasted.again:
        raise WrongMomentError(
            f"That text from {person.name} has been applied before. Confirm that it is a new post."
        )
    await asyncio.to_thread(take, draft, outcome)
    draft.keep(posts=[*desk.posts, Seen(draft.next_number - 1, seen)])
    if orders is not None:
        draft.keep(orders={**desk.orders, seat: orders})
        note(draft, [Remark(seat, "Your standing orders have been changed.", None)])
    await history.finish(draft)
    preview.applied = True
    return preview


def _read(draft: Draft, said: Post) -> tuple[str, Outcome, list[Order] | None]:
    """The post's fingerprint, its outcome, and its author's orders if it changes them."""
    desk, match = draft.desk, draft.match
    seen = fingerprint(said.seat, said.text)
    outcome = play_post(match, draft.log, desk.held, said, desk.nicknames)
    if outcome.refused or not (said.private and outcome.orders):
        return seen, outcome, None
    try:
        orders = read_orders(match.game.id, outcome.orders, desk.orders.get(said.seat, ()))
    except ForumError as error:
        remark = Remark(said.seat, f"Standing orders, {error}", None)
        return seen, Outcome(match, desk.held, [], [], outcome.notes, [remark], refused=True), None
    return seen, outcome, orders


def _preview(draft: Draft, said: Post, outcome: Outcome, orders: list[Order] | None) -> Preview:
    match, style = draft.match, draft.desk.style
    name, remarks = match.names[said.seat], outcome.remarks[:MOST_REMARKS]
    # Table talk is the first to go from a reading that is too long to show.
    shown = sorted(range(len(outcome.notes)), key=lambda at: outcome.notes[at].kind == "ignored")
    preview = Preview(
        author=name,
        notes=[outcome.notes[at] for at in sorted(shown[:MOST_NOTES])],
        happens=[
            line.text for line in outcome.lines if {None, said.seat}.intersection(line.audience)
        ],
        remarks=[remark.text for remark in remarks],
        refused=outcome.refused,
    )
    if (left := len(shown) - MOST_NOTES) > 0:
        preview.remarks.append(f"The reading leaves out {counted(left, 'more piece')} of the post.")
    if orders is not None:
        given = listed(order.wording for order in orders)
        preview.happens.append(f"{name}'s standing orders are then: {given}.")
    if any(held.seat == said.seat for held in outcome.paused) and not outcome.refused:
        preview.happens.append(f"The rest of {name}'s post waits for an answer.")
    if outcome.refused and all(remark.public == remark.text for remark in remarks):
        preview.answer = writing.refusal(remarks, style)
    elif outcome.refused:
        message = writing.private_message(
            match, draft.log, len(draft.log), said.seat, style, None, remarks
        )
        preview.answer, preview.answer_is_private = message.parts, True
    return preview

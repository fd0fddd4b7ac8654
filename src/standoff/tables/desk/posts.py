"""Previews a pasted post, and applies it once that is confirmed."""

from standoff.engine.chance import KeyedChance
from standoff.engine.house_rules import HouseRules
from standoff.engine.model import Seat
from standoff.engine.wording import join_words, pluralize
from standoff.forum import writing
from standoff.forum.errors import ForumError
from standoff.forum.orders import Order, read_orders
from standoff.forum.parser import Reading, read_post
from standoff.forum.playing import Outcome, play_post
from standoff.forum.records import Post, Remark
from standoff.forum.text import fingerprint
from standoff.storage.desk_state import AppliedPost
from standoff.storage.snapshots import decode_snapshot
from standoff.tables.callers import Caller
from standoff.tables.desk import access
from standoff.tables.desk.access import Preview
from standoff.tables.desk.autoplay import (
    MOST_REMARKS,
    add_remarks,
    apply_moves,
    check_paused_size,
    finish,
    run_in_queue,
)
from standoff.tables.errors import ConflictError
from standoff.tables.pending_change import PendingChange
from standoff.tables.requests import Pasted
from standoff.tables.table import Table, with_table_lock

MOST_NOTES = 300
KEPT_POSTS = 1_000
"""How many fingerprints are kept, to detect repeats."""


@with_table_lock
async def post(table: Table, caller: Caller, pasted: Pasted) -> Preview:
    desk, _ = access.require_moderator(table, caller)
    access.require_unpaused(table)
    seat = access.resolve_seat(table, pasted.author)
    if not (person := table.person_in(seat)).by_post:
        how = "is a bot" if person.bot else "plays in a browser"
        raise ConflictError(f"{person.name} {how}, and so makes no moves by post.")
    pending = PendingChange(table)
    said = Post(seat, pasted.text, pasted.private, f"{person.name}'s post")
    assert table.head is not None
    asked = said, table.head.state, table.rules, desk.nicknames
    seen, reading = await table.search_pools.desks.read(said.text, _read, *asked)
    outcome, orders = await run_in_queue(table, _try, pending, said, reading)
    check_paused_size(outcome.paused)
    preview = _preview(pending, said, outcome, orders)
    preview.repeat = any(earlier.fingerprint == seen for earlier in desk.posts)
    fresh = access.stamp(table, seen, said.private, outcome.moves, outcome.paused, orders)
    if not outcome.refused:
        preview.stamp = fresh
    if pasted.confirm is None:
        return preview
    access.check_stamp(pasted.confirm, fresh)
    if outcome.refused:
        raise ForumError(" ".join(preview.remarks))
    if outcome.question and not pasted.accept_doubts:
        raise ForumError(" ".join(remark.text for remark in outcome.question))
    if preview.repeat and not pasted.again:
        raise ConflictError(
            f"That text from {person.name} has been applied before. Confirm that it is a new post."
        )
    await run_in_queue(table, apply_moves, pending, outcome.moves, outcome.paused, outcome.remarks)
    pending.update_desk(
        posts=[*desk.posts, AppliedPost(pending.next_number - 1, seen)][-KEPT_POSTS:]
    )
    if orders is not None:
        pending.update_desk(orders={**desk.orders, seat: orders})
        add_remarks(pending, [Remark(seat, "Your standing orders have been changed.", None)])
    await finish(pending)
    preview.applied = True
    return preview


def _read(
    said: Post, state: bytes, rules: HouseRules, nicknames: dict[str, Seat]
) -> tuple[str, Reading | Remark]:
    """The post's fingerprint, and its reading or its error. Parsing needs no shuffle key."""
    seen = fingerprint(said.seat, said.text)
    try:
        return seen, read_post(decode_snapshot(state, KeyedChance(b""), rules), said, nicknames)
    except ForumError as error:
        fault = f"{said.source}: {error}"
        return seen, Remark(said.seat, fault, None if said.private else fault)


def _try(
    pending: PendingChange, said: Post, reading: Reading | Remark
) -> tuple[Outcome, list[Order] | None]:
    """The post's outcome, and its author's orders if it changes them."""
    desk, match = pending.desk, pending.match
    if isinstance(reading, Remark):
        return Outcome(match, desk.held, remarks=[reading], refused=True), None
    outcome = play_post(match, pending.log, desk.held, said, accept_doubts=True, reading=reading)
    if outcome.refused or not (said.private and outcome.orders):
        return outcome, None
    given = desk.orders.get(said.seat, ())
    return outcome, read_orders(match.game.id, outcome.orders, given, match.rules)


def _preview(
    pending: PendingChange, said: Post, outcome: Outcome, orders: list[Order] | None
) -> Preview:
    match, style = pending.match, pending.desk.style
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
        # A post that has no notes and is refused could not be read at all.
        sure=not outcome.question and bool(outcome.notes or not outcome.refused),
        doubts=[note for note in outcome.notes if note.kind == "doubtful"],
    )
    if (left := len(shown) - MOST_NOTES) > 0:
        preview.remarks.append(
            f"The reading leaves out {pluralize(left, 'more piece')} of the post."
        )
    if orders is not None:
        given = join_words(order.wording for order in orders)
        preview.happens.append(f"{name}'s standing orders are then: {given}.")
    if any(held.seat == said.seat for held in outcome.paused) and not outcome.refused:
        preview.happens.append(f"The rest of {name}'s post waits for an answer.")
    # A doubtful post's outcome may reveal a secret, and its author can still choose again.
    told = outcome.question or (remarks if outcome.refused else [])
    if told and all(remark.public == remark.text for remark in told):
        preview.answer = writing.refusal(told, style)
    elif told:
        message = writing.private_message(
            match, pending.log, len(pending.log), said.seat, style, None, told
        )
        preview.answer, preview.answer_is_private = message.parts, True
    return preview

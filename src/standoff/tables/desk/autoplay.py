"""Plays the automatic moves that follow a move at a desk: paused posts, standing orders and bots.

They are played at once, so a reply is complete when it is written, and a command needs no server.
They could go on for ever, so a transaction holds one batch of them, and a desk's steps are limited.
"""

import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from standoff.bots.levels import searches
from standoff.engine.match import LONGEST_MOVE
from standoff.engine.model import Move, Seat
from standoff.forum.errors import ForumError
from standoff.forum.orders import ordered_move
from standoff.forum.playing import resume
from standoff.forum.records import Paused, PlayedMove, Remark
from standoff.storage.desk_state import MOST_STEPS, ManualEntry, StepRemark
from standoff.storage.errors import RefusedError
from standoff.tables.bots import fallback
from standoff.tables.desk import manual_entries
from standoff.tables.errors import ConflictError
from standoff.tables.pending_change import PendingChange, event_rows
from standoff.tables.table import Table, bots_due

T = TypeVar("T")

BATCH = 200
"""Automatic moves in one transaction."""
TIME_SLICE_SECONDS = 0.05
"""Processor time in a worker thread, before yielding to other desks."""
MOST_SEARCHES = 40
"""For one post, since its sender is waiting. The heuristic makes any moves after those."""
SEARCH_SECONDS = 0.25
SEARCH_LIMIT = 1.0

# The desk's state is rewritten at each change, so it must stay small.
MOST_REMARKS = 30
"""For one post."""
KEPT_REMARKS, LONGEST_REMARK = 200, 600
PAUSED_BYTES = 100_000
MOST_SETTINGS = 500
"""For one seat, or a player could fill the desk with them and so stop the game."""

FULL_MESSAGE = f"A desk holds {MOST_STEPS:,} steps, and this one is full."
OVERLOADED_MESSAGE = (
    "Too many games on this server are playing by themselves, so this one is paused."
)
ABANDONED_MESSAGE = "The game was playing by itself and nobody was waiting for it, so it is paused."

IsDisconnected = Callable[[], Awaitable[bool]]
"""Whether the request's client has disconnected."""

_search_cache: WeakKeyDictionary[Table, list[tuple[fallback.Question, Move | None]]] = (
    WeakKeyDictionary()
)
"""Each table's latest searches, with their answers."""


async def run_in_queue(table: Table, job: Callable[..., T], *args: object) -> T:
    """Runs a job in the desks' work queue, at a priority that goes by this desk's length."""
    return await table.search_pools.desks.run(table.next_number, job, *args)


async def finish(pending: PendingChange, notice: str | None = None) -> None:
    """Commits a change to the game. At a desk, the automatic moves that follow go with it."""
    if pending.row.desk is not None:
        await play_batch(pending)
    await pending.commit(notice)


async def play_batch(pending: PendingChange) -> None:
    """Plays one batch. If more is due after that, it leaves the desk `unfinished`."""
    is_continuation = pending.desk.unfinished and not pending.moves
    pending.update_desk(unfinished=False)
    if any(move.is_extra for move in pending.moves):
        await run_in_queue(pending.table, _check_settings, pending)
    left = 0 if is_continuation else MOST_SEARCHES
    last = min(pending.next_number + BATCH, MOST_STEPS)
    while True:
        seat = await run_in_queue(pending.table, _play_time_slice, pending, last, left > 0)
        if seat is None or pending.next_number >= last:
            break
        if left and searches(pending.bot_in(seat)) and seat in _bots(pending):
            pending.play_bot(seat, await _choice(pending, seat))
            left -= 1
    if pending.next_number >= MOST_STEPS and pending.match.result is None:
        _stop(pending)
    elif seat is not None:
        if pending.table.search_pools.desks.may_grow(pending.row.id, pending.next_number):
            pending.update_desk(unfinished=True)
        else:
            _pause(pending, OVERLOADED_MESSAGE)
    if is_continuation and pending.moves:
        pending.moves[0] = replace(pending.moves[0], follows=True)


async def play_all_batches(table: Table, is_disconnected: IsDisconnected | None = None) -> None:
    """Plays batches until no automatic move is due. Other changes can come between them."""

    async def batch(is_abandoned: bool) -> None:
        if is_unfinished(table):
            pending = PendingChange(table)
            if is_abandoned:
                _pause(pending, ABANDONED_MESSAGE)
            await play_batch(pending)
            await pending.commit()

    # The request's own change is committed, so it succeeded. The rest is resumed later.
    with suppress(RefusedError):
        while is_unfinished(table):
            is_abandoned = is_disconnected is not None and await is_disconnected()
            await table.locked(partial(batch, is_abandoned))


def is_unfinished(table: Table) -> bool:
    return table.row.desk is not None and table.row.desk.unfinished


def _play_time_slice(pending: PendingChange, last: int, may_search: bool) -> Seat | None:
    """Returns a seat whose move is still due, if there is one."""
    until = time.thread_time() + TIME_SLICE_SECONDS
    while pending.row.paused_at is None:
        if pending.desk.held:
            rest = resume(pending.match, pending.log, pending.desk.held)
            apply_moves(pending, rest.moves, rest.paused, rest.remarks)
        # Bots first, since orders in a sealed question wait for everyone else.
        bots = _bots(pending)
        made = None if bots else ordered_move(pending.match, pending.desk.orders)
        if made is None and not bots:
            break
        seat = made.seat if made else bots[0]
        if pending.next_number >= last or time.thread_time() > until:
            return seat
        if made is not None:
            pending.play(seat, made.move, said=made.said)
        elif may_search and searches(pending.bot_in(seat)):
            return seat
        else:
            pending.play_bot(seat)
    return None


def _bots(pending: PendingChange) -> list[Seat]:
    return bots_due(pending.row, pending.people, pending.match)


async def _choice(pending: PendingChange, seat: Seat) -> fallback.Choice:
    table, asked = pending.table, pending.bot_question(seat)
    # A change is retried after a version conflict. The cache lets each try get further.
    kept = [answer for question, answer in _search_cache.get(table, []) if question == asked]
    answer = kept[0] if kept else await table.unlocked(_search(table, asked))
    return fallback.checked(pending.match, seat, asked, answer)


async def _search(table: Table, asked: fallback.Question) -> Move | None:
    pool = table.search_pools.bots
    answer = await pool.choose(asked, SEARCH_SECONDS * 0.8, SEARCH_LIMIT, SEARCH_SECONDS)
    _search_cache[table] = [*_search_cache.get(table, []), (asked, answer)][-MOST_SEARCHES:]
    return answer


def _check_settings(pending: PendingChange) -> None:
    for seat in {move.seat for move in pending.moves if move.is_extra}:
        steps = [*pending.table.summaries, *pending.moves]
        if sum(step.is_extra and step.seat == seat for step in steps) > MOST_SETTINGS:
            raise ConflictError(
                f"At a desk, a player can change private settings {MOST_SETTINGS} times at most."
            )


def _pause(pending: PendingChange, why: str) -> None:
    pending.row = replace(pending.row, paused_at=pending.table.store.clock())
    add_remarks(pending, [Remark(0, why, why)])


def _stop(pending: PendingChange) -> None:
    match, _ = pending.recording()
    after, entry = manual_entries.stopped(match), ManualEntry(manual_entries.STOP, "")
    pending.add(after, outcomes=[], log=event_rows(after), by_hand=[entry])
    pending.update_desk(held=[])
    add_remarks(pending, [Remark(0, FULL_MESSAGE, FULL_MESSAGE)])


def apply_moves(
    pending: PendingChange,
    moves: Sequence[PlayedMove],
    paused: list[Paused],
    remarks: Sequence[Remark],
) -> None:
    for made in moves:
        pending.play(made.seat, made.move, said=made.said[:LONGEST_MOVE])
    pending.update_desk(held=paused)
    add_remarks(pending, remarks)


def check_paused_size(paused: list[Paused]) -> None:
    if len(msgspec.json.encode(paused)) > PAUSED_BYTES:
        raise ForumError("Too much would be waiting for the answer. Post the rest after it.")


def add_remarks(pending: PendingChange, remarks: Sequence[Remark]) -> None:
    desk, step = pending.desk, pending.next_number - 1
    noted = desk.remarks + [
        StepRemark(step, Remark(one.seat, _cut(one.text), one.public and _cut(one.public)))
        for one in remarks[:MOST_REMARKS]
    ]
    kept = noted[-KEPT_REMARKS:]
    pending.update_desk(remarks=kept, forgotten=desk.forgotten + len(noted) - len(kept))


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_REMARK else f"{text[:LONGEST_REMARK]}..."

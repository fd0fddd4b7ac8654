"""Plays the automatic moves that follow a move at a desk: paused posts, standing orders and bots.

They are played at once, so a reply is complete when it is written, and a command needs no server.
They could go on for ever, so a transaction holds one batch of them, and a desk's steps are limited.
"""

import asyncio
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
from standoff.engine.records import Move, Seat
from standoff.forum.errors import ForumError
from standoff.forum.orders import ordered_move
from standoff.forum.playing import resume
from standoff.forum.records import Paused, PlayedMove, Remark
from standoff.storage.desk_state import MOST_STEPS, Entry, StepRemark
from standoff.storage.errors import RefusedError
from standoff.tables.bots import fallback
from standoff.tables.desk import manual_entries
from standoff.tables.draft import Draft, told
from standoff.tables.errors import WrongMomentError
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


async def work(table: Table, job: Callable[..., T], *args: object) -> T:
    """Runs a job in the desks' work queue, at a priority that goes by this desk's length."""
    return await table.search_pools.desks.run(table.next_number, job, *args)


async def finish(draft: Draft, notice: str | None = None) -> None:
    """Commits a change to the game. At a desk, the automatic moves that follow go with it."""
    if draft.row.desk is not None:
        await carry_on(draft)
    await draft.commit(notice)


async def carry_on(draft: Draft) -> None:
    """Plays one batch. If more is due after that, it leaves the desk `unfinished`."""
    is_continuation = draft.desk.unfinished and not draft.moves
    draft.keep(unfinished=False)
    if any(move.is_extra for move in draft.moves):
        await work(draft.table, _check_settings, draft)
    left = 0 if is_continuation else MOST_SEARCHES
    last = min(draft.next_number + BATCH, MOST_STEPS)
    while True:
        seat = await work(draft.table, _play_time_slice, draft, last, left > 0)
        if seat is None or draft.next_number >= last:
            break
        if left and searches(draft.bot_in(seat)) and seat in _bots(draft):
            draft.play_bot(seat, await _choice(draft, seat))
            left -= 1
    if draft.next_number >= MOST_STEPS and draft.match.result is None:
        _stop(draft)
    elif seat is not None and draft.table.search_pools.desks.may_grow(
        draft.row.id, draft.next_number
    ):
        draft.keep(unfinished=True)
    elif seat is not None:
        _pause(draft, OVERLOADED_MESSAGE)
    if is_continuation and draft.moves:
        draft.moves[0] = replace(draft.moves[0], follows=True)


async def play_on(table: Table, is_disconnected: IsDisconnected | None = None) -> None:
    """Plays batches until no automatic move is due. Other changes can come between them."""

    async def batch(is_abandoned: bool) -> None:
        if is_unfinished(table):
            draft = Draft(table)
            if is_abandoned:
                _pause(draft, ABANDONED_MESSAGE)
            await carry_on(draft)
            await draft.commit()

    # The request's own change is committed, so it succeeded. The rest is resumed later.
    with suppress(RefusedError):
        while is_unfinished(table):
            await table.locked(
                partial(batch, is_disconnected is not None and await is_disconnected())
            )


def is_unfinished(table: Table) -> bool:
    return table.row.desk is not None and table.row.desk.unfinished


def _play_time_slice(draft: Draft, last: int, may_search: bool) -> Seat | None:
    """Returns a seat whose move is still due, if there is one."""
    until = time.thread_time() + TIME_SLICE_SECONDS
    while draft.row.paused_at is None:
        if draft.desk.held:
            rest = resume(draft.match, draft.log, draft.desk.held)
            apply_moves(draft, rest.moves, rest.paused, rest.remarks)
        # Bots first, since orders in a sealed question wait for everyone else.
        bots = _bots(draft)
        made = None if bots else ordered_move(draft.match, draft.desk.orders)
        if made is None and not bots:
            break
        seat = made.seat if made else bots[0]
        if draft.next_number >= last or time.thread_time() > until:
            return seat
        if made is not None:
            draft.play(seat, made.move, said=made.said)
        elif may_search and searches(draft.bot_in(seat)):
            return seat
        else:
            draft.play_bot(seat)
    return None


def _bots(draft: Draft) -> list[Seat]:
    return bots_due(draft.row, draft.people, draft.match)


async def _choice(draft: Draft, seat: Seat) -> fallback.Choice:
    table = draft.table
    asked = fallback.question_for(draft.match, seat, draft.bot_in(seat), draft.bot_seed(seat))
    # A change is retried after a version conflict. The cache lets each try get further.
    kept = [answer for question, answer in _search_cache.get(table, []) if question == asked]
    answer = kept[0] if kept else await table.unlocked(_search(table, asked))
    return fallback.checked(draft.match, seat, asked, answer)


async def _search(table: Table, asked: fallback.Question) -> Move | None:
    await table.search_pools.bots.ready()
    # A forced move waits too, or the response time would reveal that it was forced.
    answer, _ = await asyncio.gather(
        table.search_pools.bots.ask(fallback.search, asked, SEARCH_SECONDS * 0.8, SEARCH_LIMIT),
        asyncio.sleep(SEARCH_SECONDS),
    )
    _search_cache[table] = [*_search_cache.get(table, []), (asked, answer)][-MOST_SEARCHES:]
    return answer


def _check_settings(draft: Draft) -> None:
    for seat in {move.seat for move in draft.moves if move.is_extra}:
        steps = [*draft.table.notes, *draft.moves]
        if sum(step.is_extra and step.seat == seat for step in steps) > MOST_SETTINGS:
            raise WrongMomentError(
                f"At a desk, a player can change private settings {MOST_SETTINGS} times at most."
            )


def _pause(draft: Draft, why: str) -> None:
    draft.row = replace(draft.row, paused_at=draft.table.store.clock())
    note(draft, [Remark(0, why, why)])


def _stop(draft: Draft) -> None:
    match, _ = draft.recording()
    after = manual_entries.stopped(match)
    after.state.chance = draft.table.chance
    draft.add(after, outcomes=[], log=told(after), by_hand=[Entry(manual_entries.STOP, "")])
    draft.keep(held=[])
    note(draft, [Remark(0, FULL_MESSAGE, FULL_MESSAGE)])


def apply_moves(
    draft: Draft, moves: Sequence[PlayedMove], paused: list[Paused], remarks: Sequence[Remark]
) -> None:
    for made in moves:
        draft.play(made.seat, made.move, said=made.said[:LONGEST_MOVE])
    draft.keep(held=paused)
    note(draft, remarks)


def check_paused_size(paused: list[Paused]) -> None:
    if len(msgspec.json.encode(paused)) > PAUSED_BYTES:
        raise ForumError("Too much would be waiting for the answer. Post the rest after it.")


def note(draft: Draft, remarks: Sequence[Remark]) -> None:
    desk, step = draft.desk, draft.next_number - 1
    noted = desk.remarks + [
        StepRemark(step, Remark(one.seat, _cut(one.text), one.public and _cut(one.public)))
        for one in remarks[:MOST_REMARKS]
    ]
    kept = noted[-KEPT_REMARKS:]
    draft.keep(remarks=kept, forgotten=desk.forgotten + len(noted) - len(kept))


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_REMARK else f"{text[:LONGEST_REMARK]}..."

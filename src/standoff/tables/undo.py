"""Taking back your own last move.

A draw from a shuffled deck uses no chance, and still reveals something. So the move is tried in
games sampled from the seat's earlier view: if any looks different, the real one revealed something.
The verdict depends only on what the seat has seen, so a refusal leaks nothing either.
"""

import asyncio
import re

from msgspec.structs import replace

from standoff.engine.errors import MoveError
from standoff.engine.match import Match
from standoff.engine.model import SEAT_NUMBERS, Move, Seat
from standoff.storage.rows import MoveRow
from standoff.tables import clocks, cpu_quota, history, log_lines
from standoff.tables.callers import Caller
from standoff.tables.errors import PAUSED, ConflictError
from standoff.tables.pending_change import PendingChange, still_asked
from standoff.tables.table import Table, with_table_lock

OFFER_SAMPLES = 8
"""Games sampled to decide whether to offer an undo, if the kinds of its events do not."""
GRANT_SAMPLES = 200
"""Games sampled before granting it. A peek at a 95% certainty is missed once in 30,000."""

MAX_UNDOS = 30
"""For one player in one game. They do not count toward the cap, and each stores two rows."""
MIN_SECONDS_LEFT = 2
"""With less on the clock, an undo would only hand the move to a bot."""

_PLACEHOLDERS = [f"\0{seat}\0" for seat in range(len(SEAT_NUMBERS))]
"""In place of names, which could be any word."""


def can_undo(table: Table, seat: Seat) -> bool:
    last = table.last_move
    if last is None or last.row.seat != seat or _table_refusal(table, last.row, seat):
        return False
    if last.offers_undo is None:
        assert last.before is not None and last.row.move is not None
        try:
            move, after = last.played or _replayed(last.before, seat, last.row.move)
            last.offers_undo = should_offer(last.before, seat, move, after)
        except MoveError:
            last.offers_undo = False
    return last.offers_undo and last.undo_refusal is None


def should_offer(before: Match, seat: Seat, move: Move, after: Match) -> bool:
    """Whether to offer an undo. Every move is asked this, so the quickest tests come first."""
    if not _asked_anew(before, after) <= {seat}:
        return False
    game, kinds = before.game, {event.__struct_config__.tag for event in after.events(seat)}
    if kinds & game.events.lucky or _touched_seat(before, after, seat, move) is not None:
        return False
    return (
        kinds <= game.events.quiet
        or _information_refusal(before, after, seat, move, OFFER_SAMPLES) is None
    )


@with_table_lock
async def undo(table: Table, caller: Caller) -> None:
    match, seat = table.player(caller, "undo")
    last = table.last_move
    assert last is not None
    if reason := _table_refusal(table, last.row, seat):
        raise ConflictError(reason)
    assert last.before is not None and last.row.move is not None
    if last.undo_refusal is None:
        last.undo_refusal = await asyncio.to_thread(
            cpu_quota.charged(move_refusal), last.before.copy(), seat, last.row.move, GRANT_SAMPLES
        )
    if last.undo_refusal:
        if last.offers_undo:
            # Withdraws the offer now. Otherwise someone's next secret setting would push it.
            last.offers_undo = False
            table.notify()
        raise ConflictError(last.undo_refusal)
    line = log_lines.undone(match, seat)
    pending, row = PendingChange(table), table.row
    pending.row = replace(row, undos={**row.undos, seat: row.undos.get(seat, 0) + 1})
    seconds = clocks.after_an_undo(row, last.row, table.store.clock())
    before, extras = await history.match_at(pending, number := last.row.number - 1)
    history.keep_extras(before, extras)
    pending.add(before, (seat,), seconds, back_to=number, outcomes=[], log=[line])
    await pending.commit()


def _table_refusal(table: Table, row: MoveRow, seat: Seat) -> str | None:
    if table.status == "over":
        return "The game is over."
    if table.row.desk is not None:
        return "At this table, only the moderator can take a move back."
    if table.row.paused_at is not None:
        return PAUSED
    if row.back_to is not None:
        return "A move has just been taken back, and only the last one can be."
    if row.seat is None:
        return "Nobody has moved yet."
    if row.seat != seat:
        return f"The last move was {table.person_in(row.seat).name}'s. You can only undo your own."
    if row.bot is not None:
        return "A bot made that move for you, so it stands."
    if table.row.undos.get(seat, 0) >= MAX_UNDOS:
        return f"You have taken back {MAX_UNDOS} moves, which is the most in one game."
    left = clocks.after_an_undo(table.row, row, table.store.clock())
    if left is not None and left < MIN_SECONDS_LEFT:
        return "Your time for that move has run out, so it stands."
    return None


def move_refusal(before: Match, seat: Seat, text: str, samples: int) -> str | None:
    """Why a move that was made in `before` cannot be taken back, if it cannot."""
    try:
        move, after = _replayed(before, seat, text)
        if (other := _touched_seat(before, after, seat, move)) is not None:
            return f"That move touched {before.names[other]}, so it stands."
        return _information_refusal(before, after, seat, move, samples)
    except MoveError:
        return "The rules have changed since that move, so it stands."


def _information_refusal(
    before: Match, after: Match, seat: Seat, move: Move, samples: int
) -> str | None:
    seen = after.events(seat), after.view(seat)
    for seed in range(samples):
        trial = before.imagine(seat, seed)
        rolls, trial.state.log = trial.state.rolls.copy(), []
        trial.play(seat, move)
        if trial.state.rolls != rolls:
            return "That move used chance, so it stands."
        if (trial.events(seat), trial.view(seat)) != seen:
            return "That move showed you something new, so it stands."
    return None


def _replayed(before: Match, seat: Seat, text: str) -> tuple[Move, Match]:
    move, after = before.read(seat, text), before.copy()
    after.state.log = []
    after.play(seat, move)
    return move, after


def _touched_seat(before: Match, after: Match, seat: Seat, move: Move) -> Seat | None:
    """Another seat that the move or its events name, or that is now asked something else."""
    marks = _PLACEHOLDERS[: len(before.state.names)]
    told = " ".join([move.text(marks), *[event.sentence(marks) for event in after.events(seat)]])
    touched = {int(other) for other in told.split("\0")[1::2]}
    if (owners := before.game.events.owners) is not None:
        for piece, owner in owners(before.view(seat)).items():
            if (
                owner != seat
                and piece in told
                and re.search(rf"(?<!\w){re.escape(piece)}(?!\w)", told)
            ):
                touched.add(owner)
    return min((touched | _asked_anew(before, after)) - {seat}, default=None)


def _asked_anew(before: Match, after: Match) -> set[Seat]:
    return {*before.state.waiting, *after.state.waiting} - still_asked(before, after)

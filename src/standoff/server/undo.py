"""Taking back your own last move.

A draw from a shuffled deck uses no chance, and still shows something. So the move is tried in games
imagined from the seat's earlier view: if any would have looked different, the real one was news.
The verdict rests only on what the seat has seen, so a refusal tells it nothing either.
"""

import asyncio
import re
from collections.abc import Callable
from functools import partial

from standoff.engine.errors import MoveError
from standoff.engine.match import Match
from standoff.engine.records import Move, Seat
from standoff.server import history
from standoff.server.callers import Caller
from standoff.server.draft import Draft, still_asked, table_line
from standoff.server.errors import WrongMomentError
from standoff.server.playing import PAUSED, player
from standoff.server.schema import MoveRow
from standoff.server.table import LastMove, Table, one_at_a_time

GLANCE = 8
"""Imagined games for offering an undo, which is asked after every move."""
SCRUTINY = 200
"""For granting one. A look at a shell that is live 19 times in 20 passes once in 30,000."""


def can_undo(table: Table, seat: Seat) -> bool:
    last = table.last_move
    if last is None or _untimely(table, last.row, seat):
        return False
    if last.is_offered is None:
        assert last.before is not None and table.match is not None
        # Most moves pass the turn on, which takes no imagining to see.
        is_alone = _asked_anew(last.before, table.match) <= {seat}
        last.is_offered = is_alone and _trial(last, seat, GLANCE)() is None
    return last.is_offered and last.refusal is None


@one_at_a_time
async def undo(table: Table, caller: Caller) -> None:
    match, seat = player(table, caller, "undo")
    last = table.last_move
    assert last is not None
    if reason := _untimely(table, last.row, seat):
        raise WrongMomentError(reason)
    last.refusal = last.refusal or await asyncio.to_thread(_trial(last, seat, SCRUTINY))
    if last.refusal:
        raise WrongMomentError(last.refusal)
    # The move may have been sealed, so the line does not say what it was.
    line = table_line(match, f"{match.names[seat]} takes a move back.", "undone", seat)
    draft = Draft(table)
    await history.go_back(draft, last.row.number - 1, line, (seat,), last.row.time_left)
    await draft.commit()


def _untimely(table: Table, row: MoveRow, seat: Seat) -> str | None:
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
    return None


def _trial(last: LastMove, seat: Seat, trials: int) -> Callable[[], str | None]:
    """`why_it_stands` on a copy, so that it can run in another thread."""
    assert last.before is not None and last.row.move is not None
    return partial(why_it_stands, last.before.copy(), seat, last.row.move, trials)


def why_it_stands(before: Match, seat: Seat, text: str, trials: int) -> str | None:
    """Why a move that was made in `before` cannot be taken back, if it cannot."""
    try:
        move = before.read(seat, text)
        after = _played(before, seat, move)
        if (other := _touched(before, after, seat, move)) is not None:
            return f"That move touched {before.names[other]}, so it stands."
        seen = after.view(seat), after.events(seat)
        for seed in range(trials):
            imagined = before.imagine(seat, seed)
            trial = _played(imagined, seat, move)
            if trial.state.rolls != imagined.state.rolls:
                return "That move used chance, so it stands."
            if (trial.view(seat), trial.events(seat)) != seen:
                return "That move showed you something new, so it stands."
    except MoveError:
        return "The rules have changed since that move, so it stands."
    return None


def _played(match: Match, seat: Seat, move: Move) -> Match:
    after = match.copy()
    after.state.log = []
    after.play(seat, move)
    return after


def _touched(before: Match, after: Match, seat: Seat, move: Move) -> Seat | None:
    """Another seat that the move or its news names, or that is now asked something else."""
    marks = [f"\0{other}\0" for other in range(len(before.names))]
    told = " ".join([move.text(marks), *(event.sentence(marks) for event in after.events(seat))])
    touched = {other for other, mark in enumerate(marks) if mark in told}
    for piece, owner in before.game.owners(before.view(seat)).items():
        if re.search(rf"(?<!\w){re.escape(piece)}(?!\w)", told):
            touched.add(owner)
    return min((touched | _asked_anew(before, after)) - {seat}, default=None)


def _asked_anew(before: Match, after: Match) -> set[Seat]:
    return {*before.waiting, *after.waiting} - still_asked(before, after)

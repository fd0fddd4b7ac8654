"""What a move would come to, worked out off the loop and paid for by the time that it takes."""

import asyncio
from time import thread_time

from standoff.engine.match import Match
from standoff.engine.records import Seat
from standoff.server.quotas import Allowances
from standoff.tables.errors import WrongMomentError

SECONDS_A_UNIT = 0.01


async def preview(
    match: Match, seat: Seat, text: str, allowances: Allowances, address: str
) -> object:
    """None if the game has nothing to say of that move."""
    seconds = 0.0

    def work(twin: Match) -> object:
        nonlocal seconds
        began, of_move = thread_time(), twin.game.board.preview
        try:
            return of_move and of_move(twin.view(seat), twin.read(seat, text))
        finally:
            seconds = thread_time() - began

    # One at a time, so that a burst holds one thread, and each is paid for before the next.
    async with allowances.previewing:
        allowances.costly.spend(address)
        if seat not in match.waiting:
            raise WrongMomentError(match.state.out_of_turn(seat))
        try:
            return await asyncio.to_thread(work, match.copy())
        finally:
            allowances.costly.owe(address, seconds // SECONDS_A_UNIT)

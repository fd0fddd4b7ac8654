"""What a seat asks of a game under way: a move, or a private setting."""

import asyncio
from collections.abc import Awaitable

from msgspec.structs import replace

from standoff.engine.errors import MoveError
from standoff.engine.match import Match
from standoff.engine.records import Extra, Move, Seat
from standoff.storage.corruption import reading
from standoff.storage.schema import MoveRow
from standoff.tables import history
from standoff.tables.callers import Caller
from standoff.tables.cpu_quota import metered
from standoff.tables.draft import Draft
from standoff.tables.errors import WrongMomentError
from standoff.tables.seating import with_person
from standoff.tables.table import Table

PAUSED = "The game is paused."
MOST_EXTRAS = 500
"""Each is stored with the whole game. A seat counts only its own, so a refusal tells no secret."""


def player(table: Table, caller: Caller, deed: str) -> tuple[Match, Seat]:
    if caller.person is None:
        raise caller.refused(f"Only a seated player can {deed}.")
    if table.match is None or caller.person.seat is None:
        raise WrongMomentError("The game has not started yet.")
    return table.match, caller.person.seat


async def make(table: Table, caller: Caller, prompt: int | None, text: str) -> bool:
    """Returns whether the move was new; a repeat of a stored one changes nothing."""
    match, seat = player(table, caller, "move")
    offered = None
    if prompt is not None and prompt == table.prompt_of(seat):
        offered = table.options(seat).get(text)
        wanted = offered or match.read(seat, text)
    else:
        with reading(table.row.id):
            answer = await table.store.answer_to(table.row.id, seat, prompt) if prompt else None
        if answer is not None and text in (answer.said, answer.move):
            return False
        if (extra := _as_an_extra(match, seat, text)) is None:
            raise WrongMomentError(_why_not_now(table, match, seat, prompt, answer))
        wanted = extra
    # An extra is secret, so it cannot be what brings a leaver back.
    person, is_open = table.person_in(seat), not isinstance(wanted, Extra)
    if is_open and table.row.paused_at is not None:
        raise WrongMomentError(PAUSED)
    if not is_open and await table.store.count_extras(table.row.id, seat) >= MOST_EXTRAS:
        raise WrongMomentError(
            f"You have changed your private settings {MOST_EXTRAS} times, "
            "which is the most in one game."
        )
    draft, returns = Draft(table), is_open and person.stand_in
    if returns:
        draft.people = with_person(table.people, replace(person, stand_in=False))
    draft.play(seat, wanted, said=text, is_offered=offered is not None)
    await history.finish(draft, is_back(person.name) if returns else None)
    return True


async def move(table: Table, caller: Caller, prompt: int | None, text: str) -> bool:
    """`make`, to its end even if whoever asked has gone."""

    def change() -> Awaitable[bool]:
        return make(table, table.caller(caller.token_hash), prompt, text)

    return await asyncio.shield(metered(table.in_turn(change, is_move=True)))


def is_back(name: str) -> str:
    return f"{name} is back."


def _as_an_extra(match: Match, seat: Seat, text: str) -> Move | None:
    try:
        move = match.read(seat, text)
    except MoveError:
        return None
    return move if isinstance(move, Extra) or move in match.extras(seat) else None


def _why_not_now(
    table: Table, match: Match, seat: Seat, prompt: int | None, answer: MoveRow | None
) -> str:
    if answer is not None and answer.bot is not None:
        return f'A bot has already made that move for you, with "{answer.move}".'
    if answer is not None:
        return f'You have already answered prompt {prompt}, with "{answer.move}".'
    if seat not in match.waiting:
        return match.state.out_of_turn(seat)
    late = "That move names no prompt" if prompt is None else f"Prompt {prompt} is not open"
    return f"{late}: you are being asked prompt {table.prompt_of(seat)}."

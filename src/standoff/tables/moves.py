"""A seat's move or private setting. Sending the same move twice stores it once."""

from msgspec.structs import replace

from standoff.engine.errors import MoveError
from standoff.engine.match import Match
from standoff.engine.model import Extra, Move, Seat
from standoff.storage.corruption import refuse_if_corrupt
from standoff.storage.rows import MoveRow
from standoff.tables.callers import Caller
from standoff.tables.desk import autoplay
from standoff.tables.errors import PAUSED, ConflictError
from standoff.tables.pending_change import PendingChange
from standoff.tables.seating import with_person
from standoff.tables.table import Table, with_table_lock

MAX_EXTRAS = 500
"""Each is stored with the whole game. A seat counts only its own, so a refusal leaks nothing."""


@with_table_lock
async def move(table: Table, caller: Caller, prompt: int | None, text: str) -> bool:
    """Returns whether the move was new; a repeat of a stored one changes nothing."""
    match, seat = table.player(caller, "move")
    if prompt is not None and prompt == table.prompt_of(seat):
        wanted = match.read(seat, text)
    else:
        with refuse_if_corrupt(table.row.id):
            answer = await table.store.answer_to(table.row.id, seat, prompt) if prompt else None
        if answer is not None and text in (answer.said, answer.move):
            return False
        if (extra := _read_extra(match, seat, text)) is None:
            raise ConflictError(_wrong_prompt_message(table, match, seat, prompt, answer))
        wanted = extra
    # An extra is secret, so it must not visibly unseat a stand-in bot.
    person, is_public = table.person_in(seat), not isinstance(wanted, Extra)
    if is_public and table.row.paused_at is not None:
        raise ConflictError(PAUSED)
    if not is_public and await table.store.count_extras(table.row.id, seat) >= MAX_EXTRAS:
        raise ConflictError(
            f"You have changed your private settings {MAX_EXTRAS} times, "
            "which is the most in one game."
        )
    pending, returns = PendingChange(table), is_public and person.stand_in
    if returns:
        pending.people = with_person(table.people, replace(person, stand_in=False))
    pending.play(seat, wanted, said=text)
    await autoplay.finish(pending, back_notice(person.name) if returns else None)
    return True


def back_notice(name: str) -> str:
    return f"{name} is back."


def _read_extra(match: Match, seat: Seat, text: str) -> Move | None:
    try:
        move = match.read(seat, text)
    except MoveError:
        return None
    return move if isinstance(move, Extra) or move in match.extras(seat) else None


def _wrong_prompt_message(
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

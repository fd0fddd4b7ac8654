"""Adding to a table's history: a move, or going back. No row is ever changed or removed."""

import time
import zlib
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from standoff.engine.chance import RecordedChance
from standoff.engine.errors import MoveError
from standoff.engine.match import Match
from standoff.engine.records import Extra, Move, Seat, Viewer
from standoff.server import clocks
from standoff.server.schema import LogRow, MoveNote, MoveRow, Person
from standoff.server.table import Table


def table_line(match: Match, text: str, kind: str, seat: Seat | None) -> LogRow:
    """A line that the table, not the game, adds to everyone's log."""
    return LogRow(text, {"kind": kind, "seat": seat}, match.state.everyone())


async def begin(table: Table, match: Match, chance: RecordedChance, people: list[Person]) -> None:
    await _add(table, match, people=people, outcomes=chance.outcomes, log=_told(match))


async def play(
    table: Table,
    seat: Seat,
    move: Move,
    *,
    said: str,
    bot: str | None = None,
    lead_in: Sequence[LogRow] = (),
    **changes: Any,
) -> None:
    """Plays on a copy, so a move that is refused or not stored changes nothing."""
    assert table.match is not None
    after, chance = table.match.copy(), RecordedChance(table.chance)
    after.state.chance, after.state.log = chance, []
    after.play(seat, move)
    is_extra = isinstance(move, Extra)
    await _add(
        table,
        after,
        renewed=() if is_extra else (seat,),
        seat=seat,
        prompt=None if is_extra else table.prompt_of(seat),
        said=said,
        move=str(move),
        bot=bot,
        time_left=clocks.time_left(table.row, seat, time.time()),
        outcomes=chance.outcomes,
        log=[*lead_in, *_told(after)],
        **changes,
    )


async def go_back(
    table: Table, number: int, line: LogRow, renewed: Collection[Seat], seconds: float | None = None
) -> None:
    """Makes the game as it was after an earlier move, and tells everyone with `line`.

    The seats in `renewed` are asked afresh, with `seconds` or a full clock. The counts of chance
    outcomes go back with the state, so nothing is rerolled.
    """
    stored = await table.store.move(table.row.id, number)
    assert stored is not None
    match = table.match_after(stored)
    since = await table.store.notes(table.row.id, number + 1)
    keep_extras(match, ((note.seat, note.move) for note in since if note.is_extra))
    await _add(table, match, renewed, seconds, back_to=number, outcomes=[], log=[line])


def keep_extras(match: Match, extras: Iterable[tuple[Viewer, str | None]]) -> None:
    """Settings outlive going back. Losing one, or refusing because of one, would give it away."""
    for seat, text in extras:
        if seat is not None and text is not None:
            with suppress(MoveError):
                match.play(seat, text)


def standing(notes: Sequence[MoveNote]) -> list[MoveNote]:
    """The moves of a whole game that were not taken back."""
    kept, number = [], len(notes) - 1
    while number >= 0:
        kept.append(note := notes[number])
        number = number - 1 if note.back_to is None else note.back_to
    return kept[::-1]


def still_asked(before: Match | None, after: Match) -> set[Seat]:
    """The seats that were awaited before, and have the same question to answer after."""
    if before is None or not before.waiting or not after.waiting:
        return set()
    record = after.game.steps.record
    if record(before.state.question()) != record(after.state.question()):
        return set()
    return set(before.waiting) & set(after.waiting)


def _told(match: Match) -> list[LogRow]:
    return [
        LogRow(told.event.sentence(match.names), msgspec.to_builtins(told.event), told.audience)
        for told in match.told()
    ]


async def _add(
    table: Table,
    after: Match,
    renewed: Collection[Seat] = (),
    seconds: float | None = None,
    *,
    people: Sequence[Person] | None = None,
    notice: str | None = None,
    **note: Any,
) -> None:
    now = time.time()
    asked = set(after.waiting) - still_asked(table.match, after).difference(renewed)
    # Numbers go on from the newest row, whatever state it is, so none is ever used twice.
    prompts = table.head.prompts if table.head else [0] * table.row.players
    move = MoveRow(
        number=table.next_number,
        prompts=[last + (seat in asked) for seat, last in enumerate(prompts)],
        state=zlib.compress(after.save().encode()),
        made_at=now,
        **note,
    )
    await table.commit(
        row=clocks.wound(table.row, after.waiting, asked, seconds, now),
        people=people,
        move=(move, after),
        chat=None if notice is None else table.chat_row(notice),
    )

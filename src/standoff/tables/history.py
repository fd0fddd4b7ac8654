"""Adding to a table's history: a move, or going back. No row is ever changed or removed."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from standoff.engine.errors import MoveError
from standoff.engine.match import Match
from standoff.engine.records import Seat, Viewer
from standoff.storage.corruption import reading
from standoff.storage.schema import LogRow, standing
from standoff.tables.desk.autoplay import carry_on, work
from standoff.tables.draft import Draft


async def finish(draft: Draft, notice: str | None = None) -> None:
    """Stores a change to the game. At a desk, all that then needs nobody is stored with it."""
    if draft.row.desk is not None:
        await carry_on(draft)
    await draft.commit(notice)


async def go_back(
    draft: Draft, number: int, line: LogRow, renewed: Collection[Seat], seconds: float | None = None
) -> None:
    """Makes the game as it was after an earlier move, and tells everyone with `line`.

    The counts of chance outcomes go back with the state, so nothing is rerolled.
    """
    table = draft.table
    with reading(table.row.id):
        stored = await table.store.move(table.row.id, number)
        assert stored is not None
        match = renamed(table.match_after(stored), draft.match.names)
        # A desk has its notes in memory, and may go back thousands of steps.
        since = table.notes[number + 1 :] or await table.store.notes(table.row.id, number + 1)
    extras = [(note.seat, note.move) for note in since if note.is_extra]
    if draft.row.desk is None:
        keep_extras(match, extras)
    else:
        await work(table, keep_extras, match, extras)
        # Not from `stored`, since a post can add to what is paused without making a move.
        with reading(table.row.id):
            undone = await table.store.move(table.row.id, number + 1)
        assert undone is not None
        draft.keep(held=undone.held)
        draft.log = [line for note in standing(table.notes[: number + 1]) for line in note.log]
    draft.add(match, renewed, seconds, back_to=number, outcomes=[], log=[line])


def renamed(match: Match, names: Sequence[str]) -> Match:
    twin = match.copy()
    twin.state.names = tuple(names)
    return twin


def keep_extras(match: Match, extras: Iterable[tuple[Viewer, str | None]]) -> None:
    """Settings outlive going back. Losing one, or refusing because of one, would give it away."""
    for seat, text in extras:
        if seat is not None and text is not None:
            with suppress(MoveError):
                match.play(seat, text)

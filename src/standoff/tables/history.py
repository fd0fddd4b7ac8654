"""Going back to an earlier state. It adds a row: no row is ever changed or removed."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from standoff.engine.errors import MoveError
from standoff.engine.match import Match
from standoff.engine.model import Viewer
from standoff.storage.corruption import refuse_if_corrupt
from standoff.tables.pending_change import PendingChange


async def match_at(
    pending: PendingChange, number: int
) -> tuple[Match, list[tuple[Viewer, str | None]]]:
    """The game after row `number`, and the extras set since, for `keep_extras`.

    The counts of chance outcomes go back with the state, so nothing is rerolled.
    """
    table = pending.table
    with refuse_if_corrupt(table.row.id):
        stored = await table.store.move(table.row.id, number)
        assert stored is not None
        match = renamed(table.match_after(stored), pending.match.names)
        # A desk has its steps in memory, and may go back thousands of them.
        first = number + 1
        since = table.summaries[first:] or await table.store.move_summaries(table.row.id, first)
    return match, [(step.seat, step.move) for step in since if step.is_extra]


def renamed(match: Match, names: Sequence[str]) -> Match:
    copy = match.copy()
    copy.state.names = tuple(names)
    return copy


def keep_extras(match: Match, extras: Iterable[tuple[Viewer, str | None]]) -> None:
    """Sets private settings again. Losing one, or refusing because of one, would reveal it."""
    for seat, text in extras:
        if seat is not None and text is not None:
            with suppress(MoveError):
                match.play(seat, text)

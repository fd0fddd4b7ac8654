"""Move clocks. Deadlines follow from who is asked and when, which is public, so leak nothing."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from standoff.engine.errors import SetupError
from standoff.engine.model import Seat
from standoff.storage.downtime import GRACE_SECONDS
from standoff.storage.rows import MoveSummary, TableRow

MIN_SECONDS = 5
MAX_SECONDS = 30 * 24 * 3600


def checked_clock(seconds: int | None) -> int | None:
    if seconds is not None and not MIN_SECONDS <= seconds <= MAX_SECONDS:
        raise SetupError(
            f"A clock gives from {MIN_SECONDS} seconds to 30 days ({MAX_SECONDS:,} seconds) "
            "for a move."
        )
    return seconds


def started(
    row: TableRow,
    waiting: Sequence[Seat],
    asked: Collection[Seat],
    seconds: float | None,
    now: float,
) -> TableRow:
    """Starts the clocks of the seats newly asked. Those of other awaited seats keep running."""
    if row.clock is None:
        return row
    deadline = (row.paused_at or now) + (row.clock if seconds is None else seconds)
    kept = {seat: at for seat, at in row.deadlines.items() if seat not in asked}
    return replace(row, deadlines={seat: kept.get(seat, deadline) for seat in waiting})


def resumed(row: TableRow, now: float) -> TableRow:
    lost = now - (row.paused_at or now)
    deadlines = {seat: deadline + lost for seat, deadline in row.deadlines.items()}
    return replace(row, paused_at=None, deadlines=deadlines, stopped_for=row.stopped_for + lost)


def after_a_quiet_move(row: TableRow, seat: Seat, now: float) -> float | None:
    """The time left carries over, or each change of aim would start a whole new clock."""
    if row.clock is None or seat not in enforced(row):
        return None
    return max(row.deadlines[seat] - now, min(row.clock / 2, GRACE_SECONDS))


def after_an_undo(row: TableRow, move: MoveSummary, now: float) -> float | None:
    """What would be left, had the move never been made."""
    if move.time_left is None:
        return None
    return move.time_left - (now - move.made_at - row.stopped_for)


def running(row: TableRow) -> dict[Seat, float]:
    return row.deadlines if row.paused_at is None else {}


def enforced(row: TableRow) -> dict[Seat, float]:
    """At a desk, a deadline is only shown, since a post may be on time and not yet pasted."""
    return running(row) if row.desk is None else {}


def time_left(row: TableRow, seat: Seat, now: float) -> float | None:
    return max(0, row.deadlines[seat] - now) if seat in row.deadlines else None

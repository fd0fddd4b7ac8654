"""Rewinds a desk's game. No row is deleted, and everyone is told."""

from msgspec import Struct

from standoff.forum.referee import check_paused
from standoff.storage.corruption import refuse_if_corrupt
from standoff.storage.desk_state import MOST_STEPS
from standoff.storage.errors import NotFoundError
from standoff.storage.rows import MoveSummary, without_undone
from standoff.tables import history, log_lines
from standoff.tables.callers import Caller
from standoff.tables.desk import access, manual_entries
from standoff.tables.desk.autoplay import FULL_MESSAGE, finish, run_in_queue
from standoff.tables.errors import ConflictError
from standoff.tables.pending_change import PendingChange
from standoff.tables.table import Table, with_table_lock

SUMMARY_LINES = 3


class RewindPoint(Struct):
    """A post, a browser's move or a correction, with the automatic moves that followed."""

    step: int
    by: str
    text: str


def rewind_points(table: Table) -> list[RewindPoint]:
    """What a rewind can take back, oldest first."""
    desk, _ = access.desk_of(table)
    groups: list[list[MoveSummary]] = []
    for row in without_undone(table.summaries):
        if not row.follows:
            groups.append([])
        groups[-1].append(row)
    found = []
    for rows in groups[1:]:
        first = rows[0]
        is_secret = all(row.is_extra for row in rows)
        if is_secret or first.back_to is not None or is_substitution(first):
            continue
        lines = [line.text for row in rows for line in row.log if None in line.audience]
        more = " ..." if len(lines) > SUMMARY_LINES else ""
        text = " ".join(lines[:SUMMARY_LINES]) + more or first.move or ""
        by = desk.moderator if first.seat is None else table.person_in(first.seat).name
        found.append(RewindPoint(first.number, by, text))
    return found


def is_substitution(row: MoveSummary) -> bool:
    return any(entry.what == manual_entries.SUBSTITUTE for entry in row.by_hand)


def corrects_roles(row: MoveSummary) -> bool:
    is_later_entry = row.number > 0 and bool(row.by_hand)
    return is_later_entry and any(line.event["kind"] == "role" for line in row.log)


@with_table_lock
async def rewind(table: Table, caller: Caller, step: int, last: int | None) -> None:
    """Undoes `step` and all since. `last` is the newest step that the moderator saw."""
    desk, match = access.require_moderator(table, caller)
    if table.next_number >= MOST_STEPS:
        raise ConflictError(FULL_MESSAGE)
    done = await run_in_queue(table, rewind_points, table)
    taken = [point for point in done if point.step >= step]
    if not taken or taken[0].step != step:
        raise NotFoundError(f"Step {step} is not one that can be taken back.")
    if last not in (None, done[-1].step):
        raise ConflictError("More has been played since you looked, so nothing was rewound.")
    by = None if table.summaries[step].seat is None else taken[0].by
    swaps = [row.log[0] for row in table.summaries[step:] if is_substitution(row)]
    roles = any(
        row.number >= step and corrects_roles(row) for row in without_undone(table.summaries)
    )
    swap_texts = [swap.text for swap in swaps]
    text = log_lines.rewound(by, len(taken) - 1, table.status == "over", roles, swap_texts)
    pending = PendingChange(table)
    match, extras = await history.match_at(pending, step - 1)
    await run_in_queue(table, history.keep_extras, match, extras)
    # From the first undone row, since a post can add to what is paused without making a move.
    with refuse_if_corrupt(table.row.id):
        undone = await table.store.move(table.row.id, step)
        assert undone is not None
        check_paused(match.game, undone.held)
    pending.log = [line for row in without_undone(table.summaries[:step]) for line in row.log]
    line = log_lines.table_line(match, text, "rewound")
    pending.add(match, range(table.row.players), back_to=step - 1, outcomes=[], log=[line])
    # A substitute must not inherit the paused post of the player who left.
    swapped = {swap.event["seat"] for swap in swaps}
    pending.update_desk(
        posts=[seen for seen in desk.posts if seen.step < step],
        held=[held for held in undone.held if held.seat not in swapped],
    )
    await finish(pending)

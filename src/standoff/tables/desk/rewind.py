"""Taking back what was played. The rows stay, and everyone is told."""

from msgspec import Struct

from standoff.storage.desk_state import MOST_STEPS
from standoff.storage.errors import NotFoundError
from standoff.storage.schema import MoveNote, standing
from standoff.tables import history
from standoff.tables.callers import Caller
from standoff.tables.desk import access, log_lines, manual_entries
from standoff.tables.desk.autoplay import FULL, finish, work
from standoff.tables.draft import Draft
from standoff.tables.errors import WrongMomentError
from standoff.tables.log_lines import table_line
from standoff.tables.table import Table, one_at_a_time

LINES_OF_A_DEED = 3


class Deed(Struct):
    """A post, a browser's move or a correction, with all that followed by itself."""

    step: int
    by: str
    text: str


def deeds(table: Table) -> list[Deed]:
    """What a rewind can take back, oldest first."""
    desk, _ = access.desk_of(table)
    groups: list[list[MoveNote]] = []
    for note in standing(table.notes):
        if not note.follows:
            groups.append([])
        groups[-1].append(note)
    found = []
    for notes in groups[1:]:
        first = notes[0]
        if first.back_to is not None or all(note.is_extra for note in notes) or is_swap(first):
            continue
        lines = [line.text for note in notes for line in note.log if None in line.audience]
        more = [" ..."] * (len(lines) > LINES_OF_A_DEED)
        text = "".join([" ".join(lines[:LINES_OF_A_DEED]), *more]) or first.move or ""
        by = desk.moderator if first.seat is None else table.person_in(first.seat).name
        found.append(Deed(first.number, by, text))
    return found


def is_swap(note: MoveNote) -> bool:
    return any(entry.what == manual_entries.SUBSTITUTE for entry in note.by_hand)


def corrects_roles(note: MoveNote) -> bool:
    is_later_entry = note.number > 0 and bool(note.by_hand)
    return is_later_entry and any(line.event["kind"] == "role" for line in note.log)


@one_at_a_time
async def rewind(table: Table, caller: Caller, step: int, last: int | None) -> None:
    """Takes back the deed at `step` and all since. `last` is the newest that its maker saw."""
    desk, match = access.moderating(table, caller)
    if table.next_number >= MOST_STEPS:
        raise WrongMomentError(FULL)
    done = await work(table, deeds, table)
    taken = [deed for deed in done if deed.step >= step]
    if not taken or taken[0].step != step:
        raise NotFoundError(f"Step {step} is not one that can be taken back.")
    if last not in (None, done[-1].step):
        raise WrongMomentError("More has been played since you looked, so nothing was rewound.")
    by = None if table.notes[step].seat is None else taken[0].by
    swaps = [note.log[0] for note in table.notes[step:] if is_swap(note)]
    roles = any(note.number >= step and corrects_roles(note) for note in standing(table.notes))
    retold = [swap.text for swap in swaps]
    text = log_lines.rewound(by, len(taken) - 1, table.status == "over", roles, retold)
    draft = Draft(table)
    everyone = range(table.row.players)
    await history.go_back(draft, step - 1, table_line(match, text, "rewound"), everyone)
    # What someone who has since left had paused is not their substitute's to play.
    swapped = {swap.event["seat"] for swap in swaps}
    draft.keep(
        posts=[seen for seen in desk.posts if seen.step < step],
        held=[held for held in draft.desk.held if held.seat not in swapped],
    )
    await finish(draft)

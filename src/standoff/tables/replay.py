"""The story and the replay of a finished game. Both are read as stored: no move is run again."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from standoff.engine.match import Match
from standoff.engine.model import Result, Seat, Viewer
from standoff.storage.errors import NotFoundError
from standoff.storage.rows import LogRow, without_undone
from standoff.tables import cpu_quota
from standoff.tables.documents import aids_of
from standoff.tables.errors import ConflictError
from standoff.tables.packs import sent_view
from standoff.tables.state import Line
from standoff.tables.table import Table

STORY_LINES = 12


class Revealed(Struct):
    seat: Seat
    name: str
    won: bool
    facts: dict[str, str]


class StoryLine(Line):
    step: int


class Story(Struct):
    reveal: list[Revealed]
    story: list[StoryLine]


class Frame(Struct, kw_only=True):
    step: int
    last: int
    seat: Viewer
    view: Any
    aids: Any
    waiting: list[Seat]
    result: Result | None
    log: list[Line]
    earlier: list[Line]
    """The log of the steps before, if asked for, since some boards draw from it."""
    earlier_counts: list[int]
    """How many of those lines each step has, so that a viewer need ask only once."""


def ended(table: Table) -> tuple[Match, Result]:
    if table.match is None or table.match.result is None:
        raise ConflictError("That would show secrets, so it opens when the game is over.")
    return table.match, table.match.result


async def story(table: Table) -> Story:
    match, result = ended(table)
    groups = match.game.measures.groups(match.state)
    groups = {key: groups[key] for key in match.game.measures.revealed}
    reveal = [
        Revealed(seat, name, seat in result.winners, {key: of[seat] for key, of in groups.items()})
        for seat, name in enumerate(match.names)
    ]
    lines = [
        StoryLine(line.text, line.event, step.number)
        for step in without_undone(await table.store.move_summaries(table.row.id))
        for line in step.log
        if None in line.audience and line.event["kind"] in match.game.events.highlights
    ]
    return Story(reveal, select_highlights(lines))


def select_highlights(lines: list[StoryLine]) -> list[StoryLine]:
    """Rare kinds come first, as a death says more than a wound, and then the latest lines."""
    counts = Counter(line.event["kind"] for line in lines)
    ranked = sorted(range(len(lines)), key=lambda at: (counts[lines[at].event["kind"]], -at))
    return [lines[at] for at in sorted(ranked[:STORY_LINES])]


async def frame(table: Table, step: int, seat: Viewer, earlier: bool) -> Frame:
    ended(table)
    last = table.next_number - 1
    stored = await table.store.move(table.row.id, step) if step <= last else None
    if stored is None:
        raise no_such_step(step, last)
    steps = await table.store.move_summaries(table.row.id) if earlier else []
    before = [one.log for one in steps[:step]]
    return await cpu_quota.to_thread(
        lambda: frame_of(table.match_after(stored), step, last, seat, stored.log, before)
    )


def no_such_step(step: int, last: int) -> NotFoundError:
    return NotFoundError(f"There is no step {step}: steps run 0 to {last}.")


def frame_of(
    match: Match, step: int, last: int, seat: Viewer, log: list[LogRow], earlier: list[list[LogRow]]
) -> Frame:
    before = [_lines(rows, seat) for rows in earlier]
    return Frame(
        step=step,
        last=last,
        seat=seat,
        view=sent_view(match, seat),
        aids=aids_of(match, seat),
        waiting=match.waiting,
        result=match.result,
        log=_lines(log, seat),
        earlier=[line for lines in before for line in lines],
        earlier_counts=[len(lines) for lines in before],
    )


def _lines(rows: Sequence[LogRow], seat: Viewer) -> list[Line]:
    return [Line(row.text, row.event) for row in rows if seat in row.audience]

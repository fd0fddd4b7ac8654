"""Checks the lines of a record that the table wrote, and not the game."""

import re
from collections.abc import Iterator
from itertools import product
from typing import get_args

from standoff.engine.match import Match
from standoff.engine.names import LONGEST_NAME
from standoff.storage.desk_state import PlayMode
from standoff.storage.rows import LogRow
from standoff.tables import log_lines
from standoff.tables.desk import manual_entries
from standoff.tables.log_lines import table_line
from standoff.tables.record.document import Record, Step

_PLACEHOLDER = "\0"


def is_table_line(record: Record, step: Step, before: Match) -> bool:
    """Whether the step's first line is one that a table could write there."""
    line = step.log[0]
    return any(
        (line.text, line.event, set(line.audience)) == (one.text, one.event, set(one.audience))
        for one in _possible_lines(record, step, before)
    )


def _possible_lines(record: Record, step: Step, match: Match) -> Iterator[LogRow]:
    if step.step == 0:
        if moderator := _moderator(record):
            yield table_line(match, log_lines.moderated(moderator, record.fingerprint), "moderated")
    elif step.back_to is not None:
        yield from _undo_lines(record, step, match)
    elif step.seat is None:
        yield from _substitution_lines(record, step, match)
    elif step.bot is not None:
        yield log_lines.timed_out(match, step.seat)
        if moderator := _moderator(record):
            yield log_lines.moved_for(match, step.seat, moderator)


def _moderator(record: Record) -> str | None:
    """Only the first line of a desk's log names them."""
    start, end = log_lines.moderated(_PLACEHOLDER, record.fingerprint).split(_PLACEHOLDER)
    pattern = f"{re.escape(start)}(.{{1,{LONGEST_NAME}}}){re.escape(end)}"
    found = (re.fullmatch(pattern, line.text) for line in record.steps[0].log[:1])
    return next((one[1] for one in found if one), None)


def _undo_lines(record: Record, step: Step, match: Match) -> Iterator[LogRow]:
    assert step.back_to is not None
    undone = record.steps[step.back_to + 1 : step.step]
    if not undone:
        return
    seat = undone[0].seat
    if _moderator(record) is None:
        if seat is not None and all(later.extra for later in undone[1:]):
            yield log_lines.undone(match, seat)
        return
    lines = (line for later in undone for line in later.log[:1])
    swaps = [line.text for line in lines if line.event["kind"] == "substituted"]
    by, was_over = None if seat is None else match.names[seat], match.result is not None
    # A record does not say which steps came in one post, so the count of plays is only bounded.
    for plays, roles in product(range(len(undone)), (False, True)):
        yield table_line(match, log_lines.rewound(by, plays, was_over, roles, swaps), "rewound")


def _substitution_lines(record: Record, step: Step, match: Match) -> Iterator[LogRow]:
    for entry in record.by_hand:
        if (entry.step, entry.what) == (step.step, manual_entries.SUBSTITUTE):
            old, new = manual_entries.swap_in(entry.text)
            seat = match.names.index(old) if old in match.names else None
            for played, plays in product(get_args(PlayMode), repeat=2):
                text = log_lines.substituted(old, new, played, plays)
                yield table_line(match, text, "substituted", seat)

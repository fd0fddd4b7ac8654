"""Plays a record's game again from its key, and compares every step, log line and the end."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from standoff.engine.chance import Chance, KeyedChance, RecordedChance
from standoff.engine.errors import StandoffError
from standoff.engine.match import Match
from standoff.engine.model import Extra
from standoff.engine.wording import quoted
from standoff.storage.rows import LogRow, Person, without_undone
from standoff.tables import seating
from standoff.tables.desk import manual_entries
from standoff.tables.history import keep_extras, renamed
from standoff.tables.pending_change import event_rows
from standoff.tables.record.check_log import is_table_line
from standoff.tables.record.document import FIRST_TURN, ROSTER, Record, Step, final_match

NOT_OVER = "The game is not over when the record ends."


class Difference(NamedTuple):
    step: int
    cause: str


class _MismatchError(StandoffError):
    pass


def first_difference(record: Record) -> Difference | None:
    """Shows that the outcomes were not just listed but used. The record must fit its key."""
    key = KeyedChance(bytes.fromhex(record.key))
    entries: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for entry in record.by_hand:
        entries[entry.step][entry.what] = entry.text
    targets = {step.back_to for step in record.steps}
    kept: dict[int, Match] = {}
    before: Match | None = None
    for step in record.steps:
        chance = RecordedChance(key)
        try:
            if before is None:
                match = _set_up(record, chance, entries.pop(0, {}))
            elif step.back_to is not None:
                match = _rewound(record, step, renamed(kept[step.back_to], before.names))
            else:
                match = before.copy()
                match.state.chance, match.state.log = chance, []
                if step.seat is None:
                    match = _apply_manual_entries(record, step, match, entries.pop(step.step, {}))
                else:
                    _play(step, step.seat, match)
            if chance.outcomes != step.outcomes:
                raise _MismatchError("It uses other chance outcomes than the record lists.")
            _compare_log(record, step, before, match)
        except StandoffError as error:
            return Difference(step.step, str(error))
        if step.step in targets:
            kept[step.step] = match
        before = match
    if entries:
        return Difference(min(entries), "The record lists an entry by hand that was never made.")
    cause = next(_end_differences(record, match, final_match(record, key)), None)
    return None if cause is None else Difference(record.steps[-1].step, cause)


def reworded_kinds(record: Record, reworded: Mapping[str, int]) -> set[str]:
    """The kinds of line whose sentences this release cannot write as the record's did."""
    return {kind for kind, revision in reworded.items() if revision > record.revision}


def _set_up(record: Record, chance: Chance, entries: Mapping[str, str]) -> Match:
    if unknown := entries.keys() - {ROSTER, FIRST_TURN, manual_entries.ROLES}:
        raise _MismatchError(f"No set-up has an entry called {quoted(min(unknown))}.")
    names = [player.name for player in record.players]
    for entry in reversed(record.by_hand):
        if entry.what == manual_entries.SUBSTITUTE:
            names = manual_entries.swapped(names, entry.text, back=True)
    people = [Person(place=at, name=names[at], seat=p.seat) for at, p in enumerate(record.players)]
    opening, turn = entries.get(ROSTER), entries.get(FIRST_TURN)
    given = entries.get(manual_entries.ROLES)
    if opening is None:
        chance.order(seating.SEAT_DRAW, 0, len(people))
    roles = None if given is None else manual_entries.roles_in(given)
    match = seating.first_match(record.game, record.rules, people, chance, opening, turn, roles)
    if sorted((person.seat, person.name) for person in people) != list(enumerate(match.names)):
        raise _MismatchError("The record's players are not the game's.")
    match.state.revision = record.revision
    return match


def _rewound(record: Record, step: Step, match: Match) -> Match:
    assert step.back_to is not None
    since = record.steps[step.back_to + 1 : step.step]
    keep_extras(match, ((later.seat, later.move) for later in since if later.extra))
    match.state.log = []
    return match


def _apply_manual_entries(
    record: Record, step: Step, match: Match, entries: Mapping[str, str]
) -> Match:
    if not entries:
        raise _MismatchError("It is nobody's move, and nothing was entered by hand.")
    log = [line for one in without_undone(record.steps[: step.step]) for line in one.log]
    return manual_entries.apply_entries(match, log, entries)


def _play(step: Step, seat: int, match: Match) -> None:
    try:
        move = match.read(seat, step.move or "")
        match.play(seat, move)
    except StandoffError as error:
        raise _MismatchError(f"The move {quoted(step.move or '')} is refused: {error}") from None
    if step.extra != isinstance(move, Extra):
        raise _MismatchError("It takes a move for a private setting, or a setting for a move.")


def _compare_log(record: Record, step: Step, before: Match | None, match: Match) -> None:
    theirs = list(step.log)
    if theirs and is_table_line(record, step, before or match):
        del theirs[0]
    elif step.back_to is not None:
        raise _MismatchError("Its log does not tell truly what was taken back.")
    is_older = record.revision < match.game.revision
    reworded = reworded_kinds(record, match.game.events.reworded)
    for line in event_rows(match):
        is_reworded = line.event["kind"] in reworded
        if theirs and _same(theirs[0], line, is_older, is_reworded):
            del theirs[0]
        elif not is_reworded or (theirs and theirs[0].event.get("kind") == line.event["kind"]):
            found = quoted(theirs[0].text) if theirs else "nothing"
            raise _MismatchError(
                f"Its log has {found}, which does not match the game's: {line.text}"
            )
    if theirs:
        raise _MismatchError(f"Its log has {quoted(theirs[0].text)}, which did not happen.")


def _same(theirs: LogRow, ours: LogRow, is_older: bool, is_reworded: bool) -> bool:
    event = msgspec.json.decode(msgspec.json.encode(ours.event))
    return (
        (is_reworded or theirs.text == ours.text)
        and theirs.event.get("kind") == event["kind"]
        and theirs.event == (within(theirs.event, event) if is_older else event)
        and set(theirs.audience) == set(ours.audience)
    )


def within(old: Any, new: Any) -> Any:
    """`new` without the keys that a later release added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(old[key], new[key]) for key in new if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def _end_differences(record: Record, match: Match, final: Match) -> Iterator[str]:
    # Compared as data, since an editor may have sorted the keys.
    ours, theirs = (msgspec.json.decode(end.save()) for end in (match, final))
    if record.revision < match.game.revision:
        for end in ours, theirs:
            end["position"] = within(record.final["position"], end["position"])
    if differing := [key for key in ours if ours[key] != theirs[key]]:
        yield f"The moves lead to another end than the record's: see final.{differing[0]}."
    if match.result is None:
        yield NOT_OVER

"""Checks the record of a game against its shuffle key."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from standoff.engine import saving
from standoff.engine.chance import Chance, KeyedChance, Outcome, RecordedChance
from standoff.engine.errors import StandoffError
from standoff.engine.match import Match
from standoff.engine.words import counted, quoted
from standoff.games import find_game
from standoff.server import seating
from standoff.server.desk import by_hand
from standoff.server.history import keep_extras, renamed
from standoff.server.record import FIRST_TURN, ROSTER, Record, Step, fingerprint
from standoff.server.schema import Person, standing


def faults(record: Record, seen: str | None = None) -> list[str]:
    """What does not fit the key. `seen` is the start of the fingerprint that was first shown."""
    key = bytes.fromhex(record.key)
    chance, found = KeyedChance(key), []
    if fingerprint(key) != record.fingerprint:
        found.append("The key does not match the record's fingerprint.")
    if seen is not None and not fingerprint(key).startswith(seen):
        found.append("The key does not match the fingerprint that you gave.")
    if broken := next(_breaks(record.steps), None):
        return [*found, broken]
    for step in record.steps:
        found += [
            f"Step {step.step}: {_named(outcome)} is not what the key gives."
            for outcome in step.outcomes
            if not _is_true(outcome, chance)
        ]
    return [*found, *_miscounts(record, _final(record, chance)), *_wrong_set_up(record, chance)]


def _final(record: Record, chance: Chance) -> Match:
    return Match(*saving.load(msgspec.json.encode(record.final), find_game, chance))


def _named(outcome: Outcome) -> str:
    return f"outcome {outcome.count} of {quoted(outcome.purpose)}"


def _breaks(steps: list[Step]) -> Iterator[str]:
    for number, step in enumerate(steps):
        if step.step != number:
            yield f"Step {step.step} stands where step {number} should."
        if step.back_to is not None and not 0 <= step.back_to < number:
            yield f"Step {number} goes back to step {step.back_to}, which is not before it."


def _is_true(outcome: Outcome, chance: Chance) -> bool:
    purpose, count, bound = outcome.purpose, outcome.count, outcome.bound
    if isinstance(outcome.value, list):
        return len(outcome.value) == bound and outcome.value == chance.order(purpose, count, bound)
    return bound > 0 and outcome.value == chance.below(purpose, count, bound)


def _miscounts(record: Record, final: Match) -> Iterator[str]:
    """Each purpose counts 0, 1, 2 and so on, or someone could pick among the key's outcomes."""
    after: list[Counter[str]] = []
    for step in record.steps:
        earlier = step.step - 1 if step.back_to is None else step.back_to
        counts = after[earlier].copy() if after else Counter()
        for outcome in step.outcomes:
            due = counts[outcome.purpose]
            if outcome.count < due:
                yield f"Step {step.step}: {_named(outcome)} is used a second time."
            elif outcome.count > due:
                yield f"Step {step.step}: before {_named(outcome)}, outcome {due} is missing."
            counts[outcome.purpose] = max(due, outcome.count + 1)
        after.append(counts)
    rolls = final.state.rolls
    for purpose in sorted({*rolls, *after[-1]}):
        # The set-up also has draws, such as the one for seats, that the game does not count.
        used, listed = rolls.get(purpose, after[0][purpose]), after[-1][purpose]
        if used != listed:
            yield (
                f"The game used {counted(used, 'outcome')} of {quoted(purpose)}, "
                f"and the record has {listed}."
            )


def _entered(record: Record, what: str) -> str | None:
    return next((entry.text for entry in record.by_hand if entry.what == what), None)


def _wrong_set_up(record: Record, chance: Chance) -> Iterator[str]:
    """The draws that the game's own counts do not cover."""
    outcomes = record.steps[0].outcomes
    if _entered(record, ROSTER) is None:
        size = len(record.players)
        drawn = Outcome(seating.SEAT_DRAW, 0, size, [player.seat for player in record.players])
        if drawn not in outcomes or not _is_true(drawn, chance):
            yield "The players do not sit where the key's draw puts them."
    elif not any(outcome.purpose == "posted roles" for outcome in outcomes):
        yield "Step 0: the deal of the roles is missing."


def first_difference(record: Record) -> int | None:
    """Plays the game again under today's rules, and gives the first step that goes otherwise.

    This shows that the outcomes were not just listed but used. It needs a record with no faults.
    """
    key = KeyedChance(bytes.fromhex(record.key))
    targets = {step.back_to for step in record.steps}
    kept: dict[int, Match] = {}
    for step in record.steps:
        chance = RecordedChance(key)
        try:
            if step.step == 0:
                match = _set_up(record, chance)
            elif step.back_to is not None:
                match = renamed(kept[step.back_to], match.names)
                since = record.steps[step.back_to + 1 : step.step]
                keep_extras(match, ((later.seat, later.move) for later in since if later.extra))
            elif step.seat is not None:
                match.state.chance = chance
                match.play(step.seat, step.move or "")
            elif entries := {e.what: e.text for e in record.by_hand if e.step == step.step}:
                match.state.chance = chance
                log = [line for one in standing(record.steps[: step.step]) for line in one.log]
                match = by_hand.applied(match, log, entries)
        except StandoffError:
            return step.step
        if chance.outcomes != step.outcomes:
            return step.step
        if step.step in targets:
            kept[step.step] = match.copy()
    # Compared as data, since an editor may have sorted the keys.
    ours, theirs = (msgspec.json.decode(end.save()) for end in (match, _final(record, key)))
    return None if ours == theirs else record.steps[-1].step


def _set_up(record: Record, chance: Chance) -> Match:
    names = [player.name for player in record.players]
    for entry in reversed(record.by_hand):
        if entry.what == by_hand.SUBSTITUTE:
            names = by_hand.swapped(names, entry.text, back=True)
    people = [Person(place=at, name=names[at], seat=p.seat) for at, p in enumerate(record.players)]
    opening, turn = _entered(record, ROSTER), _entered(record, FIRST_TURN)
    if opening is None:
        chance.order(seating.SEAT_DRAW, 0, len(people))
    given = _entered(record, by_hand.ROLES)
    roles = None if given is None else by_hand.roles_in(given)
    return seating.first_match(record.game, record.rules, people, chance, opening, turn, roles)

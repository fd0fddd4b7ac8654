"""Checks the record of a game against its shuffle key."""

from collections import Counter
from collections.abc import Iterator

from standoff.engine.chance import Chance, KeyedChance, Outcome
from standoff.engine.errors import SaveError
from standoff.engine.match import Match
from standoff.engine.wording import pluralize, quoted
from standoff.tables import seating
from standoff.tables.record.document import ROSTER, Record, Step, final_match
from standoff.tables.tokens import fingerprint


def faults(record: Record, seen: str | None = None) -> list[str]:
    """What does not fit the key. `seen` is the start of the fingerprint that was first shown."""
    key = bytes.fromhex(record.key)
    chance, found = KeyedChance(key), []
    if fingerprint(key) != record.fingerprint:
        found.append("The key does not match the record's fingerprint.")
    if seen is not None and not fingerprint(key).startswith(seen):
        found.append("The key does not match the fingerprint that you gave.")
    if broken := next(_order_faults(record.steps), None):
        return [*found, broken]
    for step in record.steps:
        found += [
            f"Step {step.step}: {_describe(outcome)} is not what the key gives."
            for outcome in step.outcomes
            if not _matches_key(outcome, chance)
        ]
    try:
        final = final_match(record, chance)
    except SaveError as error:
        return [*found, f"No game ends as the record's does. {error}"]
    return [*found, *_count_faults(record, final), *_set_up_faults(record, chance)]


def _describe(outcome: Outcome) -> str:
    return f"outcome {outcome.count} of {quoted(outcome.purpose)}"


def _order_faults(steps: list[Step]) -> Iterator[str]:
    for number, step in enumerate(steps):
        if step.step != number:
            yield f"Step {step.step} stands where step {number} should."
        if step.back_to is not None and not 0 <= step.back_to < number:
            yield f"Step {number} goes back to step {step.back_to}, which is not before it."


def _matches_key(outcome: Outcome, chance: Chance) -> bool:
    purpose, count, bound = outcome.purpose, outcome.count, outcome.bound
    if isinstance(outcome.value, list):
        return len(outcome.value) == bound and outcome.value == chance.order(purpose, count, bound)
    return bound > 0 and outcome.value == chance.below(purpose, count, bound)


def _count_faults(record: Record, final: Match) -> Iterator[str]:
    """Each purpose counts 0, 1, 2 and so on, or someone could pick among the key's outcomes."""
    after: list[Counter[str]] = []
    for step in record.steps:
        earlier = step.step - 1 if step.back_to is None else step.back_to
        counts = after[earlier].copy() if after else Counter()
        for outcome in step.outcomes:
            due = counts[outcome.purpose]
            if outcome.count < due:
                yield f"Step {step.step}: {_describe(outcome)} is used a second time."
            elif outcome.count > due:
                yield f"Step {step.step}: before {_describe(outcome)}, outcome {due} is missing."
            counts[outcome.purpose] = max(due, outcome.count + 1)
        after.append(counts)
    rolls = final.state.rolls
    for purpose in sorted({*rolls, *after[-1]}):
        # The set-up also has draws, such as the one for seats, that the game does not count.
        used, listed = rolls.get(purpose, after[0][purpose]), after[-1][purpose]
        if used != listed:
            yield (
                f"The game used {pluralize(used, 'outcome')} of {quoted(purpose)}, "
                f"and the record has {listed}."
            )


def _set_up_faults(record: Record, chance: Chance) -> Iterator[str]:
    """The draws that the game's own counts do not cover."""
    outcomes = record.steps[0].outcomes
    if all(entry.what != ROSTER for entry in record.by_hand):
        size = len(record.players)
        drawn = Outcome(seating.SEAT_DRAW, 0, size, [player.seat for player in record.players])
        if drawn not in outcomes or not _matches_key(drawn, chance):
            yield "The players do not sit where the key's draw puts them."
    elif not any(outcome.purpose == "posted roles" for outcome in outcomes):
        yield "Step 0: the deal of the roles is missing."

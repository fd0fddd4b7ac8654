"""A moderator's entries. The desk applies them and `verify` applies them again, both from here."""

from collections.abc import Mapping, Sequence

from standoff.engine.errors import SaveError
from standoff.engine.match import Match
from standoff.engine.words import quoted
from standoff.forum.bang.corrections import correct, reshuffle
from standoff.forum.log import Log
from standoff.server.desk.books import Entry
from standoff.server.history import renamed

ROLES = "roles"
RESHUFFLE = "reshuffle"
CORRECTION = "correction"
TURN = "turn"
SUBSTITUTE = "substitute"

_OUT, _IN = "Out: ", "\nIn: "


def roles_entry(roles: Sequence[tuple[str, str]]) -> Entry:
    return Entry(ROLES, "\n".join(f"{name}: {role}" for name, role in roles))


def roles_in(text: str) -> list[tuple[str, str]]:
    return [line.rpartition(": ")[::2] for line in text.split("\n") if line]


def substitute_entry(old: str, new: str) -> Entry:
    return Entry(SUBSTITUTE, f"{_OUT}{old}{_IN}{new}")


def swapped(names: Sequence[str], text: str, *, back: bool = False) -> list[str]:
    old, _, new = text.removeprefix(_OUT).partition(_IN)
    old, new = (new, old) if back else (old, new)
    return [new if name == old else name for name in names]


def applied(match: Match, log: Log, entries: Mapping[str, str]) -> Match:
    """The match after one step's entries, with what they tell as its last events."""
    if SUBSTITUTE in entries:
        return renamed(match, swapped(match.names, entries[SUBSTITUTE]))
    if RESHUFFLE in entries:
        return reshuffle(match, log, entries[RESHUFFLE]).match
    if CORRECTION in entries:
        return correct(match, log, entries[CORRECTION], entries.get(TURN)).match
    raise SaveError(f"This release knows no entry called {quoted(', '.join(entries))}.")

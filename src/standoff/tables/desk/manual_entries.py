"""A moderator's manual changes to a game. The desk applies them, and `verify` replays them."""

from collections.abc import Iterable, Mapping, Sequence

from standoff.engine.errors import SaveError
from standoff.engine.match import Match
from standoff.engine.wording import quoted
from standoff.forum.log import Log
from standoff.forum.rosters import rosters_of
from standoff.storage.desk_state import ManualEntry
from standoff.tables.history import renamed

ROLES = "roles"
RESHUFFLE = "reshuffle"
CORRECTION = "correction"
FACE_DOWN = "correction, with the deck face down"
"""Under the plain name, a hidden deck is left as it is."""
NEW_ROLES = "corrected roles"
TURN = "turn"
SUBSTITUTE = "substitute"
STOP = "the desk is full"

_OUT, _IN = "Out: ", "\nIn: "


def roles_text(roles: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"{name}: {role}" for name, role in roles)


def roles_in(text: str) -> list[tuple[str, str]]:
    return [line.rpartition(": ")[::2] for line in text.split("\n") if line]


def substitute_entry(old: str, new: str) -> ManualEntry:
    return ManualEntry(SUBSTITUTE, f"{_OUT}{old}{_IN}{new}")


def swap_in(text: str) -> tuple[str, str]:
    """Who went out, and who came in."""
    return text.removeprefix(_OUT).partition(_IN)[::2]


def swapped(names: Sequence[str], text: str, *, back: bool = False) -> list[str]:
    old, new = swap_in(text)
    old, new = (new, old) if back else (old, new)
    return [new if name == old else name for name in names]


def stopped(match: Match) -> Match:
    """The game, unfinished, as if it had reached its cap."""
    after = match.copy()
    after.state.log, after.state.cap = [], after.state.decisions
    after.state.settle()
    return after


def apply_entries(match: Match, log: Log, entries: Mapping[str, str]) -> Match:
    """The match after one step's entries, with what they tell as its last events."""
    if SUBSTITUTE in entries:
        return renamed(match, swapped(match.names, entries[SUBSTITUTE]))
    if STOP in entries:
        return stopped(match)
    if RESHUFFLE in entries:
        return rosters_of(match.game, to_correct=True).reshuffle(match, log, entries[RESHUFFLE])
    if (text := entries.get(FACE_DOWN, entries.get(CORRECTION))) is not None:
        turn, roles = entries.get(TURN), roles_in(entries.get(NEW_ROLES, ""))
        rosters = rosters_of(match.game, to_correct=True)
        return rosters.correct(match, log, text, turn, roles, FACE_DOWN in entries)
    raise SaveError(f"This release knows no entry called {quoted(', '.join(entries))}.")

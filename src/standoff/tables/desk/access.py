"""Shared by the desk's requests: authorization, looking up a seat, and previews."""

from copy import copy
from hashlib import blake2b

import msgspec
from msgspec import Struct

from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.names import find_seat
from standoff.engine.wording import comparison_key
from standoff.forum.records import Note
from standoff.storage.desk_state import Desk, PlayMode
from standoff.storage.errors import NotFoundError
from standoff.storage.rows import Person
from standoff.tables.callers import Caller
from standoff.tables.errors import PAUSED, ConflictError
from standoff.tables.table import Table


class Preview(Struct, kw_only=True):
    """What a post, a correction or a deck list would do."""

    author: str | None = None
    notes: list[Note] = []
    happens: list[str] = []
    remarks: list[str] = []
    refused: bool = False
    sure: bool = True
    doubts: list[Note] = []
    """The words that keep a post's reading from being sure."""
    answer: list[str] = []
    """For the author of a refused or doubtful post: in the thread, unless `answer_is_private`."""
    answer_is_private: bool = False
    repeat: bool = False
    stamp: str | None = None
    """What to send back as `confirm`. None if there is nothing to apply."""
    applied: bool = False


def desk_of(table: Table) -> tuple[Desk, Match]:
    if table.row.desk is None or table.match is None:
        raise NotFoundError("This table has no moderator's desk.")
    return table.row.desk, table.match


def require_moderator(table: Table, caller: Caller) -> tuple[Desk, Match]:
    found = desk_of(table)
    if not caller.is_host:
        raise caller.refused("Only this table's moderator can use its desk.")
    return found


def require_unpaused(table: Table) -> None:
    if table.row.paused_at is not None:
        raise ConflictError(PAUSED)


def snapshot(table: Table) -> Table:
    """A copy for a worker thread to read. The match is copied too, since it caches options."""
    frozen = copy(table)
    frozen.summaries, frozen.match = table.summaries.copy(), table.match and table.match.copy()
    return frozen


def resolve_seat(table: Table, text: str) -> Seat:
    """By name, nickname, seat number, or the start of a name."""
    desk, match = desk_of(table)
    if text.casefold() not in map(str.casefold, match.names):
        for nickname, seat in desk.nicknames.items():
            if comparison_key(nickname) == comparison_key(text) != "":
                return seat
    return find_seat(text, match.names)


def plays(person: Person) -> PlayMode:
    return "bot" if person.bot else "post" if person.by_post else "browser"


def stamp(table: Table, *plan: object) -> str:
    """A hash of a planned change and the current step. Confirming must send it back."""
    data = msgspec.json.encode([table.row.id, table.next_number, *plan])
    return blake2b(data, digest_size=12).hexdigest()


def check_stamp(given: str, fresh: str) -> None:
    if given != fresh:
        raise ConflictError(
            "The table has changed since that preview, so nothing was applied. Look at it again."
        )

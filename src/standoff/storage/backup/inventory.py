"""Lists and finds the tables in a database, and detects corrupt ones, without a server."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal

import sqlalchemy as sa
from msgspec import Struct

from standoff.engine.errors import SaveError, SetupError
from standoff.engine.match import Match
from standoff.engine.wording import quoted
from standoff.registry import GAMES
from standoff.storage import reads
from standoff.storage.backup import raw_rows
from standoff.storage.backup.copies import read_current
from standoff.storage.corruption import decode_table
from standoff.storage.database import Location, cause_of, display_name, explain_errors
from standoff.storage.errors import NotFoundError
from standoff.storage.join_codes import read_code
from standoff.storage.reads import StoredTable
from standoff.storage.schema import TABLES

Status = Literal["lobby", "playing", "over", "damaged", "no game"]
"""The last is for a table whose game is not installed. It plays on once that is."""


class TableInfo(Struct, frozen=True, kw_only=True):
    """Of a damaged table, only the id is sure to be known."""

    id: str
    status: Status
    game: str | None = None
    code: str | None = None
    number: int | None = None
    moderator: str | None = None
    names: list[str] = []
    steps: int = 0
    changed_at: float | None = None


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """Turns any corruption in a table's rows into a SaveError."""
    try:
        yield
    except sa.exc.DBAPIError as error:
        if not raw_rows.is_corruption(error):
            raise
        raise SaveError(f"{what} cannot be read: {cause_of(error)}.") from None
    except Exception as error:
        raise SaveError(f"{what} cannot be read: {error}") from None


def load_checked(db: sa.Connection, table_id: str) -> tuple[StoredTable, Match | None]:
    """Loads a table as a server does, so it raises where a server would refuse."""
    if (stored := reads.load(db, table_id, 0)) is None:
        raise LookupError("it has gone.")
    return stored, decode_table(stored).match


def describe(db: sa.Connection, table_id: str) -> TableInfo:
    try:
        with decoding(table_id), raw_rows.savepoint(db):
            game = db.scalar(sa.select(TABLES.c.game).filter_by(id=table_id))
            if isinstance(game, str) and game not in GAMES:
                return TableInfo(id=table_id, status="no game", game=game)
            stored, match = load_checked(db, table_id)
    except SaveError:
        return TableInfo(id=table_id, status="damaged")
    row, people, head = stored.row, stored.people, stored.head
    return TableInfo(
        id=row.id,
        status="lobby" if match is None else "over" if match.result else "playing",
        game=row.game,
        code=row.code,
        number=row.number,
        moderator=row.desk.moderator if row.desk else None,
        names=[person.name for person in people if person.bot is None],
        steps=head.number if head else 0,
        changed_at=row.changed_at,
    )


def list_tables(location: Location) -> list[TableInfo]:
    with explain_errors(f"Cannot read {display_name(location)}"), read_current(location) as db:
        return [describe(db, table_id) for table_id in raw_rows.ids(db)]


def damaged(db: sa.Connection, table_ids: list[str]) -> list[str]:
    return [table_id for table_id in table_ids if describe(db, table_id).status == "damaged"]


def find_table(db: sa.Connection, text: str) -> str:
    """By its id, or the newest with that join code."""
    typed = text.strip().lower()
    by_id = sa.select(TABLES.c.id).filter_by(id=typed)
    if typed.isascii() and typed.isalnum() and db.scalar(by_id):
        return typed
    with suppress(NotFoundError):
        if found := reads.newest_with(db, read_code(text)):
            return found
    raise SetupError(f"No table here has the id or code {quoted(text)}. See `standoff tables`.")

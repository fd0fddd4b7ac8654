"""What a database holds, told without a server."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import sqlalchemy as sa
from msgspec import Struct

from standoff.engine.errors import SaveError, SetupError
from standoff.engine.match import Match
from standoff.engine.words import quoted
from standoff.storage import reads
from standoff.storage.backup.raw_rows import despite_damage, is_damage
from standoff.storage.corruption import opened
from standoff.storage.database import cause_of
from standoff.storage.errors import NotFoundError
from standoff.storage.join_codes import read_code
from standoff.storage.reads import StoredTable
from standoff.storage.schema import TABLES, Person, TableRow

Status = Literal["lobby", "playing", "over", "damaged"]


class Entry(Struct, frozen=True, kw_only=True):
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
    """Turns every kind of damage in a table's rows into one error."""
    try:
        yield
    except sa.exc.DBAPIError as error:
        if not is_damage(error):
            raise
        raise SaveError(f"{what} cannot be read: {cause_of(error)}.") from None
    except Exception as error:
        raise SaveError(f"{what} cannot be read: {error}") from None


def outline(db: sa.Connection, table_id: str) -> tuple[TableRow, list[Person]]:
    if (found := reads.outline(db, table_id)) is None:
        raise LookupError("it has gone.")
    return found


def as_served(db: sa.Connection, table_id: str) -> tuple[StoredTable, Match | None]:
    """Reads and opens all that a server does, so it raises where a server would refuse."""
    if (stored := reads.whole(db, table_id, 0)) is None:
        raise LookupError("it has gone.")
    return stored, opened(stored).match


def entry(db: sa.Connection, table_id: str) -> Entry:
    try:
        with decoding(table_id), despite_damage(db):
            stored, match = as_served(db, table_id)
    except SaveError:
        return Entry(id=table_id, status="damaged")
    row, people, head = stored.row, stored.people, stored.head
    return Entry(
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


def damaged(db: sa.Connection, table_ids: list[str]) -> list[str]:
    return [table_id for table_id in table_ids if entry(db, table_id).status == "damaged"]


def holds(db: sa.Connection, table_id: str) -> bool:
    return db.scalar(sa.select(TABLES.c.id).filter_by(id=table_id)) is not None


def table_meant(db: sa.Connection, text: str) -> str:
    """By its id, or the newest with that join code."""
    typed = text.strip().lower()
    if typed.isascii() and typed.isalnum() and holds(db, typed):
        return typed
    try:
        night = sa.select(TABLES.c.id).filter_by(code=read_code(text))
    except NotFoundError:
        pass
    else:
        if found := db.scalar(night.order_by(TABLES.c.number.desc()).limit(1)):
            return str(found)
    raise SetupError(f"No table here has the id or code {quoted(text)}. See `standoff tables`.")

"""The queries that read tables, and their result types."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import msgspec
import sqlalchemy as sa

from standoff.storage.rows import ChatRow, LogRow, MoveRow, MoveSummary, Person, TableRow
from standoff.storage.schema import CHAT, MOVES, PEOPLE, TABLES

T = TypeVar("T")

RECENT_CHAT = 100


class TableVersion(NamedTuple):
    """For optimistic locking: two copies of a table are equal if these are."""

    version: int
    edition: str


VERSIONS = sa.select(TABLES.c.id, TABLES.c.version, TABLES.c.edition)


def version_of(row: TableRow) -> TableVersion:
    return TableVersion(row.version, row.edition)


@dataclass(frozen=True)
class StoredTable:
    row: TableRow
    people: Sequence[Person]
    head: MoveRow | None = None
    """The newest row."""
    last_move: MoveRow | None = None
    """The newest row that is not an extra, and `before` is the one before that."""
    before: MoveRow | None = None
    chat: Sequence[ChatRow] = ()
    log: Sequence[LogRow] = ()
    """From the step that was asked for, as is `summaries`."""
    summaries: Sequence[MoveSummary] = ()
    """For a desk only."""


def load(db: sa.Connection, table_id: str, since: int) -> StoredTable | None:
    if (found := outline(db, table_id)) is None:
        return None
    row, people = found
    moves = MOVES.select().filter_by(table_id=table_id)
    newest = moves.order_by(MOVES.c.number.desc())
    no_extra = MOVES.c.seat.is_(None) | MOVES.c.prompt.is_not(None)
    last = first(db, newest.where(no_extra), MoveRow)
    logs = moves.with_only_columns(MOVES.c.log).where(MOVES.c.number >= since)
    lines = msgspec.convert(list(db.scalars(logs.order_by(MOVES.c.number))), list[list[LogRow]])
    chat = CHAT.select().filter_by(table_id=table_id).order_by(CHAT.c.number.desc())
    return StoredTable(
        row,
        people,
        head=first(db, newest, MoveRow),
        last_move=last,
        before=last and first(db, moves.filter_by(number=last.number - 1), MoveRow),
        chat=structs(db, chat.limit(RECENT_CHAT), ChatRow)[::-1],
        log=[line for step in lines for line in step],
        summaries=() if row.desk is None else summaries(db, table_id, since),
    )


def outline(db: sa.Connection, table_id: str) -> tuple[TableRow, list[Person]] | None:
    row = first(db, TABLES.select().filter_by(id=table_id), TableRow)
    people = PEOPLE.select().filter_by(table_id=table_id).order_by(PEOPLE.c.place)
    return None if row is None else (row, structs(db, people, Person))


def summaries(
    db: sa.Connection, table_id: str, since: int, limit: int | None = None
) -> list[MoveSummary]:
    query = (
        sa.select(*(MOVES.c[name] for name in MoveSummary.__struct_fields__))
        .where(MOVES.c.table_id == table_id, MOVES.c.number >= since)
        .order_by(MOVES.c.number)
        .limit(limit)
    )
    return structs(db, query, MoveSummary)


def versions(
    db: sa.Connection, query: sa.Executable, **parameters: object
) -> dict[str, TableVersion]:
    return {
        table_id: TableVersion(*version) for table_id, *version in db.execute(query, parameters)
    }


def newest_with(db: sa.Connection, code: str) -> str | None:
    query = sa.select(TABLES.c.id).filter_by(code=code).order_by(TABLES.c.number.desc())
    return db.scalars(query.limit(1)).first()


def first(db: sa.Connection, query: sa.Select[Any], kind: type[T]) -> T | None:
    return next(iter(structs(db, query.limit(1), kind)), None)


def structs(db: sa.Connection, query: sa.Select[Any], kind: type[T]) -> list[T]:
    # JSON has no numbers as keys, so the seats in `deadlines` come back as text.
    with db.execute(query) as found:
        return [msgspec.convert(row, kind, from_attributes=True, str_keys=True) for row in found]

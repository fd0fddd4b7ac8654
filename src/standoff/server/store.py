"""Reads and writes tables. A write has reached the disk when its call returns."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa

from standoff.engine.records import Seat
from standoff.server.database import writing
from standoff.server.errors import OvertakenError, StoreError
from standoff.server.schema import (
    CHAT,
    MOVES,
    PEOPLE,
    TABLES,
    ChatRow,
    LogRow,
    MoveNote,
    MoveRow,
    Person,
    TableRow,
)

T = TypeVar("T")

logger = logging.getLogger(__name__)


RECENT_CHAT = 100


@dataclass(frozen=True)
class StoredTable:
    row: TableRow
    people: Sequence[Person]
    head: MoveRow | None = None
    """The newest row."""
    last_move: MoveRow | None = None
    """The newest row that is not an extra, and `before` is the one before that."""
    before: MoveRow | None = None
    log: Sequence[LogRow] = ()
    chat: Sequence[ChatRow] = ()
    notes: Sequence[MoveNote] = ()
    """Every step, for a desk only."""


@dataclass(frozen=True)
class Change:
    """What one transaction does to a table. `people` replaces all who were there."""

    row: TableRow
    was: TableRow | None = None
    """None for a new table."""
    people: Sequence[Person] | None = None
    moves: Sequence[MoveRow] = ()
    chat: ChatRow | None = None


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        # SQLite has one writer anyway, and the event loop must not wait for the disk.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()

    async def save(self, *changes: Change) -> None:
        def write(db: sa.Connection) -> None:
            for change in changes:
                _write(db, change)

        await self._transact(write)

    async def load(self, table_id: str) -> StoredTable | None:
        def read(db: sa.Connection) -> StoredTable | None:
            if (outline := _outline(db, table_id)) is None:
                return None
            moves = MOVES.select().filter_by(table_id=table_id)
            newest = moves.order_by(MOVES.c.number.desc())
            no_extra = MOVES.c.seat.is_(None) | MOVES.c.prompt.is_not(None)
            last = _first(db, newest.where(no_extra), MoveRow)
            logs = db.scalars(moves.with_only_columns(MOVES.c.log).order_by(MOVES.c.number))
            chat = CHAT.select().filter_by(table_id=table_id).order_by(CHAT.c.number.desc())
            return StoredTable(
                *outline,
                head=_first(db, newest, MoveRow),
                last_move=last,
                before=last and _first(db, moves.filter_by(number=last.number - 1), MoveRow),
                log=msgspec.convert([line for lines in logs for line in lines], list[LogRow]),
                chat=_rows(db, chat.limit(RECENT_CHAT), ChatRow)[::-1],
                notes=() if outline[0].desk is None else _notes(db, table_id, 0),
            )

        return await self._transact(read)

    async def outline(self, table_id: str) -> tuple[TableRow, list[Person]] | None:
        """A table without its game, which is much less to read."""
        return await self._transact(lambda db: _outline(db, table_id))

    async def move(self, table_id: str, number: int) -> MoveRow | None:
        query = MOVES.select().filter_by(table_id=table_id, number=number)
        return await self._transact(lambda db: _first(db, query, MoveRow))

    async def notes(self, table_id: str, first: int = 0) -> list[MoveNote]:
        return await self._transact(lambda db: _notes(db, table_id, first))

    async def desk_versions(self, table_id: str | None = None) -> dict[str, int]:
        query = sa.select(TABLES.c.id, TABLES.c.version).where(TABLES.c.desk.is_not(None))
        query = query if table_id is None else query.filter_by(id=table_id)
        return await self._transact(lambda db: {one.id: one.version for one in db.execute(query)})

    async def newest_with(self, code: str) -> str | None:
        query = sa.select(TABLES.c.id).filter_by(code=code).order_by(TABLES.c.number.desc())
        return await self._transact(lambda db: db.scalars(query.limit(1)).first())

    async def answer_to(self, table_id: str, seat: Seat, prompt: int) -> MoveRow | None:
        query = MOVES.select().filter_by(table_id=table_id, seat=seat, prompt=prompt)
        return await self._transact(lambda db: _first(db, query, MoveRow))

    async def tables_with_a_bot_due(self) -> list[str]:
        query = sa.select(TABLES.c.id).where(TABLES.c.bot_due)
        return await self._transact(lambda db: list(db.scalars(query)))

    async def _transact(self, work: Callable[[sa.Connection], T]) -> T:
        def run() -> T:
            with writing(self._engine) as db:
                return work(db)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)
        except sa.exc.DBAPIError as error:
            # Only the driver's words: SQLAlchemy's would quote the row, secrets and all.
            logger.error("The database failed: %s", error.orig)
            raise StoreError(f"The server's database failed ({error.orig}). Try again.") from None


def _columns(row: msgspec.Struct) -> dict[str, Any]:
    columns: dict[str, Any] = msgspec.to_builtins(row, builtin_types=(bytes,))
    return columns


def _rows(db: sa.Connection, query: sa.Select[Any], kind: type[T]) -> list[T]:
    # JSON has no numbers as keys, so the seats in `deadlines` come back as text.
    return [
        msgspec.convert(row, kind, from_attributes=True, str_keys=True) for row in db.execute(query)
    ]


def _first(db: sa.Connection, query: sa.Select[Any], kind: type[T]) -> T | None:
    return next(iter(_rows(db, query.limit(1), kind)), None)


def _notes(db: sa.Connection, table_id: str, first: int) -> list[MoveNote]:
    query = (
        sa.select(*(MOVES.c[name] for name in MoveNote.__struct_fields__))
        .where(MOVES.c.table_id == table_id, MOVES.c.number >= first)
        .order_by(MOVES.c.number)
    )
    return _rows(db, query, MoveNote)


def _outline(db: sa.Connection, table_id: str) -> tuple[TableRow, list[Person]] | None:
    row = _first(db, TABLES.select().filter_by(id=table_id), TableRow)
    people = PEOPLE.select().filter_by(table_id=table_id).order_by(PEOPLE.c.place)
    return None if row is None else (row, _rows(db, people, Person))


def _write(db: sa.Connection, change: Change) -> None:
    row, was = change.row, change.was
    if was is None:
        db.execute(TABLES.insert(), _columns(row) | {"changed_at": row.made_at})
    else:
        changed = {
            name: msgspec.to_builtins(getattr(row, name), builtin_types=(bytes,))
            for name in row.__struct_fields__
            if getattr(row, name) != getattr(was, name)
        }
        # It comes first, so SQLite waits its turn for the lock rather than fail.
        update = (
            TABLES.update()
            .filter_by(id=row.id, version=was.version, edition=was.edition)
            .values(changed)
        )
        if not db.execute(update).rowcount:
            raise OvertakenError("The table was changed from elsewhere just then. Try again.")
    if change.people is not None:
        db.execute(PEOPLE.delete().filter_by(table_id=row.id))
    added = [(PEOPLE, person) for person in change.people or ()]
    for table, item in [*added, *((MOVES, move) for move in change.moves), (CHAT, change.chat)]:
        if item is not None:
            db.execute(table.insert(), {"table_id": row.id, **_columns(item)})

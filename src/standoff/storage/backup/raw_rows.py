"""Copies and deletes a game table's rows without decoding them, so corrupt ones work too."""

import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
import sqlalchemy as sa

from standoff.engine.model import Seat
from standoff.storage.database import is_invalid_utf8
from standoff.storage.schema import HEARTBEAT, METADATA, MOVES, TABLES

BATCH = 500
_LOWEST = -(2**63)
"""A corrupt move may have a number below 0."""

_BY_ID = TABLES.c.id == sa.bindparam("key")
_UPDATE = TABLES.update().where(_BY_ID)
_CLOCKS = sa.select(
    TABLES.c.id, TABLES.c.clock, TABLES.c.due_at, sa.cast(TABLES.c.deadlines, sa.Text)
).where(TABLES.c.clock.is_not(None), TABLES.c.paused_at.is_(None))


class _JsonText(sa.types.UserDefinedType[str]):
    """JSON that is copied as text, without parsing."""

    cache_ok = True

    def column_expression(self, column: sa.ColumnElement[str]) -> sa.ColumnElement[str]:
        return sa.cast(column, sa.Text)


class _SqlTable:
    """One SQL table. Its statements are built once, since that takes longer than running them."""

    def __init__(self, stored: sa.Table) -> None:
        plain = sa.table(stored.name, *(sa.column(c.name, _plain(c.type)) for c in stored.c))
        key = [plain.c[column.name] for column in stored.primary_key]
        belongs = key[0] == sa.bindparam("key")
        if stored.name == MOVES.name:
            belongs &= plain.c.number >= sa.bindparam("since")
        self.name, self.columns = stored.name, stored.c.keys()
        self.select = plain.select().where(belongs).order_by(*key)
        self.insert, self.delete = plain.insert(), plain.delete().where(belongs)


class Layout:
    """The SQL tables of one schema revision, `tables` first."""

    def __init__(self, metadata: sa.MetaData) -> None:
        others = "alembic_version", HEARTBEAT.name
        self._tables = [_SqlTable(one) for one in metadata.sorted_tables if one.name not in others]

    def read(
        self, db: sa.Connection, table_id: str, since: int = 0
    ) -> Iterator[tuple[_SqlTable, list[dict[str, Any]]]]:
        """Without the moves before number `since`."""
        for table in self._tables:
            with db.execute(table.select, _rows_of(table_id, since)) as found:
                names = list(found.keys())
                for batch in found.partitions(BATCH):
                    yield table, [dict(zip(names, row, strict=True)) for row in batch]

    def moves(self, db: sa.Connection, table_id: str) -> sa.CursorResult[Any]:
        [table] = (table for table in self._tables if table.name == MOVES.name)
        return db.execute(table.select, _rows_of(table_id, 0))

    def copy(
        self, source: sa.Connection, target: sa.Connection, table_id: str, since: int = 0
    ) -> bool:
        """False if the rows are too corrupt to read or to store. Then none is copied."""
        try:
            with savepoint(source), savepoint(target):
                for table, batch in self.read(source, table_id, since):
                    target.execute(table.insert, batch)
        except sa.exc.StatementError as error:
            if not is_corruption(error):
                raise
            return False
        return True

    def copy_attached(self, db: sa.Connection, attached: str) -> None:
        """Adds every row of an attached SQLite database."""
        for table in self._tables:
            source = sa.table(table.name, *map(sa.column, table.columns), schema=attached)
            db.execute(table.insert.from_select(table.columns, source.select()))

    def remove(
        self, db: sa.Connection, *table_ids: str, keep_moves: Mapping[str, int] | None = None
    ) -> None:
        """`keep_moves` says how many of a table's first moves stay."""
        kept = keep_moves or {}
        if parameters := [_rows_of(one, kept.get(one, 0)) for one in table_ids]:
            for table in reversed(self._tables):
                db.execute(table.delete, parameters)


def _rows_of(table_id: str, since: int) -> dict[str, object]:
    return {"key": table_id, "since": since or _LOWEST}


def _plain(kind: sa.types.TypeEngine[Any]) -> sa.types.TypeEngine[Any]:
    if isinstance(kind, sa.JSON):
        return _JsonText()
    # SQLite stores booleans as integers. All else means the same to both drivers.
    return sa.Boolean() if isinstance(kind, sa.Boolean) else sa.types.NullType()


CURRENT = Layout(METADATA)


def is_corruption(error: sa.exc.StatementError) -> bool:
    """As opposed to a lock, a full disk or a lost connection, which say nothing of the rows."""
    if isinstance(error, sa.exc.OperationalError):
        return is_invalid_utf8(error)
    return not isinstance(error, sa.exc.InterfaceError | sa.exc.ProgrammingError)


@contextmanager
def savepoint(db: sa.Connection) -> Iterator[None]:
    """If the block meets corruption, it is rolled back, and the transaction can go on."""
    db.exec_driver_sql("SAVEPOINT attempt")
    try:
        yield
    except Exception as error:
        # A full disk ends the whole transaction, and to roll back then would hide the cause.
        if not isinstance(error, sa.exc.StatementError) or is_corruption(error):
            db.exec_driver_sql("ROLLBACK TO attempt")
            db.exec_driver_sql("RELEASE attempt")
        raise
    db.exec_driver_sql("RELEASE attempt")


def ids(db: sa.Connection) -> list[str]:
    return list(db.scalars(sa.select(TABLES.c.id).order_by(TABLES.c.id)))


def lock_nights(db: sa.Connection, *codes: str) -> None:
    """Locks the tables with these join codes, always in one order to avoid deadlock."""
    nights = sa.select(TABLES.c.id).where(TABLES.c.code.in_(codes))
    db.execute(nights.order_by(TABLES.c.id).with_for_update())


def _new_edition() -> str:
    return secrets.token_hex(8)


def mark_restored(db: sa.Connection, *table_ids: str) -> None:
    """Gives tables from a file a new edition, and restarts their clocks and their expiry."""
    now = time.time()
    for start in range(0, len(table_ids), BATCH):
        batch = table_ids[start : start + BATCH]
        db.execute(
            _UPDATE, [{"key": one, "edition": _new_edition(), "changed_at": now} for one in batch]
        )
        running = db.execute(_CLOCKS.where(TABLES.c.id.in_(batch))).all()
        for table_id, clock, due_at, deadlines in running:
            if isinstance(clock, int):
                with suppress(msgspec.MsgspecError):
                    seats = msgspec.json.decode(deadlines, type=dict[Seat, float])
                    fresh = {"key": table_id, "deadlines": dict.fromkeys(seats, now + clock)}
                    if due_at in seats.values():
                        fresh["due_at"] = now + clock
                    db.execute(_UPDATE, fresh)


def relink_night(db: sa.Connection, code: str) -> None:
    """Repairs the `next` links between the tables that share a join code."""
    query = sa.select(TABLES.c.id, TABLES.c.next).filter_by(code=code)
    following = None
    for table_id, points_at in db.execute(query.order_by(TABLES.c.number.desc())).all():
        if points_at != following:
            this = TABLES.update().filter_by(id=table_id)
            db.execute(this.values(next=following, edition=_new_edition()))
        following = table_id

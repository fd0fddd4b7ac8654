"""Writes changes to many tables in one transaction, with optimistic locking.

Statements are batched across tables, since each call to the driver gives up the GIL, and has to
win it back from a busy event loop.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict, astuple

from standoff.storage.database import writing
from standoff.storage.errors import VersionConflictError
from standoff.storage.reads import VERSIONS, version_of, versions
from standoff.storage.rows import ChatRow, MoveRow, Person, TableRow
from standoff.storage.schema import CHAT, MOVES, PEOPLE, TABLES

CONFLICT = "The table was changed from elsewhere just then. Try again."
KEPT_CHAT = 10_000
"""Lines at one table. Older ones are dropped, since a refusal would block notices too."""


class Change(Struct, frozen=True):
    """A change to one table. `people` replaces the whole list."""

    row: TableRow
    was: TableRow | None = None
    """The row as it was read, whose version must still be the stored one. None for a new table."""
    people: Sequence[Person] | None = None
    moves: Sequence[MoveRow] = ()
    chat: ChatRow | None = None


Save = Sequence[Change]
"""Changes that are stored together or not at all."""


class SaveResult(Enum):
    saved = auto()
    conflict = auto()
    """Another process changed or removed the table first."""
    locked = auto()
    """Another process has the table's row locked."""


_SELECT = VERSIONS.where(TABLES.c.id.in_(sa.bindparam("ids", expanding=True)))
# Waiting for one row would hold up every other table in the batch.
_LOCK = _SELECT.with_for_update(skip_locked=True)
_UPDATE = TABLES.update().filter_by(
    id=sa.bindparam("key"), version=sa.bindparam("old_version"), edition=sa.bindparam("old_edition")
)
_CLEAR_PEOPLE = PEOPLE.delete().where(PEOPLE.c.table_id == sa.bindparam("key"))
_TRIM_CHAT = CHAT.delete().where(
    CHAT.c.table_id == sa.bindparam("key"), CHAT.c.number <= sa.bindparam("last")
)
_INSERTS = {table: table.insert() for table in (TABLES, PEOPLE, MOVES, CHAT)}


def write_batch(engine: sa.Engine, saves: Sequence[Save]) -> list[SaveResult]:
    """On SQLite, a conflict raises VersionConflictError, and nothing of the batch is written."""
    with writing(engine) as db:
        # SQLite has no row locks, and the transaction already holds the whole file.
        is_sqlite = db.dialect.name == "sqlite"
        results = [SaveResult.saved] * len(saves) if is_sqlite else _lock_rows(db, saves)
        accepted = (s for s, r in zip(saves, results, strict=True) if r is SaveResult.saved)
        _apply(db, [change for save in accepted for change in save])
    return results


def _lock_rows(db: sa.Connection, saves: Sequence[Save]) -> list[SaveResult]:
    ids = [change.row.id for save in saves for change in save if change.was is not None]
    ours = versions(db, _LOCK, ids=ids) if ids else {}
    skipped = [table_id for table_id in ids if table_id not in ours]
    locked = versions(db, _SELECT, ids=skipped) if skipped else {}
    results = []
    for save in saves:
        expected = [change.was for change in save if change.was is not None]
        if any(was.id in locked for was in expected):
            results.append(SaveResult.locked)
        elif all(ours.pop(was.id, None) == version_of(was) for was in expected):
            results.append(SaveResult.saved)
        else:
            results.append(SaveResult.conflict)
    return results


def _apply(db: sa.Connection, changes: Sequence[Change]) -> None:
    updates: defaultdict[tuple[str, ...], list[dict[str, Any]]] = defaultdict(list)
    inserts: dict[sa.Table, list[dict[str, Any]]] = {table: [] for table in _INSERTS}
    cleared, trimmed = [], []
    for change in changes:
        key, owner = {"key": change.row.id}, {"table_id": change.row.id}
        if (was := change.was) is None:
            changed_at = max(change.row.made_at, change.row.changed_at)
            inserts[TABLES].append(asdict(change.row) | {"changed_at": changed_at})
        else:
            changed = _changed_columns(change.row, was)
            changed.update(key, old_version=was.version, old_edition=was.edition)
            updates[tuple(changed)].append(changed)
        if change.people is not None:
            cleared.append(key)
            inserts[PEOPLE] += [asdict(person) | owner for person in change.people]
        inserts[MOVES] += [asdict(move) | owner for move in change.moves]
        if change.chat is not None:
            inserts[CHAT].append(asdict(change.chat) | owner)
            if change.chat.number >= KEPT_CHAT:
                trimmed.append(key | {"last": change.chat.number - KEPT_CHAT})
    for rows in updates.values():
        if db.execute(_UPDATE, rows).rowcount != len(rows):
            raise VersionConflictError(CONFLICT)
    statements: list[tuple[sa.UpdateBase, list[dict[str, Any]]]] = [
        (_CLEAR_PEOPLE, cleared),
        (_TRIM_CHAT, trimmed),
        *((_INSERTS[table], rows) for table, rows in inserts.items()),
    ]
    for statement, rows in statements:
        if rows:
            db.execute(statement, rows)


def _changed_columns(row: TableRow, was: TableRow) -> dict[str, Any]:
    fields = zip(row.__struct_fields__, astuple(row), astuple(was), strict=True)
    return {name: new for name, new, old in fields if new is not old and new != old}

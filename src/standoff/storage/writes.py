"""Writing changes to many tables in one transaction, so that they share one wait for the disk."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from typing import Any

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict, astuple

from standoff.storage import prepared
from standoff.storage.reads import STAMPS, Stamp, stamp_of, stamps
from standoff.storage.schema import CHAT, MOVES, PEOPLE, TABLES, ChatRow, MoveRow, Person, TableRow

KEPT_CHAT = 10_000
"""Lines at one table. Older ones are dropped, since a refusal would block notices too."""


class Change(Struct, frozen=True):
    """What happens to one table. `people` replaces all who were there."""

    row: TableRow
    was: TableRow | None = None
    """None for a new table."""
    people: Sequence[Person] | None = None
    moves: Sequence[MoveRow] = ()
    chat: ChatRow | None = None


Save = Sequence[Change]
"""Changes that are stored together or not at all."""


class Verdict(Enum):
    stored = "stored"
    overtaken = "overtaken"
    """Another process changed or removed the table first."""
    held = "held"
    """Another process has the table's row locked."""


_SOME_STAMPS = STAMPS.where(TABLES.c.id.in_(sa.bindparam("ids", expanding=True)))
# Waiting for one row would hold up every other table in the batch. SQLite has no row locks, and
# its transaction already has the whole file.
_LOCK = _SOME_STAMPS.with_for_update(skip_locked=True)
_LOCK_ONE = STAMPS.filter_by(id=sa.bindparam("id")).with_for_update(skip_locked=True)
_UPDATE = TABLES.update().filter_by(
    id=sa.bindparam("key"), version=sa.bindparam("old_version"), edition=sa.bindparam("old_edition")
)
_CLEAR_PEOPLE = PEOPLE.delete().where(PEOPLE.c.table_id == sa.bindparam("key"))
_TRIM_CHAT = CHAT.delete().where(
    CHAT.c.table_id == sa.bindparam("key"), CHAT.c.number <= sa.bindparam("last")
)
_INSERTS = {table: table.insert() for table in (TABLES, PEOPLE, MOVES, CHAT)}


def write(db: sa.Connection, saves: Sequence[Save]) -> list[Verdict]:
    ids = [change.row.id for save in saves for change in save if change.was is not None]
    ours = _locked(db, ids) if ids else {}
    skipped = [table_id for table_id in ids if table_id not in ours]
    held = stamps(db, _SOME_STAMPS, ids=skipped) if skipped else {}
    verdicts: list[Verdict] = []
    accepted: list[Change] = []
    for save in saves:
        read = [change.was for change in save if change.was is not None]
        if any(was.id in held for was in read):
            verdicts.append(Verdict.held)
        elif all(ours.pop(was.id, None) == stamp_of(was) for was in read):
            verdicts.append(Verdict.stored)
            accepted += save
        else:
            verdicts.append(Verdict.overtaken)
    apply(db, accepted)
    return verdicts


def _locked(db: sa.Connection, ids: list[str]) -> dict[str, Stamp]:
    """A quiet server's batch has one table, and SQLAlchemy writes an IN list anew each time."""
    return stamps(db, _LOCK_ONE, id=ids[0]) if len(ids) == 1 else stamps(db, _LOCK, ids=ids)


def apply(db: sa.Connection, changes: Sequence[Change]) -> bool:
    """One statement does the same thing for every table.

    False if a table is not as it was read. The transaction must then be rolled back.
    """
    updates: defaultdict[tuple[str, ...], list[dict[str, Any]]] = defaultdict(list)
    inserts: dict[sa.Table, list[dict[str, Any]]] = {table: [] for table in _INSERTS}
    emptied, trimmed = [], []
    for change in changes:
        key, owner = {"key": change.row.id}, {"table_id": change.row.id}
        if (was := change.was) is None:
            born = max(change.row.made_at, change.row.changed_at)
            inserts[TABLES].append(asdict(change.row) | {"changed_at": born})
        else:
            changed = _changed(change.row, was)
            changed.update(key, old_version=was.version, old_edition=was.edition)
            updates[tuple(changed)].append(changed)
        if change.people is not None:
            emptied.append(key)
            inserts[PEOPLE] += [asdict(person) | owner for person in change.people]
        inserts[MOVES] += [asdict(move) | owner for move in change.moves]
        if change.chat is not None:
            inserts[CHAT].append(asdict(change.chat) | owner)
            if change.chat.number >= KEPT_CHAT:
                trimmed.append(key | {"last": change.chat.number - KEPT_CHAT})
    if any(prepared.run(db, _UPDATE, rows) != len(rows) for rows in updates.values()):
        return False
    statements: list[tuple[sa.UpdateBase, list[dict[str, Any]]]] = [
        (_CLEAR_PEOPLE, emptied),
        (_TRIM_CHAT, trimmed),
        *((_INSERTS[table], rows) for table, rows in inserts.items()),
    ]
    for statement, rows in statements:
        if rows:
            prepared.run(db, statement, rows)
    return True


def _changed(row: TableRow, was: TableRow) -> dict[str, Any]:
    fields = zip(row.__struct_fields__, astuple(row), astuple(was), strict=True)
    return {name: new for name, new, old in fields if new is not old and new != old}

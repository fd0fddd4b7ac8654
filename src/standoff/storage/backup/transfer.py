"""Exports, imports and deletes a single table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import msgspec
import sqlalchemy as sa
from msgspec import Meta, Struct
from msgspec.structs import replace

from standoff.engine.errors import SaveError, SetupError
from standoff.engine.wording import pluralize
from standoff.storage import database, reads
from standoff.storage.backup import files, inventory, raw_rows
from standoff.storage.backup.copies import copying, read_current
from standoff.storage.backup.inventory import TableInfo
from standoff.storage.database import Location, display_name
from standoff.storage.join_codes import new_code
from standoff.storage.rows import ChatRow, MoveRow, Person, TableRow
from standoff.storage.schema import CHAT, MOVES, PEOPLE, TABLES

FORMAT = 2
_OFF_THE_WEBHOOK = "It is off the webhook, until `standoff forum settings --webhook`."


class TableFile(Struct, frozen=True, kw_only=True):
    standoff_table: Annotated[int, Meta(ge=1)]
    """The format. It rises whenever a row gains a field, which an older release would drop."""
    table: TableRow
    people: list[Person]
    chat: list[ChatRow]
    rows: int
    """How many `moves` there are, so that a game cannot lose its end unnoticed."""
    moves: list[MoveRow]


def export_table(location: Location, table: str) -> TableFile:
    with (
        database.explain_errors(f"Nothing was exported from {display_name(location)}"),
        read_current(location) as db,
    ):
        table_id = inventory.find_table(db, table)
        with inventory.decoding(f"Table {table_id}"):
            stored, _ = inventory.load_checked(db, table_id)
            moves = reads.structs(db, _select_all(MOVES, table_id), MoveRow)
            chat = reads.structs(db, _select_all(CHAT, table_id), ChatRow)
    return TableFile(
        standoff_table=FORMAT,
        table=stored.row,
        people=list(stored.people),
        chat=chat,
        rows=len(moves),
        moves=moves,
    )


def _select_all(sql_table: sa.Table, table_id: str) -> sa.Select[Any]:
    return sql_table.select().filter_by(table_id=table_id).order_by(sql_table.c.number)


def write_file(table: TableFile, file: Path, location: Location, overwrite: bool) -> None:
    with database.explain_errors(f"Cannot write {file}"):
        files.check_destination(file, location, overwrite)
        with files.temporary_beside(file) as temporary:
            temporary.write_bytes(msgspec.json.encode(table) + b"\n")
            files.publish(temporary, file)


@dataclass
class Imported:
    code: str
    kept_in: Path | None = None
    """The table that it replaced, as a backup."""
    notes: list[str] = field(default_factory=list)


def import_table(file: TableFile, location: Location, keep_as: Path | None) -> Imported:
    """With `keep_as`, a table that has the same id is moved to that file. Otherwise it stays."""
    row, done = file.table, Imported(file.table.code)
    with (
        database.explain_errors(f"Nothing was imported to {display_name(location)}"),
        database.disposing(database.open_database(location)) as engine,
        database.writing(engine) as db,
    ):
        old_code = _lock_night(db, row.id, row.code)
        if old_code is not None:
            if keep_as is None:
                raise SetupError(_already_here(inventory.describe(db, row.id), file))
            _save_safety_copy(db, row.id, keep_as)
            done.kept_in = keep_as
            raw_rows.CURRENT.remove(db, row.id)
        # A table that got a new code when it first came keeps it.
        codes = chain(filter(None, [row.code, old_code]), iter(new_code, None))
        done.code = next(code for code in codes if _can_use_code(db, file, code))
        if done.code != row.code:
            done.notes.append(f"Another table here has its join code, so it is now {done.code}.")
        if row.desk is not None:
            if row.desk.webhook is not None:
                done.notes.append(_OFF_THE_WEBHOOK)
            desk = replace(row.desk, webhook=None, webhook_thread=None, webhook_trouble=None)
            row = replace(row, desk=desk)
        _insert(db, TABLES, [replace(row, code=done.code, version=max(row.version, 1))])
        for sql_table, items in (PEOPLE, file.people), (MOVES, file.moves), (CHAT, file.chat):
            _insert(db, sql_table, items, table_id=row.id)
        raw_rows.mark_restored(db, row.id)
        with inventory.decoding("Nothing was imported, since the table"):
            inventory.load_checked(db, row.id)
        for code in {done.code, old_code or done.code}:
            raw_rows.relink_night(db, code)
        if row.next not in (None, db.scalar(sa.select(TABLES.c.next).filter_by(id=row.id))):
            done.notes.append(f"Its night went on at table {row.next}. Import that too, to follow.")
    return done


def _lock_night(db: sa.Connection, table_id: str, *codes: str) -> str | None:
    """Locks the table's night, and any others. Returns its code, or None if it is not here."""
    code: str | None = db.scalar(sa.select(TABLES.c.code).filter_by(id=table_id))
    raw_rows.lock_nights(db, *codes, *filter(None, [code]))
    return code


def _already_here(here: TableInfo, file: TableFile) -> str:
    unreadable = {"damaged": "damaged", "no game": "and its game is not installed"}
    now = unreadable.get(here.status) or f"with {pluralize(here.steps, 'step')}"
    return (
        f"Table {here.id} is here already, {now}; the file has {max(file.rows - 1, 0)}. "
        "To put the file's in its place, add --replace."
    )


def _save_safety_copy(db: sa.Connection, table_id: str, file: Path) -> None:
    with copying(file) as copy:
        copy.add(db, [table_id])
        if copy.left_out:
            raise SetupError(
                f"Table {table_id} here is too damaged to keep a copy of. "
                "Remove it with `standoff delete`, and import again."
            )
        copy.close()
        files.publish(copy.path, file)


def _can_use_code(db: sa.Connection, file: TableFile, code: str) -> bool:
    """A code is shared only by one night, whose tables have tokens in common."""
    night = sa.select(TABLES.c.id, TABLES.c.number, TABLES.c.host_hash).filter_by(code=code)
    others = db.execute(night).all()
    theirs = sa.select(PEOPLE.c.token_hash).where(PEOPLE.c.table_id.in_([one.id for one in others]))
    hashes = {*db.scalars(theirs), *(one.host_hash for one in others)} - {None, ""}
    ours = {file.table.host_hash, *(person.token_hash for person in file.people)}
    is_number_free = all(one.number != file.table.number for one in others)
    return not others or (is_number_free and bool(hashes & ours))


def _insert(db: sa.Connection, sql_table: sa.Table, items: Sequence[Struct], **more: str) -> None:
    values = [msgspec.to_builtins(item, builtin_types=(bytes,)) | more for item in items]
    try:
        if values:
            db.execute(sql_table.insert(), values)
    except OverflowError:
        raise SaveError(f"A number among the table's {sql_table.name} is too large.") from None


def delete_table(location: Location, table: str, confirm: Callable[[TableInfo], None]) -> TableInfo:
    """The other tables of its game night stay, and are linked past it."""
    with database.explain_errors(f"Nothing was deleted from {display_name(location)}"):
        with read_current(location) as db:
            found = inventory.describe(db, inventory.find_table(db, table))
        confirm(found)
        with (
            database.disposing(database.open_database(location)) as engine,
            database.writing(engine) as db,
        ):
            if (code := _lock_night(db, found.id)) is not None:
                raw_rows.CURRENT.remove(db, found.id)
                raw_rows.relink_night(db, code)
    return found

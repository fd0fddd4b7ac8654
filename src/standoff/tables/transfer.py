"""Taking one table out of a database, putting one in, and deleting one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import replace

from standoff.engine.errors import SaveError, SetupError
from standoff.engine.words import counted
from standoff.storage.backup import files, inventory, raw_rows
from standoff.storage.backup.create import copying, reading
from standoff.storage.backup.inventory import Entry
from standoff.storage.backup.read_only import disposing, failing
from standoff.storage.database import Place, open_database, shown, writing
from standoff.storage.join_codes import new_code
from standoff.storage.reads import structs
from standoff.storage.schema import CHAT, MOVES, PEOPLE, TABLES, ChatRow, MoveRow
from standoff.tables.export_format import FORMAT, TableFile, check


def export(place: Place, table: str) -> TableFile:
    with failing(f"Nothing was exported from {shown(place)}"), reading(place) as db:
        table_id = inventory.table_meant(db, table)
        with inventory.decoding(f"Table {table_id}"):
            inventory.as_served(db, table_id)
            row, people = inventory.outline(db, table_id)
            moves = structs(db, _all(MOVES, table_id), MoveRow)
            chat = structs(db, _all(CHAT, table_id), ChatRow)
    file = TableFile(
        standoff_table=FORMAT, table=row, people=people, chat=chat, rows=len(moves), moves=moves
    )
    check(file)  # better to learn it now, while the table is still here
    return file


def _all(part: sa.Table, table_id: str) -> sa.Select[Any]:
    return part.select().filter_by(table_id=table_id).order_by(part.c.number)


def write(table: TableFile, file: Path, place: Place, overwrite: bool) -> None:
    with failing(f"Cannot write {file}"):
        files.need_room(file, place, overwrite)
        with files.draft_of(file) as draft:
            draft.write_bytes(msgspec.json.encode(table) + b"\n")
            files.publish(draft, file)


@dataclass
class Imported:
    code: str
    kept_in: Path | None = None
    """The table that it replaced, as a backup."""
    notes: list[str] = field(default_factory=list)


def bring_in(file: TableFile, place: Place, keep_as: Path | None) -> Imported:
    """With `keep_as`, a table that has the same id is moved to that file. Otherwise it stays."""
    row, done = file.table, Imported(file.table.code)
    with (
        failing(f"Nothing was imported to {shown(place)}"),
        disposing(open_database(place)) as engine,
        writing(engine) as db,
    ):
        old_code = _locked(db, row.id, row.code)
        if old_code is not None:
            if keep_as is None:
                raise SetupError(_clash(inventory.entry(db, row.id), file))
            _keep(db, row.id, keep_as)
            done.kept_in = keep_as
            raw_rows.TODAY.remove(db, row.id)
        # A table that got a new code when it first came keeps it.
        done.code = next(code for code in _codes(row.code, old_code) if _fits(db, file, code))
        if done.code != row.code:
            done.notes.append(f"Another table here has its join code, so it is now {done.code}.")
        if row.desk is not None:
            desk = replace(row.desk, webhook=None, webhook_thread=None, webhook_trouble=None)
            row = replace(row, desk=desk)
        if file.table.desk is not None and file.table.desk.webhook is not None:
            done.notes.append("It is off the webhook, until `standoff forum settings --webhook`.")
        _insert(db, TABLES, [replace(row, code=done.code, version=max(row.version, 1))])
        for part, items in (PEOPLE, file.people), (MOVES, file.moves), (CHAT, file.chat):
            _insert(db, part, items, table_id=row.id)
        raw_rows.arrive(db, row.id)
        with inventory.decoding("Nothing was imported, since the table"):
            inventory.as_served(db, row.id)
        for code in {done.code, old_code or done.code}:
            raw_rows.relink(db, code)
        if row.next not in (None, db.scalar(sa.select(TABLES.c.next).filter_by(id=row.id))):
            done.notes.append(f"Its night went on at table {row.next}. Import that too, to follow.")
    return done


def _locked(db: sa.Connection, table_id: str, *codes: str) -> str | None:
    """Locks the table's night, and any others. Gives its code, or None if it is not here."""
    code: str | None = db.scalar(sa.select(TABLES.c.code).filter_by(id=table_id))
    raw_rows.lock_nights(db, *codes, *filter(None, [code]))
    return code


def _clash(here: Entry, file: TableFile) -> str:
    now = "damaged" if here.status == "damaged" else f"with {counted(here.steps, 'step')}"
    return (
        f"Table {here.id} is here already, {now}; the file has {max(file.rows - 1, 0)}. "
        "To put the file's in its place, add --replace."
    )


def _keep(db: sa.Connection, table_id: str, file: Path) -> None:
    with copying(file) as copy:
        copy.take(db, [table_id])
        if copy.left_out:
            raise SetupError(
                f"Table {table_id} here is too damaged to keep a copy of. "
                "Remove it with `standoff delete`, and import again."
            )
        copy.close()
        files.publish(copy.draft, file)


def _codes(*wanted: str | None) -> Iterator[str]:
    yield from filter(None, wanted)
    while True:
        yield new_code()


def _fits(db: sa.Connection, file: TableFile, code: str) -> bool:
    """A code is shared only by one night, whose tables have tokens in common."""
    night = sa.select(TABLES.c.id, TABLES.c.number, TABLES.c.host_hash).filter_by(code=code)
    others = db.execute(night).all()
    theirs = sa.select(PEOPLE.c.token_hash).where(PEOPLE.c.table_id.in_([one.id for one in others]))
    hashes = {*db.scalars(theirs), *(one.host_hash for one in others)} - {None, ""}
    ours = {file.table.host_hash, *(person.token_hash for person in file.people)}
    return not others or (
        bool(hashes & ours) and all(o.number != file.table.number for o in others)
    )


def _insert(db: sa.Connection, part: sa.Table, items: Sequence[Struct], **more: str) -> None:
    values = [msgspec.to_builtins(item, builtin_types=(bytes,)) | more for item in items]
    try:
        if values:
            db.execute(part.insert(), values)
    except OverflowError:
        raise SaveError(f"A number among the table's {part.name} is too large.") from None


def delete(place: Place, table: str, confirm: Callable[[Entry], None]) -> Entry:
    """The rest of its night stays, and leads on past it."""
    with failing(f"Nothing was deleted from {shown(place)}"):
        with reading(place) as db:
            found = inventory.entry(db, inventory.table_meant(db, table))
        confirm(found)
        with disposing(open_database(place)) as engine, writing(engine) as db:
            if (code := _locked(db, found.id)) is not None:
                raw_rows.TODAY.remove(db, found.id)
                raw_rows.relink(db, code)
    return found

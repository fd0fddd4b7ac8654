"""A backup is an ordinary SQLite database of ours, whichever kind it was copied from."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa
from alembic import command

from standoff.engine.errors import SetupError
from standoff.storage.backup import files, inventory, raw_rows
from standoff.storage.backup.read_only import disposing, failing, flaw_in, looking, revision_of
from standoff.storage.database import Place, engine_for, migrations, open_database, revisions, shown


class Copy:
    """A new SQLite database, to be filled table by table."""

    def __init__(self, db: sa.Connection, draft: Path, revision: str) -> None:
        self.db, self.draft = db, draft
        self.left_out: set[str] = set()
        """The tables whose rows could not be read."""
        config = migrations()
        config.attributes["connection"] = db
        db.exec_driver_sql("BEGIN")
        command.upgrade(config, revision)
        schema = sa.MetaData()
        schema.reflect(db)
        self._layout = raw_rows.Layout(schema)

    def take(self, source: sa.Connection, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            if not self._layout.copy(source, self.db, table_id):
                self.left_out.add(table_id)

    def store(self) -> None:
        self.db.commit()
        self.db.exec_driver_sql("BEGIN")

    def check(self) -> None:
        """Stores what it has so far, and reads it all back."""
        self.store()
        if flaw := flaw_in(self.db):
            raise SetupError(f"The copy does not read back ({flaw}). Check the disk.")

    def close(self) -> None:
        self.db.commit()
        self.db.close()
        self.db.engine.dispose()


@contextmanager
def copying(file: Path, revision: str = "head") -> Iterator[Copy]:
    """The copy is a draft beside `file`, which is removed unless it is published."""
    with (
        files.draft_of(file) as draft,
        disposing(engine_for(draft)) as engine,
        engine.connect() as db,
    ):
        yield Copy(db, draft, revision)


@contextmanager
def reading(place: Place) -> Iterator[sa.Connection]:
    """The database in today's schema. An older one is read from a copy, and stays as it is."""
    with looking(place) as db:
        if (revision := revision_of(db, place)) == revisions()[0]:
            yield db
            return
        with (
            tempfile.TemporaryDirectory(prefix="standoff-") as folder,
            copying(Path(folder, "older.db"), revision) as copy,
        ):
            copy.take(db, raw_rows.ids(db))
            copy.close()
            if copy.left_out:
                raise SetupError(
                    f"{shown(place)} is from an earlier release, and table {min(copy.left_out)} "
                    "in it cannot be read. `standoff backup` makes a copy without it."
                )
            open_database(copy.draft)
            with looking(copy.draft) as newer:
                yield newer


@dataclass(frozen=True)
class Backup:
    file: Path
    tables: int
    damaged: list[str]
    """Copied as they are, though no server can open them."""
    left_out: list[str]


def back_up(place: Place, file: Path, overwrite: bool = False) -> Backup:
    """It keeps the database's own schema, so the release that wrote that can open the backup."""
    with failing(f"No backup of {shown(place)} was written to {file}"):
        file = files.dated(file, "standoff") if file.is_dir() else file
        files.need_room(file, place, overwrite)
        with looking(place) as db, copying(file, revision_of(db, place)) as copy:
            copy.take(db, raw_rows.ids(db))
            db.rollback()  # an open snapshot keeps the server's log of writes growing
            copy.check()
            copy.close()
            with reading(copy.draft) as written:
                table_ids = raw_rows.ids(written)
                damaged = inventory.damaged(written, table_ids)
            files.need_room(file, place, overwrite)
            files.publish(copy.draft, file)
    return Backup(file, len(table_ids), damaged, sorted(copy.left_out))

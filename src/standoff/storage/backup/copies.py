"""Builds SQLite copies of either kind of database, and reads older schemas through one."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from standoff.engine.errors import SetupError
from standoff.storage import database
from standoff.storage.backup import files, raw_rows
from standoff.storage.database import Location, display_name


class Copy:
    """A new SQLite database, to be filled table by table."""

    def __init__(self, db: sa.Connection, path: Path, revision: str) -> None:
        self.db, self.path = db, path
        self.left_out: set[str] = set()
        """The tables whose rows could not be read."""
        db.exec_driver_sql("BEGIN")
        database.upgrade(db, revision)
        schema = sa.MetaData()
        schema.reflect(db)
        self._layout = raw_rows.Layout(schema)

    def add(self, source: sa.Connection, table_ids: Iterable[str]) -> None:
        for table_id in table_ids:
            if not self._layout.copy(source, self.db, table_id):
                self.left_out.add(table_id)

    def commit(self) -> None:
        self.db.commit()
        self.db.exec_driver_sql("BEGIN")

    def verify(self) -> None:
        """Commits, and runs SQLite's integrity check."""
        self.commit()
        if corruption := database.integrity_error(self.db):
            raise SetupError(f"The copy does not read back ({corruption}). Check the disk.")

    def close(self) -> None:
        self.db.commit()
        self.db.close()
        self.db.engine.dispose()


@contextmanager
def copying(file: Path, revision: str = "head") -> Iterator[Copy]:
    """The copy is a temporary file beside `file`, which is removed unless it is published."""
    with (
        files.temporary_beside(file) as path,
        database.disposing(database.engine_for(path)) as engine,
        engine.connect() as db,
    ):
        yield Copy(db, path, revision)


@contextmanager
def read_current(location: Location) -> Iterator[sa.Connection]:
    """The database in the current schema. An older one is read from a migrated copy."""
    with database.read_only(location) as db:
        if (revision := database.revision_of(db, location)) == database.revisions()[0]:
            yield db
            return
        with (
            tempfile.TemporaryDirectory(prefix="standoff-") as folder,
            copying(Path(folder, "older.db"), revision) as copy,
        ):
            copy.add(db, raw_rows.ids(db))
            copy.close()
            if copy.left_out:
                raise SetupError(
                    f"{display_name(location)} is from an earlier release, and table "
                    f"{min(copy.left_out)} in it cannot be read. `standoff backup` makes a copy "
                    "without it."
                )
            database.open_database(copy.path)
            with database.read_only(copy.path) as newer:
                yield newer

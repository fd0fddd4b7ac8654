"""Minding an SQLite file while it is open: is it still there, and has anyone else written to it?

SQLite goes on writing to a file that has been deleted or moved, and all that would be lost.
"""

import logging
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from standoff.storage.database import make_ready

logger = logging.getLogger(__name__)

SETTLING_SECONDS = 1.0
"""A file that turns up must lie still for this long, in case it is still being copied."""

_Identity = tuple[int, int] | None


class DatabaseFile:
    """The store has one job in hand at a time, and so keeps reusing one connection."""

    def __init__(self, engine: sa.Engine, path: Path) -> None:
        self._engine = engine
        self._path, self._journal = path, Path(f"{path.resolve()}-wal")
        self._open: tuple[_Identity, _Identity] | None = None
        self._data_version: int | None = None
        self._is_lost = False

    def check(self) -> None:
        """Raises unless the connection leads to the file that is now at the path."""
        if self._open is not None and self._open != self._identities():
            self._let_go(self._open[0])
        if self._open is None:
            if self._is_lost:
                found = self._path.stat()
                if not found.st_size or abs(time.time() - found.st_mtime) < SETTLING_SECONDS:
                    raise FileNotFoundError(0, "The file is still being written")
                make_ready(self._engine, self._path)
            self._pragma("data_version")  # which opens the journal
            self._open, self._is_lost = self._identities(), False

    def is_in_place(self) -> bool:
        return self._open == self._identities()

    def has_news(self) -> bool:
        """Whether another connection has written since this was last asked."""
        before, self._data_version = self._data_version, self._pragma("data_version")
        return before != self._data_version

    def _identities(self) -> tuple[_Identity, _Identity]:
        return _identity(self._path), _identity(self._journal)

    def _pragma(self, name: str) -> int:
        with self._engine.connect() as db:
            value: int = db.exec_driver_sql(f"PRAGMA {name}").scalar_one()
            return value

    def _let_go(self, ours: _Identity) -> None:
        # This makes a moved file whole, and leaves no journal for another file to take as its own.
        with suppress(sa.exc.DBAPIError):
            self._pragma("wal_checkpoint(TRUNCATE)")
        if is_lost := _identity(self._path) != ours:
            self._rescue()
        self._engine.dispose()
        self._open, self._data_version, self._is_lost = None, None, is_lost

    def _rescue(self) -> None:
        """If the file was deleted, the open connection is all that is left of it."""
        copy = Path(f"{self._path}.rescued-{time.strftime('%Y%m%d-%H%M%S')}")
        try:
            copy.touch(mode=0o600, exist_ok=False)
            with self._engine.connect() as db, closing(sqlite3.connect(copy)) as target:
                source = db.connection.driver_connection
                assert source is not None
                source.backup(target)
        except (OSError, sqlite3.Error) as error:
            logger.error("The database file has gone, and no copy could be made: %s", error)
        else:
            logger.error("The database file has gone. All that it held is now in %s.", copy)


def _identity(path: Path) -> _Identity:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino

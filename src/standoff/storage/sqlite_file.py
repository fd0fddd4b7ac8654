"""Detects that an open SQLite file was moved, deleted, or written to by another process.

SQLite goes on writing to a file that has been deleted or moved, and those writes would be lost.
"""

import logging
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from standoff.storage.database import migrate

logger = logging.getLogger(__name__)

SETTLING_SECONDS = 1.0
"""A file that reappears must be unchanged for this long, in case it is still being copied."""

_Identity = tuple[int, int] | None
"""Device and inode."""


class DatabaseFile:
    """Relies on the store running one job at a time, and so reusing one connection."""

    def __init__(self, engine: sa.Engine, path: Path) -> None:
        self._engine = engine
        self._path, self._wal = path, Path(f"{path.resolve()}-wal")
        self._open: tuple[_Identity, _Identity] | None = None
        self._data_version: int | None = None
        self._is_lost = False

    def check(self) -> None:
        """Reconnects if the file at the path has changed, and raises if there is none."""
        if self._open is not None and self._open != self._identities():
            self._disconnect(self._open[0])
        if self._open is None:
            if self._is_lost:
                found = self._path.stat()
                if not found.st_size or abs(time.time() - found.st_mtime) < SETTLING_SECONDS:
                    raise FileNotFoundError(0, "The file is still being written")
                migrate(self._engine, self._path)
            self._pragma("data_version")  # which opens the WAL
            self._open, self._is_lost = self._identities(), False

    def has_external_writes(self) -> bool:
        """Whether another connection has written since the last call."""
        before, self._data_version = self._data_version, self._pragma("data_version")
        return before != self._data_version

    def _identities(self) -> tuple[_Identity, _Identity]:
        return _identity(self._path), _identity(self._wal)

    def _pragma(self, name: str) -> int:
        with self._engine.connect() as db:
            value: int = db.exec_driver_sql(f"PRAGMA {name}").scalar_one()
            return value

    def _disconnect(self, ours: _Identity) -> None:
        # Completes a moved file, and leaves no WAL that a new file at the path would replay.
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

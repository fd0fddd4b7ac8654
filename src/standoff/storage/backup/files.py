"""Writes files that hold secrets: atomically, and readable only by their owner."""

import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock

from standoff.engine.errors import SetupError
from standoff.storage.database import Location, explain_errors, sidecar


def dated(folder: Path, name: str) -> Path:
    """An unused file name. They sort by age, since the time in them is UTC."""
    start = f"{name}-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}"
    names = (folder / f"{start}{f'_{number}' * (number > 1)}.db" for number in count(1))
    return next(path for path in names if not (path.exists() or sidecar(path, "-wal").exists()))


def is_the_database(file: Path, location: Location) -> bool:
    if not isinstance(location, Path):
        return False
    own = [sidecar(location.resolve(), suffix) for suffix in ("", "-wal", "-shm")]
    return file.resolve() in own or (
        file.exists() and location.exists() and file.samefile(location)
    )


def check_destination(file: Path, location: Location, overwrite: bool) -> None:
    if is_the_database(file, location):
        raise SetupError(f"{file} is the database itself. Name another file.")
    if sidecar(file, "-wal").exists():
        raise SetupError(f"{file} is a database that a server may be using. Name another file.")
    if file.exists() and not file.is_file():
        raise SetupError(f"{file} is not an ordinary file. Name another.")
    if file.exists() and not overwrite:
        raise SetupError(f"{file} exists already. Name another file, or add --overwrite.")


@contextmanager
def temporary_beside(file: Path) -> Iterator[Path]:
    """An empty file to fill and then `publish`. Otherwise it is removed."""
    temporary = file.parent / f".standoff.{secrets.token_hex(4)}.part"
    with ExitStack() as stack:
        with explain_errors(f"No file can be made in {file.absolute().parent}"):
            _remove_stale(file)
            stack.enter_context(_locked(temporary))
            temporary.touch(mode=0o600, exist_ok=False)
        yield temporary


@contextmanager
def _locked(temporary: Path) -> Iterator[None]:
    """Removes the file afterwards. The system frees the lock of a process that is killed."""
    lock = FileLock(sidecar(temporary, "-lock"), timeout=0, mode=0o600)
    lock.acquire()
    try:
        yield
    finally:
        lock.release()
        for suffix in "", "-journal", "-wal", "-shm", "-lock":
            sidecar(temporary, suffix).unlink(missing_ok=True)


def _remove_stale(file: Path) -> None:
    """Removes the temporary files that killed commands left beside `file`."""
    ours = re.compile(rf"\.(standoff.*|{re.escape(file.name[:50])})\.\w{{8}}\.part")
    # A missing folder is an error here, before a lock could make it.
    for name in {found[0] for one in file.parent.iterdir() if (found := ours.match(one.name))}:
        with suppress(OSError), _locked(file.parent / name):  # filelock's Timeout is an OSError
            pass


def publish(temporary: Path, file: Path) -> None:
    with temporary.open("rb+") as written:
        os.fsync(written.fileno())
    temporary.replace(file)
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

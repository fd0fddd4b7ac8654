"""Writing a file that holds secrets: whole or not at all, and for its owner alone."""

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
from standoff.storage.backup.read_only import beside, failing
from standoff.storage.database import Place


def dated(folder: Path, name: str) -> Path:
    """A name that is free. They sort by age, since the time in them is UTC."""
    start = f"{name}-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}"
    names = (folder / f"{start}{f'_{number}' * (number > 1)}.db" for number in count(1))
    return next(path for path in names if not (path.exists() or beside(path, "-wal").exists()))


def is_the_database(file: Path, place: Place) -> bool:
    if not isinstance(place, Path):
        return False
    own = [beside(place.resolve(), ending) for ending in ("", "-wal", "-shm")]
    return file.resolve() in own or (file.exists() and place.exists() and file.samefile(place))


def need_room(file: Path, place: Place, overwrite: bool) -> None:
    if is_the_database(file, place):
        raise SetupError(f"{file} is the database itself. Name another file.")
    if beside(file, "-wal").exists():
        raise SetupError(f"{file} is a database that a server may be using. Name another file.")
    if file.exists() and not file.is_file():
        raise SetupError(f"{file} is not an ordinary file. Name another.")
    if file.exists() and not overwrite:
        raise SetupError(f"{file} exists already. Name another file, or add --overwrite.")


@contextmanager
def draft_of(file: Path) -> Iterator[Path]:
    """An empty file to fill and then `publish`. Otherwise it is removed."""
    draft = file.parent / f".standoff.{secrets.token_hex(4)}.part"
    with ExitStack() as stack:
        with failing(f"No file can be made in {file.absolute().parent}"):
            _sweep(file)
            stack.enter_context(_holding(draft))
            draft.touch(mode=0o600, exist_ok=False)
        yield draft


@contextmanager
def _holding(draft: Path) -> Iterator[None]:
    """Removes the draft afterwards. The system frees the lock of a process that is killed."""
    lock = FileLock(beside(draft, "-lock"), timeout=0, mode=0o600)
    lock.acquire()
    try:
        yield
    finally:
        lock.release()
        for ending in "", "-journal", "-wal", "-shm", "-lock":
            beside(draft, ending).unlink(missing_ok=True)


def _sweep(file: Path) -> None:
    """Removes the drafts that killed commands left beside `file`."""
    ours = re.compile(rf"\.(standoff.*|{re.escape(file.name[:50])})\.\w{{8}}\.part")
    # A missing folder is an error here, before a lock could make it.
    for name in {found[0] for one in file.parent.iterdir() if (found := ours.match(one.name))}:
        with suppress(OSError), _holding(file.parent / name):  # filelock's Timeout is an OSError
            pass


def publish(draft: Path, file: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(file)
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

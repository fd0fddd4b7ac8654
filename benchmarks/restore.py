"""How long a restore of 2,000 tables holds SQLite's lock: `python -m benchmarks.restore`.

The tables are copies of those in the tests' database, with their moves repeated to make them long.
"""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import sqlalchemy as sa

from standoff.storage.backup import databases
from standoff.storage.database import writing
from standoff.storage.schema import CHAT, MOVES, PEOPLE, TABLES

SEED = Path(__file__).parents[1] / "tests" / "data" / "database-0006.db"
COUNT = 2000

LAST_FIVE = (
    "UPDATE moves SET made_at = 0 WHERE number + 5 >"
    " (SELECT max(number) FROM moves AS m WHERE m.table_id = moves.table_id)"
)
EVERY_MOVE = "UPDATE moves SET made_at = 0"
CASES = [("Their last five moves", 8, LAST_FIVE), *(("Every move", n, EVERY_MOVE) for n in (1, 8))]


def make_backup(path: Path, repeats: int) -> int:
    """Returns the number of moves in it."""
    seed = shutil.copyfile(SEED, path.with_name("seed.db"))
    with closing(sqlite3.connect(shutil.copyfile(SEED, path))) as db, db:
        db.execute("ATTACH ? AS seed", [str(seed)])
        ids = [table_id for (table_id,) in db.execute("SELECT id FROM tables")]
        for part in CHAT, MOVES, PEOPLE, TABLES:
            db.execute(f"DELETE FROM main.{part.name}")
        for number in range(COUNT):
            for part in TABLES, PEOPLE, MOVES, CHAT:
                new = {"id": ":new", "table_id": ":new", "code": ":new", "next": "NULL"}
                if part is MOVES:
                    new |= {name: f"{name} * {repeats} + :repeat" for name in ("number", "prompt")}
                names = [f'"{column.name}"' for column in part.c]
                values = [new.get(name.strip('"'), name) for name in names]
                db.executemany(
                    f"INSERT INTO main.{part.name} ({', '.join(names)}) SELECT {', '.join(values)}"
                    f" FROM seed.{part.name} WHERE {'id' if part is TABLES else 'table_id'} = :old",
                    [
                        {"new": f"t{number}", "old": ids[number % len(ids)], "repeat": repeat}
                        for repeat in range(repeats if part is MOVES else 1)
                    ],
                )
        return int(db.execute("SELECT count(*) FROM moves").fetchone()[0])


def time_restore(backup: Path, change: str) -> tuple[float, float]:
    """The seconds under the lock, and in all."""
    live, locked = shutil.copyfile(backup, backup.with_name("live.db")), []
    with closing(sqlite3.connect(live, isolation_level=None)) as db:
        db.executescript(f"{change}; PRAGMA journal_mode = WAL")

    @contextmanager
    def timed(engine: sa.Engine) -> Iterator[sa.Connection]:
        began = time.perf_counter()
        with writing(engine) as db:
            yield db
        locked.append(time.perf_counter() - began)

    began = time.perf_counter()
    with patch.object(databases, "writing", timed):
        databases.restore(backup, live, None, lambda _: None)
    return max(locked), time.perf_counter() - began


if __name__ == "__main__":
    print("| The tables differ in | Moves in the backup | Under the lock | Whole restore |")
    print("|---|--:|--:|--:|")
    for name, repeats, change in CASES:
        with tempfile.TemporaryDirectory(prefix="load-", dir=".") as folder:
            moves = make_backup(backup := Path(folder, "backup.db"), repeats)
            lock, whole = time_restore(backup, change)
        print(f"| {name} | {moves:,} | {lock:.1f} s | {whole:.0f} s |", flush=True)

"""The owner's commands for single tables. They load the server's modules only once run."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from standoff.cli import flags, output
from standoff.cli.backups import KeepIn, Overwrite
from standoff.cli.desk_flags import Yes
from standoff.cli.desk_terminal import agree, tell
from standoff.cli.files import read_text
from standoff.engine.errors import SetupError
from standoff.engine.words import counted

if TYPE_CHECKING:
    from standoff.storage.backup.inventory import Entry

LARGEST_TABLE = 200_000_000

Table = Annotated[str, typer.Argument(help="Its id or its join code. See `standoff tables`.")]


def tables(db: flags.Database = None, as_json: flags.Json = False) -> None:
    """List the tables in the database, the latest first."""
    from standoff.storage.backup import inventory, raw_rows
    from standoff.storage.backup.create import reading
    from standoff.storage.backup.read_only import failing
    from standoff.storage.database import place_of, shown

    place = place_of(db)
    with failing(f"Cannot read {shown(place)}"), reading(place) as opened:
        found = [inventory.entry(opened, table_id) for table_id in raw_rows.ids(opened)]
    found.sort(key=lambda table: -(table.changed_at or float("inf")))
    if as_json:
        output.print_json(found)
    else:
        print(*_lines(found) or [f"{shown(place)} holds no table."], sep="\n")


def export(
    table: Table,
    file: Annotated[Path | None, typer.Argument(help="By default, standoff-table-ID.json.")] = None,
    db: flags.Database = None,
    overwrite: Overwrite = False,
) -> None:
    """Write one table to a file, to go on with elsewhere."""
    from standoff.storage.database import place_of
    from standoff.tables import transfer

    place = place_of(db)
    taken = transfer.export(place, table)
    file = file or Path()
    file = file / f"standoff-table-{taken.table.id}.json" if file.is_dir() else file
    transfer.write(taken, file, place, overwrite)
    print(f"Exported table {taken.table.id} to {file}")
    tell("The file holds the game's secrets, so keep it from the players.")
    if taken.table.next is not None:
        tell(f"Its night went on at table {taken.table.next}, which is not in the file.")


def import_(
    file: Annotated[Path, typer.Argument(help="From `standoff export`.")],
    db: flags.Database = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Put it in the place of the same table here.")
    ] = False,
    keep_in: KeepIn = None,
) -> None:
    """Add an exported table. Its seat links work as before."""
    from standoff.storage.backup.restore import safety_file
    from standoff.storage.database import place_of
    from standoff.tables import transfer
    from standoff.tables.export_format import read_table

    place = place_of(db)
    if _is_a_database(file):
        raise SetupError(
            f"{file} is a whole database. Use `standoff restore`, "
            "or take a table from it with `standoff export TABLE --db FILE`."
        )
    table = read_table(read_text(file, LARGEST_TABLE))
    keep_as = safety_file(place, file, keep_in, "import") if replace else None
    done = transfer.bring_in(table, place, keep_as)
    print(f"Imported table {table.table.id} ({table.table.game}), with the join code {done.code}.")
    if done.kept_in is not None:
        print(f"What was there is kept in {done.kept_in}")
    for note in done.notes:
        print(note)


def _is_a_database(file: Path) -> bool:
    if not file.is_file():  # a pipe can be read only once
        return False
    with suppress(OSError), file.open("rb") as opened:
        return opened.read(15) == b"SQLite format 3"
    return False


def delete(table: Table, db: flags.Database = None, yes: Yes = False) -> None:
    """Delete one table for good."""
    from standoff.storage.database import place_of
    from standoff.tables import transfer

    def confirm(found: "Entry") -> None:
        if not yes:
            tell(*_lines([found]))
            agree("Delete it for good?", "--yes", default=False)

    print(f"Deleted table {transfer.delete(place_of(db), table, confirm).id}.")


def expire(
    db: flags.Database = None,
    expire: flags.Expire = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list them.")] = False,
    yes: Yes = False,
) -> None:
    """Delete the tables that have lain idle for too long."""
    from standoff.storage import expiry
    from standoff.storage.backup.create import reading
    from standoff.storage.backup.read_only import disposing, failing
    from standoff.storage.database import open_database, place_of, shown

    place, rule = place_of(db), expiry.read_rule(expire)
    with failing(f"Expiry in {shown(place)} has stopped"):
        with reading(place) as opened:
            found = expiry.due(opened, rule, time.time())
        print(rule, *_lines(found), f"That covers {counted(len(found), 'table')} now.", sep="\n")
        if dry_run or not found:
            return
        if not yes:
            agree("Delete for good?", "--yes", default=False)
        with disposing(open_database(place)) as engine:
            gone = list(expiry.delete(engine, rule, found, time.time()))
    print(f"Deleted {counted(len(gone), 'table')}.")


def _lines(found: Sequence["Entry"]) -> list[str]:
    """One line a table, however narrow the terminal, so that grep finds an id with its people."""
    lines = [f"{'Table':<12}{'Code':<8}{'Game':<10}{'Status':<9}Steps  Idle days  People"]
    for one in found:
        idle = "" if one.changed_at is None else int(max(time.time() - one.changed_at, 0) // 86400)
        people = ", ".join([f"{one.moderator} (moderator)"] * bool(one.moderator) + one.names)
        line = (
            f"{one.id:<12}{one.code or '':<8}{one.game or '':<10}{one.status:<9}"
            f"{one.steps or '':>5}  {idle:>9}  {people}"
        )
        lines.append("".join(char if char.isprintable() else " " for char in line).rstrip())
    return lines if found else []

"""`standoff tables`, `export`, `import`, `delete` and `expire`."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from standoff.cli import flags, output
from standoff.cli.backups import KeepIn, Overwrite
from standoff.cli.files import read_text
from standoff.cli.terminal import Yes, agree, printable, tell
from standoff.engine.errors import SetupError
from standoff.engine.wording import pluralize
from standoff.storage import expiry
from standoff.storage.backup import transfer
from standoff.storage.backup.databases import safety_file
from standoff.storage.backup.inventory import TableInfo, list_tables
from standoff.storage.database import display_name, parse_location
from standoff.tables import export_format

LARGEST_TABLE = 200_000_000

Table = Annotated[str, typer.Argument(help="Its id or its join code. See `standoff tables`.")]


def tables(db: flags.Database = None, as_json: flags.Json = False) -> None:
    """List the tables in the database, the latest first."""
    location = parse_location(db)
    found = list_tables(location)
    found.sort(key=lambda table: -(table.changed_at or float("inf")))
    if as_json:
        output.print_json(found)
    else:
        print(*_lines(found) or [f"{display_name(location)} holds no table."], sep="\n")


def export(
    table: Table,
    file: Annotated[Path | None, typer.Argument(help="By default, standoff-table-ID.json.")] = None,
    db: flags.Database = None,
    overwrite: Overwrite = False,
) -> None:
    """Write one table to a file, to go on with elsewhere."""
    location = parse_location(db)
    exported = transfer.export_table(location, table)
    export_format.check(exported)  # better to learn it now, while the table is still here
    file = file or Path()
    file = file / f"standoff-table-{exported.table.id}.json" if file.is_dir() else file
    transfer.write_file(exported, file, location, overwrite)
    print(f"Exported table {exported.table.id} to {file}")
    tell("The file holds the game's secrets, so keep it from the players.")
    if exported.table.next is not None:
        tell(f"Its night went on at table {exported.table.next}, which is not in the file.")


def import_(
    file: Annotated[Path, typer.Argument(help="From `standoff export`.")],
    db: flags.Database = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Put it in the place of the same table here.")
    ] = False,
    keep_in: KeepIn = None,
) -> None:
    """Add an exported table. Its seat links work as before."""
    location = parse_location(db)
    if _is_a_database(file):
        raise SetupError(
            f"{file} is a whole database. Use `standoff restore`, "
            "or take a table from it with `standoff export TABLE --db FILE`."
        )
    table = export_format.read_table(read_text(file, LARGEST_TABLE))
    keep_as = safety_file(location, file, keep_in, "import") if replace else None
    done = transfer.import_table(table, location, keep_as)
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

    def confirm(found: TableInfo) -> None:
        if not yes:
            tell(*_lines([found]))
            agree("Delete it for good?", "--yes", default=False)

    print(f"Deleted table {transfer.delete_table(parse_location(db), table, confirm).id}.")


def expire(
    db: flags.Database = None,
    expire: flags.Expire = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list them.")] = False,
    yes: Yes = False,
) -> None:
    """Delete the tables that have lain idle for too long."""
    location, rule = parse_location(db), expiry.read_rule(expire)
    found = expiry.find_expired(location, rule, time.time())
    print(rule, *_lines(found), f"That covers {pluralize(len(found), 'table')} now.", sep="\n")
    if dry_run or not found:
        return
    if not yes:
        agree("Delete for good?", "--yes", default=False)
    gone = expiry.delete_expired(location, rule, found, time.time())
    print(f"Deleted {pluralize(len(gone), 'table')}.")


def _lines(found: Sequence[TableInfo]) -> list[str]:
    """One line a table, however narrow the terminal, so that grep finds an id with its people."""
    lines = [f"{'Table':<12}{'Code':<8}{'Game':<10}{'Status':<9}Steps  Idle days  People"]
    for one in found:
        idle = "" if one.changed_at is None else int(max(time.time() - one.changed_at, 0) // 86400)
        people = ", ".join([f"{one.moderator} (moderator)"] * bool(one.moderator) + one.names)
        line = (
            f"{one.id:<12}{one.code or '':<8}{one.game or '':<10}{one.status:<9}"
            f"{one.steps or '':>5}  {idle:>9}  {people}"
        )
        lines.append(printable(line).rstrip())
    return lines if found else []

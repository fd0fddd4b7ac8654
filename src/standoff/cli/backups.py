"""`standoff backup` and `standoff restore`."""

from pathlib import Path
from typing import Annotated

import typer

from standoff.cli import flags
from standoff.cli.output import warn
from standoff.cli.terminal import Yes, agree, tell
from standoff.engine.wording import pluralize
from standoff.storage.backup import databases
from standoff.storage.database import display_name, parse_location

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Write over a file that exists.")]
KeepIn = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER",
        help="For the copy of what is replaced. By default, beside the database, "
        "or for PostgreSQL beside FILE.",
    ),
]


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write, or a folder for a dated one.")],
    db: flags.Database = None,
    overwrite: Overwrite = False,
) -> None:
    """Copy every table to one file, even while serving."""
    done = databases.back_up(parse_location(db), file, overwrite)
    print(f"Backed up {pluralize(done.tables, 'table')} to {done.file}")
    _report_damage(done.damaged, done.left_out)


def restore(
    file: Annotated[Path, typer.Argument(help="A backup. It is only read.")],
    db: flags.Database = None,
    keep_in: KeepIn = None,
    yes: Yes = False,
) -> None:
    """Put a backup in the place of every table, even while serving."""
    location = parse_location(db)

    def confirm(plan: databases.Restore) -> None:
        tell(f"{file} holds {pluralize(len(plan.tables), 'table')}.")
        if plan.corruption:
            tell(f"{display_name(location)} is damaged ({plan.corruption}), and will be set aside.")
        else:
            gone = len(set(plan.present).difference(plan.tables))
            tell(
                f"{display_name(location)} holds {len(plan.present)}, of which {gone} will be "
                "removed and the rest put back as they were. A copy of it all is kept first."
            )
        if not yes:
            agree("Restore?", "--yes", default=False)

    done = databases.restore(file, location, keep_in, confirm)
    print(
        f"Restored {pluralize(len(done.tables) - len(done.left_out), 'table')} to "
        f"{display_name(location)}"
    )
    if done.kept_in is not None:
        print(f"What was there is kept in {done.kept_in}")
    for table_id in done.not_kept:
        warn(f"Table {table_id} could not be read, so that copy lacks it.")
    _report_damage(done.damaged, done.left_out)


def _report_damage(damaged: list[str], left_out: list[str]) -> None:
    for table_id in sorted(set(damaged).difference(left_out)):
        warn(f"Table {table_id} is damaged, and was copied as it is.")
    for table_id in left_out:
        warn(f"Table {table_id} is too damaged to copy, and was left out.")
    if left_out:
        raise typer.Exit(1)

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from standoff.cli.files import read_text
from standoff.cli.output import print_json, warn
from standoff.engine.errors import SetupError
from standoff.engine.words import folded, quoted

if TYPE_CHECKING:
    from standoff.server.record import Record

LARGEST_RECORD = 100_000_000
FAULTS_SHOWN = 20


def verify(
    file: Annotated[
        Path, typer.Argument(metavar="RECORD", help="The record, downloaded after a game.")
    ],
    fingerprint: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="The fingerprint shown before the game, or its start."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON document.")] = False,
) -> None:
    """Check that a game's luck all came from its shuffle key."""
    # Imported here, since they take longer to load than the other commands take to run.
    from standoff.server.record import read_record
    from standoff.server.verifying import faults, first_difference

    seen = None if fingerprint is None else folded(fingerprint)
    if seen is not None and not re.fullmatch("[0-9a-f]{8,64}", seen):
        raise SetupError(
            f"--fingerprint takes 8 to 64 hex digits, not {quoted(fingerprint or '')}."
        )
    record = read_record(read_text(file, LARGEST_RECORD))
    found = faults(record, seen)
    differs = None if found else first_difference(record)
    outcomes = sum(len(step.outcomes) for step in record.steps)
    if as_json:
        print_json(
            {
                "verified": not found,
                "fingerprint": record.fingerprint,
                "outcomes": outcomes,
                "faults": found,
                "by_hand": record.by_hand,
                "replays": not found and differs is None,
            }
        )
    elif found:
        print("NOT verified.", *found[:FAULTS_SHOWN], sep="\n")
        if len(found) > FAULTS_SHOWN:
            print(f"And {len(found) - FAULTS_SHOWN} more.")
    else:
        print(f"Verified: the key gives every chance outcome ({outcomes}), each once and in order.")
        if differs is None:
            print("Played again from the key, the moves give the same game.")
        advice = "It matches yours." if seen else "Compare it with the one shown at the start."
        print(f"Fingerprint: {record.fingerprint}\n{advice}")
    if not as_json:
        _list_entries(record)
    if differs is not None:
        warn(
            f"Played again, the game goes otherwise by step {differs}. "
            "Either this release has other rules, or the moves or the deal were altered."
        )
    if found:
        raise typer.Exit(1)


def _list_entries(record: "Record") -> None:
    if not record.by_hand:
        print("Nothing was entered by hand.")
    for entry in record.by_hand:
        print(f"Entered by hand at step {entry.step}, {quoted(entry.what)}:")
        for line in entry.text.splitlines():
            print("  " + "".join(char if char.isprintable() else " " for char in line))

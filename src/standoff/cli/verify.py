"""`standoff verify`."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from standoff.cli import flags
from standoff.cli.files import read_text
from standoff.cli.output import print_json
from standoff.cli.terminal import printable
from standoff.engine.errors import SetupError
from standoff.engine.wording import comparison_key, pluralize, quoted
from standoff.registry import find_game
from standoff.tables.record.check_moves import first_difference, reworded_kinds
from standoff.tables.record.document import Record, read_record
from standoff.tables.record.verify import faults

LARGEST_RECORD = 100_000_000
FAULTS_SHOWN = 20

Verdict = Literal["verified", "altered", "newer rules"]


def verify(
    file: Annotated[
        Path, typer.Argument(metavar="RECORD", help="The record, downloaded after a game.")
    ],
    fingerprint: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="The fingerprint shown before the game, or its start."),
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """Check that a game's luck came from its shuffle key, and its log and end from its moves."""
    seen = None if fingerprint is None else comparison_key(fingerprint)
    if seen is not None and not re.fullmatch("[0-9a-f]{8,64}", seen):
        raise SetupError(
            f"--fingerprint takes 8 to 64 hex digits, not {quoted(fingerprint or '')}."
        )
    record = read_record(read_text(file, LARGEST_RECORD))
    game = find_game(record.game)
    verdict, found = _judge(record, seen, game.revision)
    kinds = reworded_kinds(record, game.events.reworded)
    reworded = sum(line.event.get("kind") in kinds for step in record.steps for line in step.log)
    outcomes = sum(len(step.outcomes) for step in record.steps)
    if as_json:
        print_json(
            {
                "verified": not found,
                "verdict": verdict,
                "fingerprint": record.fingerprint,
                "outcomes": outcomes,
                "faults": found,
                "by_hand": record.by_hand,
                "replays": not found,
                "reworded": reworded,
            }
        )
    elif found:
        print("NOT verified.", *map(printable, found[:FAULTS_SHOWN]), sep="\n")
        if len(found) > FAULTS_SHOWN:
            print(f"And {len(found) - FAULTS_SHOWN} more.")
    else:
        print(f"Verified: the key gives every chance outcome ({outcomes}), each once and in order.")
        print("Played again from the key, the moves give the same game and the same log.")
        if reworded:
            print(
                f"An earlier release wrote {pluralize(reworded, 'line')} that this one words "
                "otherwise. Their facts were checked, and their words were not."
            )
        advice = "It matches yours." if seen else "Compare it with the one shown at the start."
        print(f"Fingerprint: {record.fingerprint}\n{advice}")
    if not as_json:
        _list_entries(record)
    if found:
        raise typer.Exit(1)


def _judge(record: Record, seen: str | None, revision: int) -> tuple[Verdict, list[str]]:
    if record.revision > revision:
        return "newer rules", [
            f"The record names revision {record.revision} of the rules of {record.game}, and this "
            f"release has only revision {revision}. Upgrade Standoff to check it."
        ]
    if found := faults(record, seen):
        return "altered", found
    if (difference := first_difference(record)) is None:
        return "verified", []
    return "altered", [
        f"Step {difference.step}: {difference.cause}",
        f"This release can play the rules that the record names (revision {record.revision}), "
        "so it was altered.",
    ]


def _list_entries(record: Record) -> None:
    if not record.by_hand:
        print("Nothing was entered by hand.")
    for entry in record.by_hand:
        print(f"Entered by hand at step {entry.step}, {quoted(entry.what)}:")
        for line in entry.text.splitlines():
            print("  " + printable(line))

"""Detects the kind and the format version of a stored JSON file."""

from typing import Literal

import msgspec
from msgspec import Struct

from standoff.engine.errors import SaveError, StandoffError

VersionKey = Literal["format", "record", "standoff_table", "lab_checkpoint"]
"""The key that holds a file's version, and so says what kind of file it is."""

_KINDS: dict[VersionKey, tuple[str, str]] = {
    "format": ("a saved match", "`standoff.load_match` opens it"),
    "record": ("the record of a game", "`standoff verify` checks it"),
    "standoff_table": ("an exported table", "`standoff import` takes it"),
    "lab_checkpoint": ("a lab checkpoint", "`--checkpoint` resumes it"),
}


class _Versions(Struct):
    format: int = 0
    record: int = 0
    standoff_table: int = 0
    lab_checkpoint: int = 0


def check_format(
    data: str | bytes,
    key: VersionKey,
    newest: int,
    what: str,
    error: type[StandoffError] = SaveError,
) -> None:
    """Call it first, or a newer file or one of another kind would be taken for a damaged one."""
    wanted = _KINDS[key][0]
    if data[:15] == b"SQLite format 3":
        raise error(f"{what} is a database, and not {wanted}. `standoff restore` takes it.")
    versions = msgspec.json.decode(data, type=_Versions)
    if (found := getattr(versions, key)) > newest:
        raise error(
            f"{what} was written in format {found} by a newer Standoff; "
            f"this one reads up to format {newest}. Upgrade to use it."
        )
    for other, (kind, advice) in _KINDS.items():
        if not found and getattr(versions, other):
            raise error(f"{what} is {kind}, and not {wanted}. {advice}.")

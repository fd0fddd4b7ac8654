"""How long until others may act for someone who has gone. None means that waiting will not do."""

from msgspec import Struct

from standoff.storage.schema import Person
from standoff.tables.callers import host_hashes
from standoff.tables.table import Table


class Waits(Struct):
    host: int | None
    stand_ins: dict[int, int | None]
    """By place."""


def waits(table: Table) -> Waits:
    """For a page, so that it offers nothing that would be refused."""
    people = [one for one in table.people if one.token_hash and table.status == "playing"]
    return Waits(
        until_host_is_away(table),
        {p.place: None if is_within_time(table, p) else until_away(table, p) for p in people},
    )


def until_host_is_away(table: Table) -> int | None:
    """With days for a move, a host who is not connected has not gone."""
    return table.presence.until_away(host_hashes(table.row, table.people), table.row.clock or 0)


def until_away(table: Table, person: Person) -> int | None:
    if person.place == table.row.host_place:
        return table.presence.until_away(host_hashes(table.row, table.people))
    return table.presence.until_away([person.token_hash or ""])


def is_within_time(table: Table, person: Person) -> bool:
    """A clock promises that much time for a move, connected or not."""
    return table.row.clock is not None and person.seat not in table.row.timed_out

"""Authentication: whom a token belongs to."""

from collections.abc import Sequence

from msgspec import Struct

from standoff.storage.errors import RefusedError
from standoff.storage.rows import Person, TableRow
from standoff.tables.errors import ForbiddenError, UnknownTokenError


class Caller(Struct, frozen=True):
    """A spectator has no token. The host may or may not be one of the people."""

    token_hash: str | None = None
    person: Person | None = None
    is_host: bool = False

    @property
    def place(self) -> int | None:
        return None if self.person is None else self.person.place

    @property
    def name(self) -> str:
        return "The host" if self.person is None else self.person.name

    def refused(self, reason: str) -> RefusedError:
        return UnknownTokenError(reason) if self.token_hash is None else ForbiddenError(reason)


def identify(row: TableRow, people: Sequence[Person], token_hash: str | None) -> Caller:
    if token_hash is None:
        return Caller()
    if token_hash == row.host_hash:
        return Caller(token_hash, is_host=True)
    for person in people:
        if person.token_hash == token_hash:
            return Caller(token_hash, person, person.place == row.host_place)
    raise UnknownTokenError(
        "That token does not belong to this table, or no longer does. Ask the host for a new link."
    )


def host_hashes(row: TableRow, people: Sequence[Person]) -> list[str]:
    own = [person.token_hash for person in people if person.place == row.host_place]
    return [token_hash for token_hash in (row.host_hash, *own) if token_hash]
